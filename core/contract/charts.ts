interface Titled {
  title: string;
  about?: string;
}

export interface BarChart extends Titled {
  kind: "grouped" | "stacked" | "diverging";
  series: string[];
  /** A missing value is null, never zero. `n` is how many people or discussions a row rests on. */
  rows: { label: string; n?: number; values: (number | null)[] }[];
  digits?: number;
}

/** One condition's mean, or the difference between two. */
export interface IntervalRow {
  label: string;
  /** How many groups it rests on. */
  groups: string;
  mean?: number;
  interval?: [low: number, high: number];
  /** Why the mean or its interval is missing. */
  missing?: string;
}

export interface IntervalChart extends Titled {
  kind: "intervals";
  rows: IntervalRow[];
  isDifference?: boolean;
  /** What its axis shows at least, where the measure has bounds. */
  range?: [number, number];
  digits: number;
}

/** Answers in people's own words. There may be fewer texts than `n`. */
export interface TextList extends Titled {
  kind: "texts";
  rows: { label: string; n: number; texts: string[] }[];
}

export type Chart = BarChart | IntervalChart | TextList;

export interface ChartSection extends Titled {
  charts: Chart[];
}

/** What a discussion's ballots show. Only the first two count towards a rate. */
export const consensusStates = {
  yes: "Yes",
  no: "No",
  unchecked: "Waits for a check",
  "no-ballot": "No ballot",
  "one-ballot": "Only one ballot",
  withdrawal: "Left out: a ballot was withdrawn",
} as const;
export type ConsensusState = keyof typeof consensusStates;

export interface DiscussionRow {
  id: string;
  group: number;
  round: number;
  condition: string;
  posts: number;
  consensus: ConsensusState;
  troubles: string[];
}
