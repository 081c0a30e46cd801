import type { StudyOutcome } from "@/core/study/analysis/outcomes";
import type { Contrast } from "@/core/study/analysis-schema";

/** Why a group or a person does not count. The first three are outside every figure. */
export const exclusionReasons = {
  "screened-out": "Screened out",
  "no-group": "Never reached a group",
  "not-begun": "The discussion never began",
  "failed-check": "Failed a check",
  "member-failed": "A member failed a check",
  "lost-member": "The group lost a member",
  "few-posts": "The group made too few posts",
  later: "Excluded after launch",
} as const;
export type ExclusionReason = keyof typeof exclusionReasons;

/** The sets of data on which a figure is worked out. Each lies within the one before it. */
export const samples = {
  assigned: "Every group that began",
  planned: "After the plan's exclusions",
  later: "After the exclusions made since launch",
} as const;
export type Sample = keyof typeof samples;

/** One condition's mean or, with `against`, the difference between two. */
export interface Estimate {
  outcome: string;
  sample: Sample;
  /** It is part of the plan's primary comparison. */
  primary: boolean;
  condition: string;
  against?: string;
  /** The groups that it rests on. */
  n: number;
  /** The discussions or answers that were averaged into those groups. */
  observations: number;
  estimate?: number;
  low?: number;
  high?: number;
  /** For a difference: Cohen's h between rates, or Hedges' g between means. */
  effect?: number;
  /** For a planned contrast of the primary outcome: whether its interval excludes zero even when widened for the number of contrasts. */
  holdsAmongAll?: boolean;
  /** Why the estimate or its interval is missing. */
  missing?: string;
}

export const flowStages = ["grouped", "began", "finished", "analysed", "kept"] as const;
export type FlowStage = (typeof flowStages)[number];

/** `kept` is what the exclusions leave of `analysed`, and says nothing where there are none. */
export const stagesShown = (findings: Pick<Findings, "samples">): FlowStage[] =>
  flowStages.filter((stage) => stage !== "kept" || findings.samples.length > 1);

export interface Flow {
  arrived: number;
  /** Within groups, a group is in every condition's row. */
  conditions: ({ name: string } & Record<FlowStage, { groups: number; people: number }>)[];
  /** Discussions that are under way, and so in no figure yet. */
  running: number;
  /** Of the discussions that have ended: how many there are, and how many of them met each trouble. */
  ended: Record<"all" | "outage" | "intervention" | "failedTurn", number>;
}

export interface Reliability {
  name: string;
  items: number;
  reversed: number;
  /** How many times all of its items were answered. */
  n: number;
  alpha?: number;
}

export interface RaterAgreement {
  label: string;
  raters: number;
  /** Posts that two or more of them labelled. */
  posts: number;
  /** The share of pairs of labels that are the same. */
  agreement: number;
  /** Krippendorff's alpha. Missing where every label is the same. */
  alpha?: number;
}

export interface ExclusionRow {
  /** Only an exclusion that was made after launch has a number. */
  number?: number;
  groupId?: string;
  participantId?: string;
  /** Such as "Group 3" or "Otter, group 3". */
  who: string;
  rule: ExclusionReason;
  reason: string;
  at?: number;
  liftedAt?: number;
}

export interface Findings {
  /** The primary comparison in one sentence. */
  headline: string;
  /** Whether the conclusion is the same after the exclusions, if they touch the primary outcome. */
  afterExclusions?: string;
  /** The study is still taking people, so the figures will change. */
  interim: boolean;
  cautions: string[];
  /** Whether the design declared its plan, or got the default. */
  declared: boolean;
  /** The primary outcome's name. */
  primary?: string;
  contrasts: Contrast[];
  /** The samples that differ from one another, the widest first. */
  samples: Sample[];
  outcomes: StudyOutcome[];
  estimates: Estimate[];
  flow: Flow;
  exclusions: ExclusionRow[];
  scales: Reliability[];
  raters: RaterAgreement[];
}

/** Whether an outcome among only the groups with a result says nothing new, since every group has one. */
export function onlyRepeats({ outcomes, estimates }: Findings, { name }: StudyOutcome): boolean {
  const whole = outcomes.find(({ beside }) => beside === name);
  const counts = (of?: string): string =>
    estimates.flatMap((row) => (row.outcome === of ? row.observations : [])).join();
  return counts(whole?.name) === counts(name);
}

/** The primary outcome in each sample that changes it, by condition and for the plan's contrasts. */
export function primaryBySample(
  findings: Pick<Findings, "estimates" | "primary" | "samples" | "contrasts">,
): [Sample, Estimate[]][] {
  const planned = findings.estimates.filter(
    ({ outcome, condition, against }) =>
      outcome === findings.primary &&
      (!against ||
        findings.contrasts.some((it) => it.condition === condition && it.against === against)),
  );
  const all = findings.samples.map((sample): [Sample, Estimate[]] => [
    sample,
    planned.filter((row) => row.sample === sample),
  ]);
  const counts = (at: number): string | undefined =>
    all[at]?.[1].map((row) => row.observations).join();
  return all.filter((_, at) => counts(at) !== counts(at - 1));
}

type Shown = Pick<StudyOutcome, "percent" | "digits">;

/** A figure as people read it, with a true minus sign. A difference always has a sign. */
export function figureText(
  value: number,
  { percent, digits }: Shown,
  isDifference = false,
): string {
  const text = (percent ? 100 * value : value).toLocaleString("en", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    signDisplay: isDifference ? "exceptZero" : "negative",
  });
  return `${text.replace("-", "−")}${percent && !isDifference ? "%" : ""}`;
}

export function estimateText({ estimate, against }: Estimate, shown: Shown): string | undefined {
  if (estimate === undefined) return undefined;
  const text = figureText(estimate, shown, Boolean(against));
  return against && shown.percent ? `${text} points` : text;
}

export function intervalText({ low, high, against }: Estimate, shown: Shown): string | undefined {
  if (low === undefined || high === undefined) return undefined;
  // An end that rounds to zero would hide which side of it the interval lies on.
  const hidesSign = (end: number): boolean => end !== 0 && !/[1-9]/.test(figureText(end, shown));
  const digitsOf = (end: number): number => shown.digits + (against && hidesSign(end) ? 2 : 0);
  return [low, high]
    .map((end) => figureText(end, { ...shown, digits: digitsOf(end) }, Boolean(against)))
    .join(" to ");
}

export const excludesZero = ({ low = 0, high = 0 }: Pick<Estimate, "low" | "high">): boolean =>
  low > 0 || high < 0;

export function effectText({ effect }: Estimate, { kind }: StudyOutcome): string | undefined {
  if (effect === undefined) return undefined;
  return `${kind === "rate" ? "h" : "g"}\u00a0=\u00a0${figureText(effect, { digits: 2 })}`;
}
