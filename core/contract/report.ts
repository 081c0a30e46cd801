/** The host's report is complete. The shared one leaves out what participants are not to know. */
export type Audience = "host" | "shared";

/** One way in which an option was worded, in one discussion or in several. */
export interface GroupedWording {
  /** The key by which a host's correction names this wording. */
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

/** Every report file has this tag in its head, which tells it from other files that must not be overwritten. */
export const reportMark = '<meta name="generator" content="Milliner report">';
