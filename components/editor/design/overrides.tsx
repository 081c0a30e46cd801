import type { ReactNode } from "react";
import { inWords } from "@/components/console/status-tag";
import { pathTo } from "@/core/basics/paths";
import { isBag } from "@/core/contract/form-fields";
import { ProblemAt } from "../problems";
import { SchemaForm } from "../schema-form";
import type { FieldProps } from "./context";

function rowsOf(value: unknown, label: string): [label: string, text: string][] {
  if (Array.isArray(value) && value.length > 0)
    return value.flatMap((each, index) => rowsOf(each, pathTo(label, index)));
  if (isBag(value)) {
    return Object.entries(value).flatMap(([name, each]) =>
      rowsOf(each, pathTo(label, inWords(name.replace(/[A-Z]/g, " $&").toLowerCase()))),
    );
  }
  if (typeof value === "boolean") return [[label, value ? "Yes" : "No"]];
  return [[label, String(value ?? "") || "None"]];
}

interface Props extends FieldProps {
  onChange(value: unknown): void;
}

/** A facilitator's fixed messages can be edited here. Other settings came with a file, and can be read and dropped. */
export function Overrides({ schema, path, value, owner, onChange }: Props): ReactNode {
  const form = schema.editable?.[String(owner.facilitator)];
  if (form && Object.keys(value ?? {}).every((name) => form.properties?.[name]))
    return (
      <div className="col-span-full min-w-0">
        <SchemaForm schema={form} path={path} value={value} onChange={onChange} />
      </div>
    );
  const rows = rowsOf(value ?? {}, "");
  if (rows.length === 0) return null;
  return (
    <div className="col-span-full min-w-0 space-y-2 rounded-lg bg-tint p-3 text-sm">
      <details open={rows.length <= 5}>
        <summary className="font-medium">
          {schema.title} ({rows.length})
        </summary>
        <dl className="mt-2 space-y-2">
          {rows.map(([label, text]) => (
            <div key={label}>
              <dt className="font-medium text-xs">{label}</dt>
              <dd className="words whitespace-pre-wrap">{text}</dd>
            </div>
          ))}
        </dl>
      </details>
      <p>{schema.description}</p>
      <ProblemAt path={path} />
      <button
        type="button"
        className="btn btn-small"
        onClick={() => confirm("Drop these settings?") && onChange(undefined)}
      >
        Drop these settings
      </button>
    </div>
  );
}
