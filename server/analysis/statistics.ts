import { mean, sampleVariance, sum } from "simple-statistics";
import { byKey } from "@/core/basics/collections";

/** 0 when everyone posts alike. It nears 1 as one of many people posts everything. */
export function gini(counts: number[]): number | undefined {
  const total = sum(counts);
  if (total === 0 || counts.length < 2) return undefined;
  return (
    sum(counts.flatMap((a) => counts.map((b) => Math.abs(a - b)))) / (2 * counts.length * total)
  );
}

/** 1 when everyone posts alike and 0 when one person posts everything, in a group of any size. */
export function evenness(counts: number[]): number | undefined {
  const inequality = gini(counts);
  if (inequality === undefined) return undefined;
  return Math.max(0, 1 - (inequality * counts.length) / (counts.length - 1));
}

/** The mean of the values that are there. */
export function average(values: (number | undefined)[]): number | undefined {
  const known = values.filter((value) => value !== undefined);
  return known.length > 0 ? mean(known) : undefined;
}

/** Each row is one person's answers to every item of a scale. */
export function cronbachsAlpha(rows: number[][]): number | undefined {
  const [first = []] = rows;
  if (rows.length < 3 || first.length < 2) return undefined;
  const ofTotals = sampleVariance(rows.map((row) => sum(row)));
  const ofItems = first.map((_, item) => sampleVariance(rows.map((row) => row[item] as number)));
  if (ofTotals === 0) return undefined;
  return (first.length / (first.length - 1)) * (1 - sum(ofItems) / ofTotals);
}

/** The share of the pairs among these labels that differ. */
function disagreement(labels: string[]): number {
  const pairs = (count: number): number => count * (count - 1);
  const alike = [...byKey(labels, (label) => label).values()].map(({ length }) => pairs(length));
  return 1 - sum(alike) / pairs(labels.length);
}

/** Each unit is the two or more labels that raters gave one thing. `alpha` is Krippendorff's, for labels with no order. */
export function agreementAmong(units: string[][]): { agreement: number; alpha?: number } {
  const all = units.flat();
  const observed = sum(units.map((labels) => labels.length * disagreement(labels))) / all.length;
  const expected = disagreement(all);
  return { agreement: 1 - observed, alpha: expected > 0 ? 1 - observed / expected : undefined };
}
