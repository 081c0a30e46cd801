export interface BarChart {
  kind: "grouped" | "stacked" | "diverging";
  title: string;
  about?: string;
  series: string[];
  /** A missing value is null, never zero. */
  rows: { label: string; values: (number | null)[] }[];
  digits?: number;
}

export interface Difference {
  label: string;
  groups: string;
  estimate?: { mean: number; low: number; high: number };
  /** Why there is no estimate. */
  missing?: string;
}

export interface IntervalChart {
  kind: "intervals";
  title: string;
  about?: string;
  rows: Difference[];
}

export type Chart = BarChart | IntervalChart;

export interface ChartSection {
  title: string;
  about?: string;
  charts: Chart[];
}

export interface DiscussionRow {
  id: string;
  group: number;
  round: number;
  condition: string;
  posts: number;
  consensus?: boolean;
  troubles: string[];
}
