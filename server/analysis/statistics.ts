import jStat from "jstat";
import { mean, sampleVariance, sum } from "simple-statistics";

export interface Interval {
  mean: number;
  low: number;
  high: number;
}

/** With fewer groups than this in an arm, an interval would mislead more than it tells. */
export const fewestGroups = 5;

function interval(estimate: number, variance: number, freedom: number): Interval {
  const margin = variance > 0 ? jStat.studentt.inv(0.975, freedom) * Math.sqrt(variance) : 0;
  return { mean: estimate, low: estimate - margin, high: estimate + margin };
}

/** The 95% t interval for a mean, such as that of each group's own difference. */
export function meanInterval(values: number[]): Interval {
  return interval(mean(values), sampleVariance(values) / values.length, values.length - 1);
}

/** Welch's 95% interval for the mean of `a` less the mean of `b`. */
export function welchInterval(a: number[], b: number[]): Interval {
  const [ofA, ofB] = [sampleVariance(a) / a.length, sampleVariance(b) / b.length];
  const freedom = (ofA + ofB) ** 2 / (ofA ** 2 / (a.length - 1) + ofB ** 2 / (b.length - 1));
  return interval(mean(a) - mean(b), ofA + ofB, freedom);
}

const z = 1.959963984540054;

/** Wilson's 95% interval for a rate, from each group's percentage. It stays within 0 and 100. */
export function wilsonInterval(percentages: number[]): Interval {
  const [rate, n] = [mean(percentages) / 100, percentages.length];
  const centre = rate + z ** 2 / (2 * n);
  const margin = z * Math.sqrt((rate * (1 - rate)) / n + z ** 2 / (4 * n ** 2));
  const scale = 100 / (1 + z ** 2 / n);
  const [low, high] = [(centre - margin) * scale, (centre + margin) * scale];
  return { mean: 100 * rate, low: Math.max(0, low), high: Math.min(100, high) };
}

/** Newcombe's 95% interval for the rate of `a` less the rate of `b`. */
export function newcombeInterval(a: number[], b: number[]): Interval {
  const [ofA, ofB] = [wilsonInterval(a), wilsonInterval(b)];
  const gap = ofA.mean - ofB.mean;
  return {
    mean: gap,
    low: gap - Math.hypot(ofA.mean - ofA.low, ofB.high - ofB.mean),
    high: gap + Math.hypot(ofA.high - ofA.mean, ofB.mean - ofB.low),
  };
}

/** 0 when everyone posts alike. It nears 1 as one of many people posts everything. */
export function gini(counts: number[]): number | undefined {
  const total = sum(counts);
  if (total === 0 || counts.length < 2) return undefined;
  return (
    sum(counts.flatMap((a) => counts.map((b) => Math.abs(a - b)))) / (2 * counts.length * total)
  );
}

/** The mean of the values that are there. */
export function average(values: (number | undefined)[]): number | undefined {
  const known = values.filter((value) => value !== undefined);
  return known.length > 0 ? mean(known) : undefined;
}
