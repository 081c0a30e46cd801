import jStat from "jstat";
import { mean, sampleVariance, sum } from "simple-statistics";
import type { StudyOutcome } from "@/core/study/analysis/outcomes";

// `analysis.R` works out the same intervals from the dataset, and a test holds the two together.

type Kind = StudyOutcome["kind"];

export interface Interval {
  low: number;
  high: number;
}

/** One condition's groups, each with one value. */
export interface Summary {
  n: number;
  mean: number;
  variance: number;
  /** How many measurements were averaged into those values. */
  observations: number;
}

/** The groups that have a value in both conditions of a difference. */
interface Pairing {
  pairs: number;
  correlation: number;
}

/** With fewer groups than this in a condition, an interval would mislead more than it tells. */
export const fewestGroups = 5;

const unpaired: Pairing = { pairs: 0, correlation: 0 };

/** Below this, a variance is only the rounding of values that are all the same. */
const tiny = 1e-18;

const usualZ = jStat.normal.inv(0.975, 0, 1);
const zAt = (level: number): number =>
  level === 0.95 ? usualZ : jStat.normal.inv((1 + level) / 2, 0, 1);
const tAt = (level: number, freedom: number): number =>
  jStat.studentt.inv((1 + level) / 2, freedom);

export function summarise(values: number[], observations = values.length): Summary {
  const variance = values.length > 1 ? sampleVariance(values) : 0;
  const { length: n } = values;
  return { n, mean: mean(values), variance: variance > tiny ? variance : 0, observations };
}

/** Between rates, the correlation has Newcombe's correction for continuity. */
export function pairingOf(kind: Kind, pairs: [number, number][]): Pairing {
  if (pairs.length < 3) return { pairs: pairs.length, correlation: 0 };
  const [meanA, meanB] = [mean(pairs.map(([a]) => a)), mean(pairs.map(([, b]) => b))];
  const apart = pairs.map(([a, b]) => [a - meanA, b - meanB] as const);
  const together = sum(apart.map(([a, b]) => a * b));
  const [spreadA, spreadB] = [sum(apart.map(([a]) => a * a)), sum(apart.map(([, b]) => b * b))];
  const corrected = kind === "rate" && together > 0 ? Math.max(0, together - 0.5) : together;
  const varies = spreadA > tiny && spreadB > tiny;
  return {
    pairs: pairs.length,
    correlation: varies ? corrected / Math.sqrt(spreadA * spreadB) : 0,
  };
}

/**
 * How many independent measurements a rate is worth, after Korn and Graubard: one a group if its
 * members or rounds always agree, and at most one each.
 */
function effectiveSize({ n, mean: rate, variance, observations }: Summary, level: number): number {
  if (observations === n || variance === 0) return n;
  const size = ((n * rate * (1 - rate)) / variance) * (zAt(level) / tAt(level, n - 1)) ** 2;
  return Math.min(observations, Math.max(n, size));
}

function wilson(summary: Summary, level: number): Interval {
  const [rate, n, z] = [summary.mean, effectiveSize(summary, level), zAt(level)];
  const centre = rate + z ** 2 / (2 * n);
  const margin = z * Math.sqrt((rate * (1 - rate)) / n + z ** 2 / (4 * n ** 2));
  const scale = 1 + z ** 2 / n;
  return {
    low: rate === 0 ? 0 : (centre - margin) / scale,
    high: rate === 1 ? 1 : (centre + margin) / scale,
  };
}

/**
 * Clopper and Pearson's 95% interval, for a count in which a tie is a half. Wilson's would call four
 * wins out of four a difference, which a coin gives one time in eight. Ties vary less than wins and
 * losses do, so they only make this interval safer.
 */
export function exactInterval(wins: number, n: number): Interval {
  return {
    low: wins === 0 ? 0 : jStat.beta.inv(0.025, wins, n - wins + 1),
    high: wins === n ? 1 : jStat.beta.inv(0.975, wins + 1, n - wins),
  };
}

function tInterval(
  centre: number,
  variance: number,
  freedom: number,
  level: number,
): Interval | undefined {
  if (variance < 1e-14) return undefined;
  const margin = tAt(level, freedom) * Math.sqrt(variance);
  return { low: centre - margin, high: centre + margin };
}

/** Wilson's interval for a rate, and the t interval for a mean. A mean that never varies has none. */
export function intervalOfOne(kind: Kind, one: Summary): Interval | undefined {
  if (kind === "rate") return wilson(one, 0.95);
  return tInterval(one.mean, one.variance / one.n, one.n - 1, 0.95);
}

/**
 * The interval for `a` less `b`: Newcombe's for rates, and for means Welch's, or the paired t
 * interval. Where only some groups had both conditions, every group still counts, and the
 * correlation is weighed by the share that are pairs.
 */
export function intervalOfDifference(
  kind: Kind,
  a: Summary,
  b: Summary,
  { pairs, correlation }: Pairing = unpaired,
  level = 0.95,
): Interval | undefined {
  const shared = (correlation * pairs) / Math.sqrt(a.n * b.n);
  const combined = (x: number, y: number): number =>
    Math.max(0, x ** 2 + y ** 2 - 2 * shared * x * y);
  const gap = a.mean - b.mean;
  if (kind === "rate") {
    const [ofA, ofB] = [wilson(a, level), wilson(b, level)];
    return {
      low: gap - Math.sqrt(combined(a.mean - ofA.low, ofB.high - b.mean)),
      high: gap + Math.sqrt(combined(ofA.high - a.mean, b.mean - ofB.low)),
    };
  }
  const [ofA, ofB] = [a.variance / a.n, b.variance / b.n];
  const welch = (ofA + ofB) ** 2 / (ofA ** 2 / (a.n - 1) + ofB ** 2 / (b.n - 1));
  const alone = (a.n + b.n - 2 * pairs) / (a.n + b.n);
  const freedom = pairs - 1 + (welch - pairs + 1) * alone;
  return tInterval(gap, combined(Math.sqrt(ofA), Math.sqrt(ofB)), freedom, level);
}

/** Cohen's h between rates. Between means, Hedges' g, in standard deviations of the groups' values. */
export function standardised(kind: Kind, a: Summary, b: Summary): number | undefined {
  if (kind === "rate") return 2 * (Math.asin(Math.sqrt(a.mean)) - Math.asin(Math.sqrt(b.mean)));
  const freedom = a.n + b.n - 2;
  const pooled = ((a.n - 1) * a.variance + (b.n - 1) * b.variance) / freedom;
  if (!(pooled > 0)) return undefined;
  return ((a.mean - b.mean) / Math.sqrt(pooled)) * (1 - 3 / (4 * freedom - 1));
}
