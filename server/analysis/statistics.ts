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

/** The 95% t interval for the mean of each group's own difference. */
export function pairedInterval(differences: number[]): Interval {
  return interval(
    mean(differences),
    sampleVariance(differences) / differences.length,
    differences.length - 1,
  );
}

/** Welch's 95% interval for the mean of `a` less the mean of `b`. */
export function welchInterval(a: number[], b: number[]): Interval {
  const [ofA, ofB] = [sampleVariance(a) / a.length, sampleVariance(b) / b.length];
  const freedom = (ofA + ofB) ** 2 / (ofA ** 2 / (a.length - 1) + ofB ** 2 / (b.length - 1));
  return interval(mean(a) - mean(b), ofA + ofB, freedom);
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
