import type { ComponentProps, ReactNode } from "react";
import { Check, Field } from "@/components/ui/field";
import { Form, type Values } from "@/components/ui/form";
import { Disclosure } from "@/components/ui/page";
import type { Outcome } from "@/core/basics/outcome";

type Setting =
  "name" | "baseUrl" | "model" | "contextTokens" | "concurrency" | "inputPrice" | "outputPrice";

interface Props {
  endpoint?: Partial<Record<Setting, string | number>> & {
    id: string;
    hasKey: boolean;
    isDefault: boolean;
  };
  save(values: Values): Promise<Outcome<unknown>>;
}

export function ModelForm({ endpoint, save }: Props): ReactNode {
  const field = (
    name: Setting,
    label: string,
    input: ComponentProps<"input">,
    hint?: string,
  ): ReactNode => (
    <Field label={label} hint={hint}>
      <input name={name} defaultValue={endpoint?.[name]} className="input" {...input} />
    </Field>
  );
  const price = { type: "number", min: 0, step: "any" };
  return (
    <Form action={save} submit="Save">
      {endpoint && <input type="hidden" name="id" value={endpoint.id} />}
      <div className="grid gap-3 sm:grid-cols-2">
        {field("name", "Name", { required: true })}
        {field("model", "Model", { placeholder: "gpt-6-luna" })}
        {field(
          "baseUrl",
          "Base URL",
          { type: "url", placeholder: "http://localhost:11434/v1" },
          "Leave empty for OpenAI.",
        )}
        <Field
          label="API key"
          hint={
            endpoint?.hasKey
              ? "Leave empty to keep the saved key. A new base URL needs it again."
              : "Stored encrypted, and never shown again."
          }
        >
          <input name="apiKey" type="password" autoComplete="off" className="input" />
        </Field>
      </div>
      <Disclosure title="Limits and prices">
        <div className="grid gap-3 sm:grid-cols-2">
          {field(
            "contextTokens",
            "Context (tokens)",
            { type: "number", min: 2048 },
            "32,768 for OpenAI and 4,096 for others, unless you say.",
          )}
          {field("concurrency", "Calls at once", { type: "number", min: 1, placeholder: "16" })}
          {field(
            "inputPrice",
            "Input price ($ a million tokens)",
            price,
            "Costs and spending caps are worked out from these.",
          )}
          {field("outputPrice", "Output price ($ a million tokens)", price)}
        </div>
      </Disclosure>
      <Check
        name="isDefault"
        label="Use it by default"
        defaultChecked={endpoint?.isDefault ?? true}
      />
    </Form>
  );
}
