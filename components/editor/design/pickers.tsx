import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { OrderList } from "@/components/ui/order-list";
import { Translated } from "@/components/ui/translated";
import { type FieldProps, useEditor } from "./context";
import { Frame, useHint } from "./frame";

// Controls for a field that refers to something else in the design.

export type Choice = [value: string, label: string];

export const choicesOf = (texts: unknown): Choice[] =>
  ((texts ?? []) as string[]).filter(Boolean).map((text) => [text, text]);

/** What is set is always shown, even if it can no longer be chosen. */
function withStrays(choices: Choice[], values: string[]): Choice[] {
  const all = new Map(choices);
  for (const value of values) if (!all.has(value)) all.set(value, `${value} (not available)`);
  return [...all];
}

export function PickOne({
  schema,
  path,
  value,
  choices,
  none = "None",
}: FieldProps & { choices: Choice[]; none?: string }): ReactNode {
  const { set } = useEditor();
  const chosen = String(value ?? "");
  return (
    <Field label={schema.title ?? ""} hint={useHint(path, schema.description)}>
      <select
        className="input"
        value={chosen}
        onChange={({ target }) => set(path, target.value || undefined)}
      >
        <option value="">{none}</option>
        {withStrays(choices, chosen ? [chosen] : []).map(([each, label]) => (
          <option key={each} value={each}>
            {label}
          </option>
        ))}
      </select>
    </Field>
  );
}

export function PickMany({
  schema,
  path,
  value,
  choices,
  empty,
  children,
}: FieldProps & {
  choices: Choice[];
  /** What to do first, if there is nothing to choose from. */
  empty?: string;
  children?: ReactNode;
}): ReactNode {
  const { set } = useEditor();
  const chosen = (value ?? []) as string[];
  const all = withStrays(choices, chosen);
  const tick = (each: string, on: boolean): void =>
    set(path, on ? [...chosen, each] : chosen.filter((other) => other !== each));
  return (
    <Frame schema={schema} path={path}>
      <div className="flex flex-wrap gap-1.5">
        {all.map(([each, label]) => (
          <label
            key={each}
            className="words flex min-h-8 items-center gap-2 rounded-lg border px-2.5 py-1 text-sm has-checked:border-accent has-checked:bg-tint"
          >
            <input
              type="checkbox"
              checked={chosen.includes(each)}
              onChange={({ target }) => tick(each, target.checked)}
            />
            {label}
          </label>
        ))}
        {all.length === 0 && <p className="hint italic">{empty}</p>}
      </div>
      {children}
    </Frame>
  );
}

const ranking = {
  moveUp: "Move {item} up",
  moveDown: "Move {item} down",
  movedTo: "{item} is now number {place}",
};

export function PickOrder({
  schema,
  path,
  value,
  choices,
}: FieldProps & { choices: Choice[] }): ReactNode {
  const { set } = useEditor();
  const order = (value ?? []) as string[];
  const missing = choices.map(([each]) => each).filter((each) => !order.includes(each));
  return (
    <Frame schema={schema} path={path}>
      <Translated embedded locale="en" messages={{ ranking }}>
        <OrderList chosen order={order} labelOf={String} onOrder={(next) => set(path, next)} />
      </Translated>
      <div className="flex flex-wrap gap-1">
        {missing.length > 0 && (
          <button
            type="button"
            className="btn btn-small"
            onClick={() => set(path, [...order, ...missing])}
          >
            {order.length > 0 ? "Add the others" : "Set the right order"}
          </button>
        )}
        {order.length > 0 && (
          <button
            type="button"
            className="btn btn-quiet btn-small"
            onClick={() => set(path, [], "Removed the answer key.")}
          >
            Remove the key
          </button>
        )}
      </div>
    </Frame>
  );
}
