import type { RaterAgreement } from "./results";

/** What an intervention did for the group, and whether it came at the right moment. */
export const effects = { helpful: "Helpful", neutral: "Neutral", harmful: "Harmful" } as const;
export const timings = { good: "Well timed", bad: "Badly timed" } as const;

/** The three faults and the four helpful kinds of post that the PTFA study found. */
export const patterns = {
  "wrong-phase": "Wrong phase",
  "wrong-moment": "Wrong moment",
  "repeated-request": "Repeated request",
  feelings: "Explores feelings",
  "pros-and-cons": "Weighs an option",
  facts: "Gives facts",
  "new-idea": "Offers an idea",
} as const;
export type Pattern = keyof typeof patterns;
export const patternNames = Object.keys(patterns) as [Pattern, ...Pattern[]];

export interface Label {
  effect: keyof typeof effects;
  timing: keyof typeof timings;
  pattern?: Pattern;
}

export interface ExcerptLine {
  speaker: string;
  text: string;
  /** Seconds after the intervention, or before it if negative. */
  offsetSec: number;
  judged: boolean;
}

/** An intervention with the talk around it, and nothing that says where it comes from. */
export interface Excerpt {
  question?: string;
  /** How far through its time the discussion was, to the nearest tenth. */
  percentGone: number;
  lines: ExcerptLine[];
}

export interface LabellingView {
  total: number;
  /** How many of them each researcher has labelled. The reader comes first. */
  progress: { name: string; done: number }[];
  /** Agreement is withheld until the reader has labelled every post, since it would tell them how others judged. */
  agreement: RaterAgreement[];
  /** The reader's own labels, latest first. `number` is a place in the order, from 1. */
  recent: (Label & { number: number })[];
  /** Absent when none is left to label, unless one was asked for. */
  current?: Excerpt & { number: number; key: string; label?: Label };
}
