import { sum } from "simple-statistics";
import type { BarChart } from "@/core/contract/charts";
import type { Facts } from "@/server/analysis/facts";
import { average } from "@/server/analysis/statistics";

/** One discussion, as the charts see it. */
export interface Charted {
  groupId: string;
  condition: string;
  topic: string;
  ending: "finished" | "cut-short" | "not-begun" | "running";
  /** The labels of the options that it ratified. Missing where it had no board. */
  ratified?: string[];
  facts: Facts;
}

export interface Arm {
  name: string;
  discussions: Charted[];
}

/** A number about one discussion, or nothing where it is not known. */
export type Figure = (facts: Facts, discussion: Charted) => number | undefined;

export const percent = (share: number | boolean | undefined): number | undefined =>
  share === undefined ? undefined : 100 * Number(share);

function valuesOf({ discussions }: Arm, figure: Figure): number[] {
  return discussions.flatMap((each) => figure(each.facts, each) ?? []);
}

/** A chart with nothing in it but zeros is left out. */
export function ifAny(chart: BarChart): BarChart[] {
  return chart.rows.some(({ values }) => values.some(Boolean)) ? [chart] : [];
}

export const withCount = (name: string, n: number): string => `${name} (n = ${n})`;

type Look = Partial<Pick<BarChart, "kind" | "about" | "digits">>;

const armChart =
  (combine: (values: number[]) => number | undefined) =>
  (arms: Arm[], title: string, figures: Record<string, Figure>, look: Look = {}): BarChart[] => {
    const rows = arms.map((arm) => {
      const known = Object.values(figures).map((figure) => valuesOf(arm, figure));
      return {
        label: arm.name,
        n: Math.max(...known.map(({ length }) => length)),
        values: known.map((values) => (values.length > 0 ? (combine(values) ?? null) : null)),
      };
    });
    return ifAny({ kind: "grouped", title, series: Object.keys(figures), rows, ...look });
  };

/** A row for each condition, and a bar for each figure. */
export const totals = armChart(sum);
export const means = armChart(average);

/** A row for each figure, and a bar for each condition's mean. */
export function meansByFigure(
  arms: Arm[],
  title: string,
  figures: [label: string, Figure][],
  look: Look = {},
): BarChart[] {
  const [, first] = figures[0] ?? [];
  if (!first) return [];
  return ifAny({
    kind: "grouped",
    title,
    series: arms.map((arm) => withCount(arm.name, valuesOf(arm, first).length)),
    rows: figures.map(([label, figure]) => ({
      label,
      values: arms.map((arm) => average(valuesOf(arm, figure)) ?? null),
    })),
    ...look,
  });
}
