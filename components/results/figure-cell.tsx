import type { ReactNode } from "react";
import { type Estimate, estimateText, intervalText } from "@/core/contract/results";
import type { StudyOutcome } from "@/core/study/analysis/outcomes";

interface Props {
  row?: Estimate;
  outcome: StudyOutcome;
  /** Stands under the interval. */
  note?: string;
}

/** An estimate, with its interval or the reason for having none beneath it. */
export function FigureCell({ row, outcome, note }: Props): ReactNode {
  if (!row) return <span className="text-soft">Not measured</span>;
  const [value, interval] = [estimateText(row, outcome), intervalText(row, outcome)];
  return (
    <div>
      {value && <p className="whitespace-nowrap font-medium">{value}</p>}
      <p className={`text-soft text-xs ${interval ? "whitespace-nowrap" : "max-w-40"}`}>
        {interval ?? row.missing}
      </p>
      {note && <p className="words text-soft text-xs">{note}</p>}
    </div>
  );
}
