// What a comparison of two facilitators comes to. The API answers with these schemas.

import { z } from "zod";
import { patternNames } from "./labels";
import type { RaterAgreement } from "./results";
import { costInWords } from "./spending";

export const sides = ["a", "b"] as const;
export type Side = (typeof sides)[number];
export type Both<T> = Record<Side, T>;

export const both = <T>(make: (side: Side) => T): Both<T> => ({ a: make("a"), b: make("b") });

const preference = z.enum([...sides, "tie"]);
export type Preference = z.infer<typeof preference>;

const count = z.int();
const judged = z.number().describe("The mean of the judge's two readings, so it can be a half.");

/** What one facilitator did, in one discussion or in all that were judged. */
const sideFigures = z.object({
  posts: count,
  words: count,
  caught: judged,
  harmful: judged,
  patterns: z.partialRecord(z.enum(patternNames), judged),
  voices: z.record(z.string(), count).describe("Posts by each agent, such as each hat."),
  fallbackPosts: count.describe("Posts that a script wrote in the model's place."),
  calls: count,
  failedCalls: count,
  promptTokens: count,
  completionTokens: count,
  usd: z.number(),
  uncounted: count.describe("Calls to a model with no prices, which `usd` leaves out."),
  turns: count.describe("Turns that called the model."),
  turnSec: z.number().describe("How long such a turn usually took."),
});
export type SideFigures = z.infer<typeof sideFigures>;

const pairFigures = z.object({
  preferred: preference,
  swayed: z.boolean().describe("It is a tie because the judge's choice changed with the order."),
  clear: z.boolean().describe("The judge called the difference clear in both orders."),
  crowded: z.boolean().describe("The judge's prompt may not have fitted its context."),
  moments: count,
  peoplePosts: count,
  peopleWords: count,
  a: sideFigures,
  b: sideFigures,
});
export type PairFigures = z.infer<typeof pairFigures>;

/** With neither `figures` nor `failure`, it has yet to be judged. */
const pairRow = z.object({
  number: count,
  id: z.string(),
  figures: pairFigures.optional(),
  failure: z.string().optional().describe("Why it was not judged. It counts for neither side."),
});
export type PairRow = z.infer<typeof pairRow>;

const contestant = z.object({
  title: z.string(),
  engine: z.enum(["model", "rules", "script"]),
  model: z.string().optional(),
});
export type Contestant = z.infer<typeof contestant>;

const unknownIfNone = z.number().nullable();

export const comparisonResult = z.object({
  discussions: count.describe("How many were judged."),
  share: unknownIfNone.describe("The share of them in which A is preferred, a tie counting half."),
  low: unknownIfNone.describe("The lower end of its 95% interval."),
  high: unknownIfNone,
  winner: z.enum(sides).nullable().describe("Null while the interval includes a half."),
  headline: z.string(),
  caveat: z.string().describe("What a comparison does and does not measure."),
  notes: z.array(z.string()).describe("What went wrong, or limits the result."),
  preferred: z.record(preference, count),
  moments: count,
  peoplePosts: count,
  peopleWords: count,
  a: contestant.extend(sideFigures.shape),
  b: contestant.extend(sideFigures.shape),
  judge: z.string().describe("The model that gave every label."),
  spentUsd: z.number().describe("On both facilitators and the judge."),
  each: z.array(pairRow),
});
export type ComparisonResult = z.infer<typeof comparisonResult>;

export const comparisonStatus = z.object({
  id: z.string(),
  status: z.enum(["running", "stopped", "done"]),
  left: count.describe("How many discussions have yet to be tried."),
  stoppedBy: z.string().optional(),
  capUsd: z.number(),
  source: z.string().describe("Where the discussions came from."),
});
export type ComparisonStatus = z.infer<typeof comparisonStatus>;

export const comparisonEstimate = z.object({
  discussions: count,
  calls: count,
  uncounted: count.describe("Calls to a model with no prices, which no cap can limit."),
  usd: z.number(),
  capUsd: z.number().describe("The cap that applies unless another is given."),
  sentences: z.array(z.string()),
});
export type ComparisonEstimate = z.infer<typeof comparisonEstimate>;

export const percent = (share: number): string => `${Math.round(100 * share)}%`;
export const amount = (value: number): string => value.toLocaleString("en");

function outOf(part: number, whole: number): string {
  return whole > 0 ? `${percent(part / whole)} (${amount(part)} of ${amount(whole)})` : "None";
}

/** The table that follows the headline, on the screen and at the command line. */
export function figureRows(result: ComparisonResult): [label: string, a: string, b: string][] {
  const row = (label: string, cell: (side: SideFigures) => string): [string, string, string] => [
    label,
    cell(result.a),
    cell(result.b),
  ];
  const voicesOf = ({ voices }: SideFigures): string =>
    Object.entries(voices)
      .sort(([, fewer], [, more]) => more - fewer)
      .map(([name, posts]) => `${name} ${posts}`)
      .join(", ") || "None";
  return [
    row("Moments caught", ({ caught }) => outOf(caught, result.moments)),
    row("Harmful posts", ({ harmful, posts }) => outOf(harmful, posts)),
    row("Share of posts", ({ posts }) => outOf(posts, posts + result.peoplePosts)),
    row("Share of words", ({ words }) => outOf(words, words + result.peopleWords)),
    row("Posts by hat or agent", voicesOf),
    row("Model calls", ({ calls }) => amount(calls)),
    row(
      "Tokens",
      (side) => `${amount(side.promptTokens)} in, ${amount(side.completionTokens)} out`,
    ),
    row("Cost", costInWords),
    row("Seconds a turn", ({ turns, turnSec }) => (turns > 0 ? turnSec.toFixed(1) : "No calls")),
  ];
}

const talkLine = z
  .object({ t: z.number(), speaker: z.string(), text: z.string() })
  .describe("A person's post, or something that they did on the board.");
export type TalkLine = z.infer<typeof talkLine>;

/** A facilitator's post, numbered from 1. Someone who judges blind is told neither its agent nor the model's labels. */
const versionPost = z.object({
  number: count,
  t: z.number(),
  text: z.string(),
  agent: z.string().optional(),
  fallback: z.boolean().optional().describe("A script wrote it in the model's place."),
  harm: z.string().optional().describe("Why the judge called it harmful."),
  patterns: z.array(z.enum(patternNames)),
});
export type VersionPost = z.infer<typeof versionPost>;

const side = z.enum(sides);

/** One discussion with both facilitators' posts, and what the judge made of them. */
export const pairView = z.object({
  number: count,
  id: z.string(),
  topic: z.string(),
  preferred: preference,
  talk: z.array(talkLine),
  posts: z.record(side, z.array(versionPost)),
  moments: z.array(z.object({ t: z.number(), need: z.string(), caught: z.record(side, judged) })),
  reasons: z.array(
    z.object({
      first: side.describe("The side that the judge was shown first."),
      preferred: preference,
      why: z.string(),
    }),
  ),
});
export type PairView = z.infer<typeof pairView>;

export const blindChoices = { first: "Version 1", second: "Version 2", tie: "Neither" } as const;
export type BlindChoice = keyof typeof blindChoices;

/** A pair as a person judges it. Which side comes first differs by person and by discussion. */
export interface BlindPair {
  number: number;
  topic: string;
  talk: TalkLine[];
  versions: [VersionPost[], VersionPost[]];
  /** The reader's earlier choice. Their labels are on the posts. */
  choice?: BlindChoice;
}

/** What people made of the pairs that they judged. */
export interface PeoplesView {
  raters: { name: string; judged: number; preferred: Record<Preference, number> }[];
  agreement: RaterAgreement[];
  patterns: Both<SideFigures["patterns"]>;
}
