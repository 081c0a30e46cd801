import { ArrowUp, Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { inWords } from "@/components/console/status-tag";
import { ControlSelect } from "@/components/room/control-select";
import { Check, Field } from "@/components/ui/field";
import { NumberInput } from "@/components/ui/number-input";
import type { FormSchema } from "@/core/contract/form";
import type { ControlName } from "@/core/room/controls";

type Bag = Record<string, unknown>;

interface Props<T = unknown> {
  schema: FormSchema;
  value: T;
  onChange(value: unknown): void;
}

/** What a new item of a list starts as. */
function blank(schema: FormSchema): unknown {
  if (schema.type !== "object") return schema.default ?? schema.enum?.[0];
  const fields = Object.entries(schema.properties ?? {});
  return Object.fromEntries(
    fields.map(([name, field]) => [
      name,
      schema.required?.includes(name) ? blank(field) : field.default,
    ]),
  );
}

function Group({
  title,
  tools,
  open,
  children,
}: {
  title: string;
  tools?: ReactNode;
  open?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="relative col-span-full min-w-0">
      <details open={open} className="rounded-lg border">
        <summary className="truncate px-3 py-2 pe-20 font-medium text-sm">{title}</summary>
        <div className="border-t p-2 sm:p-3">{children}</div>
      </details>
      {tools && <div className="absolute end-1 top-1 flex">{tools}</div>}
    </div>
  );
}

function List({ schema, value = [], onChange }: Props<Bag[] | undefined>): ReactNode {
  const item = schema.items ?? {};
  const kind = (item.title ?? "item").toLowerCase();
  return (
    <div className="space-y-2">
      {schema.description && <p className="hint">{schema.description}</p>}
      {value.map((each, index) => {
        const name = String(each.title ?? each.name ?? each.text ?? `New ${kind}`);
        const tools = (
          <>
            <button
              type="button"
              className="btn btn-quiet btn-small"
              aria-label={`Move up: ${name}`}
              disabled={index === 0}
              onClick={() => onChange(value.toSpliced(index - 1, 2, each, value[index - 1] as Bag))}
            >
              <ArrowUp />
            </button>
            <button
              type="button"
              className="btn btn-quiet btn-small"
              aria-label={`Remove: ${name}`}
              onClick={() => confirm(`Remove "${name}"?`) && onChange(value.toSpliced(index, 1))}
            >
              <Trash2 />
            </button>
          </>
        );
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: items have no identity but their place
          <Group key={index} title={`${index + 1}. ${name}`} tools={tools}>
            <SchemaForm
              schema={item}
              value={each}
              onChange={(next) => onChange(value.with(index, next as Bag))}
            />
          </Group>
        );
      })}
      <button
        type="button"
        className="btn btn-small"
        onClick={({ currentTarget }) => {
          onChange([...value, blank(item)]);
          requestAnimationFrame(() =>
            currentTarget.previousElementSibling
              ?.querySelector("details")
              ?.setAttribute("open", ""),
          );
        }}
      >
        <Plus /> Add {kind}
      </button>
    </div>
  );
}

function Control({ schema, value, onChange, required }: Props & { required?: boolean }): ReactNode {
  const { title = "", description, type, widget, labels } = schema;
  if (type === "boolean") {
    return (
      <div className="col-span-full">
        <Check
          label={title}
          checked={Boolean(value)}
          onChange={({ target }) => onChange(target.checked)}
        />
        {description && <p className="ps-6 text-soft text-xs">{description}</p>}
      </div>
    );
  }
  const set = ({ target }: { target: { value: string } }): void =>
    onChange(target.value === "" && !required ? undefined : target.value);
  const text = value === undefined ? "" : String(value);
  const field = (
    input: Parameters<typeof Field>[0]["children"],
    wide?: boolean,
    hint = description,
  ): ReactNode => (
    <div className={wide ? "col-span-full" : undefined}>
      <Field label={title} hint={hint}>
        {input}
      </Field>
    </div>
  );
  const area = "input field-sizing-content max-h-96 min-h-16";
  if (schema.enum) {
    return field(
      <select className="input" value={text} onChange={set}>
        {schema.enum.map((choice) => (
          <option key={choice} value={choice}>
            {labels?.[choice] ?? inWords(String(choice))}
          </option>
        ))}
      </select>,
    );
  }
  if (type === "number" || type === "integer") {
    return field(
      <NumberInput
        min={schema.minimum}
        value={(value as number | undefined) ?? null}
        onChange={onChange}
      />,
    );
  }
  if (type === "array") {
    const lines = (value as string[] | undefined)?.join("\n") ?? "";
    return field(
      <textarea
        className={area}
        value={lines}
        onChange={({ target }) => onChange(target.value.split("\n"))}
      />,
      true,
      `${description ?? ""} One a line.`,
    );
  }
  if (widget === "datetime") {
    const local =
      text &&
      new Date(Date.parse(text) - new Date(text).getTimezoneOffset() * 60_000)
        .toISOString()
        .slice(0, 16);
    const input = (
      <input
        type="datetime-local"
        className="input"
        suppressHydrationWarning
        value={local}
        onChange={({ target }) =>
          onChange(target.value ? new Date(target.value).toISOString() : undefined)
        }
      />
    );
    return field(input, false, "In your own time zone.");
  }
  if (widget === "textarea")
    return field(<textarea className={area} value={text} onChange={set} />, true);
  return field(<input className="input" value={text} onChange={set} />, widget === "wide");
}

/** Draws the form for any object schema, so that a new setting needs no screen of its own. */
export function SchemaForm({ schema, value, onChange }: Props): ReactNode {
  const bag = (value ?? {}) as Bag;
  const fields = Object.entries(schema.properties ?? {});
  const current = (name: string): unknown =>
    name in bag ? (bag[name] ?? undefined) : schema.properties?.[name]?.default;
  const alone = fields.length === 1;
  return (
    <div className="grid gap-3 sm:grid-cols-2">
      {fields.map(([name, field]) => {
        const hidden =
          field.widget === "hidden" ||
          Object.entries(field.when ?? {}).some(
            ([other, values]) => !values.includes(current(other) ?? ""),
          );
        if (hidden) return null;
        const set = (next: unknown): void => onChange({ ...bag, [name]: next ?? undefined });
        const props = { schema: field, value: current(name), onChange: set };
        const title = field.title ?? inWords(name);
        if (schema.widget === "controls") {
          return (
            <ControlSelect
              key={name}
              name={name as ControlName}
              value={props.value}
              onChange={(change) => onChange({ ...bag, ...change })}
            />
          );
        }
        if (field.type === "object")
          return (
            <Group key={name} title={title}>
              <SchemaForm {...props} />
            </Group>
          );
        if (field.items?.type === "object") {
          const items = props.value as Bag[] | undefined;
          return (
            <Group key={name} title={`${title} (${items?.length ?? 0})`} open={alone}>
              <List {...props} value={items} />
            </Group>
          );
        }
        return (
          <Control
            key={name}
            {...props}
            required={field.default !== undefined && field.default !== ""}
          />
        );
      })}
    </div>
  );
}
