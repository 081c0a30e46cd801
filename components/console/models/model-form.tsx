import type { ReactNode } from "react";
import { Check, Field } from "@/components/ui/field";
import { Form, type Values } from "@/components/ui/form";
import { NumberInput } from "@/components/ui/number-input";
import { Disclosure } from "@/components/ui/page";
import type { Outcome } from "@/core/basics/outcome";
import { ModelServerFields, type ServerFieldsProps } from "./model-server-fields";

type Price = `${"input" | "output" | "cacheRead" | "cacheWrite"}Price`;

interface Props extends ServerFieldsProps {
  save(values: Values): Promise<Outcome<unknown>>;
}

export function ModelForm({ save, ...server }: Props): ReactNode {
  const { endpoint } = server;
  // Prices that are not known are stored as zeros, which would be saved again as "free".
  const saved = endpoint?.priced
    ? endpoint
    : { ...endpoint, inputPrice: undefined, outputPrice: undefined };
  const field = (
    name: "contextTokens" | "concurrency" | Price,
    label: string,
    input: { min: number; placeholder?: string },
    hint?: string,
  ): ReactNode => (
    <Field label={label} hint={hint}>
      <NumberInput name={name} defaultValue={saved?.[name]} {...input} />
    </Field>
  );
  const price = { min: 0 };
  const cachePrice = { ...price, placeholder: "The input price" };
  return (
    <Form action={save} submit="Save">
      {endpoint && <input type="hidden" name="id" value={endpoint.id} />}
      <Field label="Name" hint="What researchers will choose it by.">
        <input name="name" required defaultValue={endpoint?.name} className="input" />
      </Field>
      <div className="grid gap-3 sm:grid-cols-2">
        <ModelServerFields {...server} />
      </div>
      <Disclosure title="Limits and prices">
        <div className="grid gap-3 sm:grid-cols-2">
          {field(
            "contextTokens",
            "Context (tokens)",
            { min: 2048, placeholder: "Automatic" },
            "Leave empty to ask the server. A test of the connection shows the size.",
          )}
          {field("concurrency", "Calls at once", { min: 1, placeholder: "16" })}
        </div>
        <p className="hint">
          Prices are dollars a million tokens. Costs and spending caps are worked out from them.
          Enter 0 for both if the model is free, as on a computer of your own.
        </p>
        <div className="grid gap-3 sm:grid-cols-2">
          {field("inputPrice", "Input price", price)}
          {field("outputPrice", "Output price", price)}
          {field("cacheReadPrice", "Price of input read from the cache", cachePrice)}
          {field("cacheWritePrice", "Price of input written to the cache", cachePrice)}
        </div>
      </Disclosure>
      <Check name="isDefault" label="Use it by default" defaultChecked={endpoint?.isDefault} />
    </Form>
  );
}
