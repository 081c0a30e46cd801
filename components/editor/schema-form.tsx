import { ArrowUp, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { inWords } from "@/components/console/status-tag";
import { ControlSelect } from "@/components/room/parts/control-select";
import { pathTo } from "@/core/basics/paths";
import type { FormSchema } from "@/core/contract/form";
import { type Bag, fieldValue, isShown, withField } from "@/core/contract/form-fields";
import { blank } from "@/core/contract/form-paths";
import { itemName } from "@/core/contract/form-problems";
import type { ControlName } from "@/core/room/controls";
import { useProblems } from "./problems";
import { Control } from "./schema-control";

interface Props<T = unknown> {
  schema: FormSchema;
  /** Where it is in the whole form. */
  path?: string;
  value: T;
  onChange(value: unknown): void;
}

function Group({
  title,
  path,
  tools,
  open,
  children,
}: {
  title: string;
  path: string;
  tools?: ReactNode;
  open?: boolean;
  children: ReactNode;
}): ReactNode {
  const details = useRef<HTMLDetailsElement>(null);
  const wrong = useProblems(path).length > 0;
  useEffect(() => {
    if (wrong) details.current?.setAttribute("open", "");
  }, [wrong]);
  return (
    <div className="relative col-span-full min-w-0">
      <details
        ref={details}
        open={open}
        className={`rounded-lg border ${wrong ? "border-bad" : ""}`}
      >
        <summary className="truncate px-3 py-2 pe-20 font-medium text-sm">{title}</summary>
        <div className="border-t p-2 sm:p-3">{children}</div>
      </details>
      {tools && <div className="absolute end-1 top-1 flex">{tools}</div>}
    </div>
  );
}

function List({ schema, path = "", value = [], onChange }: Props<Bag[] | undefined>): ReactNode {
  const item = schema.items ?? {};
  const kind = (item.title ?? "item").toLowerCase();
  return (
    <div className="space-y-2">
      {schema.description && <p className="hint">{schema.description}</p>}
      {value.map((each, index) => {
        const name = itemName(each, schema);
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
          <Group
            // biome-ignore lint/suspicious/noArrayIndexKey: items have no identity but their place
            key={index}
            title={`${index + 1}. ${name}`}
            path={pathTo(path, index)}
            tools={tools}
          >
            <SchemaForm
              schema={item}
              path={pathTo(path, index)}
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

/** Draws the form for any object schema, so that a new setting needs no screen of its own. */
export function SchemaForm({ schema, path = "", value, onChange }: Props): ReactNode {
  const bag = (value ?? {}) as Bag;
  const fields = Object.entries(schema.properties ?? {});
  const alone = fields.length === 1;
  return (
    <div className="grid gap-3 sm:grid-cols-2">
      {fields.map(([name, field]) => {
        if (field.widget === "hidden" || !isShown(schema, bag, name)) return null;
        const props = {
          schema: field,
          path: pathTo(path, name),
          value: fieldValue(schema, bag, name),
          onChange: (next: unknown): void => onChange(withField(schema, bag, name, next)),
        };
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
            <Group key={name} title={title} path={props.path}>
              <SchemaForm {...props} />
            </Group>
          );
        if (field.items?.type === "object") {
          const items = props.value as Bag[] | undefined;
          return (
            <Group
              key={name}
              title={`${title} (${items?.length ?? 0})`}
              path={props.path}
              open={alone}
            >
              <List {...props} value={items} />
            </Group>
          );
        }
        return <Control key={name} {...props} />;
      })}
    </div>
  );
}
