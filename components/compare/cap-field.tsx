import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";

export function CapField({ usd }: { usd: number }): ReactNode {
  return (
    <div className="max-w-xs">
      <Field
        label="Spending cap ($)"
        hint="It stops there, apart from calls under way, and you can raise it."
      >
        <input
          name="capUsd"
          type="number"
          required
          min={0.01}
          step={0.01}
          defaultValue={usd}
          className="input"
        />
      </Field>
    </div>
  );
}
