import { type ReactNode, useState } from "react";
import type { ShownTable, UploadRow } from "@/core/contract/upload";
import { Check } from "./field";
import type { Choosing } from "./upload-choices";

const rowsOnAPage = 50;

type Columns = ShownTable["columns"];

/** The columns once this one is given to a field, or to none. */
function reassigned({ fields }: ShownTable, columns: Columns, index: number, to: string): Columns {
  return Object.fromEntries(
    Object.entries(fields).map(([field, { many }]) => {
      const others = (columns[field] ?? []).filter((each) => each !== index);
      if (field !== to) return [field, others];
      return [field, many ? [...others, index].sort((a, b) => a - b) : [index]];
    }),
  );
}

/** A file's rows, with a box to tick for each, under a choice of what each column holds. */
export function UploadRows({
  table,
  choices,
  choose,
}: Choosing & { table: ShownTable }): ReactNode {
  const [page, setPage] = useState(0);
  const [onlyLeftOut, setOnlyLeftOut] = useState(false);
  const { header, rowName, fields } = table;
  // Columns and rows are drawn from the choices, so that a click shows before the server answers.
  const columns = (choices.columns as Columns | undefined) ?? table.columns;
  const [leaveOut, keep] = [new Set(choices.leaveOut), new Set(choices.keep)];
  const isKept = ({ line, reason }: UploadRow): boolean =>
    reason ? keep.has(line) : !leaveOut.has(line);
  const toggle = ({ line, reason }: UploadRow): void => {
    const lines = reason ? keep : leaveOut;
    if (!lines.delete(line)) lines.add(line);
    choose({ [reason ? "keep" : "leaveOut"]: [...lines] });
  };

  const leftOut = table.rows.filter((row) => !isKept(row));
  const rows = onlyLeftOut && leftOut.length > 0 ? leftOut : table.rows;
  const pages = Math.max(1, Math.ceil(rows.length / rowsOnAPage));
  const at = Math.min(page, pages - 1);
  const names = Object.keys(fields);
  return (
    <div className="space-y-2">
      <section
        aria-label="Table: what was read"
        tabIndex={0}
        className="relative max-h-96 overflow-auto rounded-lg border"
      >
        <table className="w-full text-left text-sm tabular-nums">
          <thead className="sticky top-0 bg-sunken text-xs">
            <tr>
              <th scope="col" className="p-2 align-top font-medium">
                {rowName}
              </th>
              {header.map((title, index) => (
                // biome-ignore lint/suspicious/noArrayIndexKey: two columns can have one title
                <th key={index} scope="col" className="space-y-1 p-2 align-top font-medium">
                  <span className="block max-w-64 truncate">{title || `Column ${index + 1}`}</span>
                  {names.length > 0 && (
                    <select
                      aria-label={`Use of ${title || `column ${index + 1}`}`}
                      className="input w-auto font-normal"
                      value={names.find((field) => columns[field]?.includes(index)) ?? ""}
                      onChange={({ target }) =>
                        choose({ columns: reassigned(table, columns, index, target.value) })
                      }
                    >
                      <option value="">Not used</option>
                      {names.map((field) => (
                        <option key={field} value={field}>
                          {fields[field]?.label}
                        </option>
                      ))}
                    </select>
                  )}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(at * rowsOnAPage, (at + 1) * rowsOnAPage).map((row) => (
              <tr key={row.line} className={`border-t ${isKept(row) ? "" : "text-soft"}`}>
                <td className="px-2 align-top">
                  <Check
                    label={String(row.line)}
                    aria-label={`Use ${rowName.toLowerCase()} ${row.line}`}
                    checked={isKept(row)}
                    onChange={() => toggle(row)}
                  />
                  {row.reason && <span className="block w-28 pb-1 text-xs">{row.reason}</span>}
                </td>
                {row.cells.map((cell, index) => (
                  // biome-ignore lint/suspicious/noArrayIndexKey: a cell is known only by its place
                  <td key={index} className="px-2 py-1 align-top">
                    <span
                      dir="auto"
                      className={`block max-w-80 truncate text-left ${isKept(row) ? "" : "line-through"}`}
                    >
                      {cell}
                    </span>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2 text-sm empty:hidden">
        {pages > 1 && (
          <span className="flex items-center gap-2">
            <button
              type="button"
              className="btn btn-small"
              disabled={at === 0}
              onClick={() => setPage(at - 1)}
            >
              Previous
            </button>
            Page {at + 1} of {pages}
            <button
              type="button"
              className="btn btn-small"
              disabled={at === pages - 1}
              onClick={() => setPage(at + 1)}
            >
              Next
            </button>
          </span>
        )}
        {leftOut.length > 0 && (
          <Check
            label={`Show only what is left out (${leftOut.length})`}
            checked={onlyLeftOut}
            onChange={({ target }) => setOnlyLeftOut(target.checked)}
          />
        )}
      </div>
    </div>
  );
}
