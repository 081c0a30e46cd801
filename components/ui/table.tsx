import { Children, type ReactNode } from "react";

export function Table({
  label,
  head,
  rows,
}: {
  label: string;
  head: string[];
  rows: ReactNode[][];
}): ReactNode {
  return (
    <section aria-label={`Table: ${label}`} tabIndex={0} className="relative overflow-x-auto">
      <table className="w-full text-left text-sm tabular-nums">
        <thead>
          <tr className="text-soft text-xs">
            {head.map((title) => (
              <th key={title} scope="col" className="border-b py-2 pe-4 font-medium">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a row is known only by its place
            <tr key={row} className="border-b last:border-0">
              {Children.map(cells, (cell) => (
                <td className="py-2 pe-4 align-top">{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
