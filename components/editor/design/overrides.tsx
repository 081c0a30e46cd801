import type { ReactNode } from "react";
import { inWords } from "@/components/console/status-tag";
import type { FormSchema } from "@/core/contract/form";
import { isBag, pathTo } from "@/core/contract/form-fields";
import { ProblemAt } from "../problems";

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

interface Props {
  schema: FormSchema;
  path: string;
  value: unknown;
  onChange(value: undefined): void;
}

/** Settings that came with a file. They can be read and dropped. */
export function Overrides({ schema, path, value, onChange }: Props): ReactNode {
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
