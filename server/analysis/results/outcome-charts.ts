import type { IntervalChart, IntervalRow } from "@/core/contract/charts";
import type { Estimate } from "@/core/contract/results";
import type { StudyOutcome } from "@/core/study/analysis/outcomes";

/** An outcome's means, and its differences. `rows` are its estimates in one sample. */
export function outcomeCharts(outcome: StudyOutcome, rows: Estimate[]): IntervalChart[] {
  const { title, about, percent, digits, min, max } = outcome;
  const unit = percent ? 100 : 1;
  const arms = rows.filter(({ against }) => !against);
  const groupsIn = (name?: string): number => arms.find((it) => it.condition === name)?.n ?? 0;
  const drawn = ({
    condition,
    against,
    n,
    estimate,
    low,
    high,
    missing,
  }: Estimate): IntervalRow => {
    const apart = against && n === groupsIn(condition) + groupsIn(against);
    return {
      label: against ? `${condition} − ${against}` : condition,
      groups: apart ? `${groupsIn(condition)} and ${groupsIn(against)}` : String(n),
      mean: estimate === undefined ? undefined : unit * estimate,
      interval: low === undefined || high === undefined ? undefined : [unit * low, unit * high],
      missing,
    };
  };
  const bounded = min !== undefined && max !== undefined;
  const look = { kind: "intervals", about, digits } as const;
  const charts: IntervalChart[] = [
    {
      ...look,
      title: percent ? `${title} (%)` : title,
      rows: arms.map(drawn),
      range: bounded ? [unit * min, unit * max] : undefined,
    },
    {
      ...look,
      title: `Difference: ${title}${percent ? " (points)" : ""}`,
      rows: rows.filter(({ against }) => against).map(drawn),
      isDifference: true,
    },
  ];
  return charts.filter((chart) => chart.rows.length > 0);
}
