import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/page";
import type { TextList as Data } from "@/core/contract/charts";

export function TextList({ chart }: { chart: Data }): ReactNode {
  return chart.rows.map(({ label, n, texts }) =>
    texts.length === 0 ? (
      <p key={label} className="words py-1 text-sm text-soft">
        {label} (n = {n})
      </p>
    ) : (
      <Disclosure key={label} title={`${label} (n = ${n})`}>
        <ul className="divide-y text-sm">
          {[...texts.entries()].map(([place, text]) => (
            <li key={place} dir="auto" className="words py-1.5">
              {text}
            </li>
          ))}
        </ul>
        {n > texts.length && <p className="hint">The dataset has the other {n - texts.length}.</p>}
      </Disclosure>
    ),
  );
}
