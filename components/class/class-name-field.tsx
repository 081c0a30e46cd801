import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";

export function ClassNameField(): ReactNode {
  return (
    <Field label="Name of the class" hint="Optional. It heads the wall and the report.">
      <input name="name" maxLength={100} placeholder="9B, geography" className="input" />
    </Field>
  );
}
