/** The host's report is complete. The shared one leaves out what participants are not to know. */
export type Audience = "host" | "shared";

/** One way in which an option was worded, in one discussion or in several. */
export interface GroupedWording {
  /** What a correction calls it. */
  ref: string;
  label: string;
  discussions: number;
}

/** How one question's options are grouped. Each inner list counts as one option. */
export interface Grouping {
  question: string;
  options: GroupedWording[][];
  corrected: boolean;
}

/** How much of a study a model has read for its report. */
export interface ModelProgress {
  read: number;
  left: number;
}

/** It stands in the head of every report file, and tells one from a file that must not be replaced. */
export const reportMark = '<meta name="generator" content="Milliner report">';
