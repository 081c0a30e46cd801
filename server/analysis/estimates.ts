import { clamp } from "@/core/basics/numbers";
import { type Estimate, excludesZero, type Sample } from "@/core/contract/results";
import { isSamePair } from "@/core/study/analysis/analysis-plan";
import type { StudyOutcome } from "@/core/study/analysis/outcomes";
import type { Contrast } from "@/core/study/analysis-schema";
import { type AnalysisSet, isIn } from "./analysis-set";
import {
  fewestGroups,
  type Interval,
  intervalOfDifference,
  intervalOfOne,
  pairingOf,
  type Summary,
  standardised,
  summarise,
} from "./intervals";
import type { Observation } from "./observations";

/** The observations of one outcome in one condition and sample, summed by group. */
interface Sums {
  byGroup: Map<string, { total: number; count: number }>;
  waiting: number;
}

/** The same, with each group's members and rounds averaged, since the group is the unit. */
interface Arm {
  values: Map<string, number>;
  observations: number;
  summary?: Summary;
  waiting: number;
}

type Found = Omit<Estimate, "outcome" | "sample" | "primary" | "condition" | "against">;

const tooFew = `An interval needs ${fewestGroups} groups`;

function within(interval: Interval | undefined, min = -Infinity, max = Infinity): Partial<Found> {
  if (!interval) return { missing: "The same in every group, so no interval" };
  return { low: clamp(interval.low, min, max), high: clamp(interval.high, min, max) };
}

function ofOne({ kind, min, max }: StudyOutcome, arm: Arm): Found {
  const { values, observations, summary, waiting } = arm;
  const counts = { n: values.size, observations };
  if (waiting) return { ...counts, missing: `Discussions with ballots still to check: ${waiting}` };
  if (!summary) return { ...counts, missing: "No data" };
  const found = { ...counts, estimate: summary.mean };
  if (summary.n < fewestGroups) return { ...found, missing: tooFew };
  return { ...found, ...within(intervalOfOne(kind, summary), min, max) };
}

/** `contrasts` is given for a planned contrast of the primary outcome: how many of those there are. */
function ofDifference(outcome: StudyOutcome, a: Arm, b: Arm, contrasts?: number): Found {
  const { kind, min = -Infinity, max = Infinity } = outcome;
  const pairs = [...a.values].flatMap(([id, value]): [number, number][] =>
    b.values.has(id) ? [[value, b.values.get(id) as number]] : [],
  );
  const counts = {
    n: a.values.size + b.values.size - pairs.length,
    observations: a.observations + b.observations,
  };
  if (a.waiting || b.waiting) return { ...counts, missing: "Waits for ballots to be checked" };
  if (!a.summary || !b.summary) return { ...counts, missing: "No data" };
  const [ofA, ofB] = [a.summary, b.summary];
  const found = { ...counts, estimate: ofA.mean - ofB.mean };
  if (Math.min(ofA.n, ofB.n) < fewestGroups) return { ...found, missing: tooFew };
  const pairing = pairingOf(kind, pairs);
  const at = (level: number): Interval | undefined =>
    intervalOfDifference(kind, ofA, ofB, pairing, level);
  return {
    ...found,
    ...within(at(0.95), min - max, max - min),
    effect: standardised(kind, ofA, ofB),
    holdsAmongAll: contrasts ? excludesZero(at(1 - 0.05 / contrasts) ?? {}) : undefined,
  };
}

/** The plan's contrasts, and then every other two conditions. */
function everyPair(planned: Contrast[], { conditions }: StudyOutcome): Contrast[] {
  const all = conditions.flatMap((condition, index) =>
    conditions.slice(0, index).map((against) => ({ condition, against })),
  );
  return [
    ...planned.filter((contrast) => all.some((pair) => isSamePair(pair, contrast))),
    ...all.filter((pair) => !planned.some((contrast) => isSamePair(pair, contrast))),
  ];
}

/** Sums observations as they are read, so that a large study need not be held in memory. */
export class Estimator {
  private readonly sums = new Map<string, Sums>();
  private readonly observed = new Set<string>();

  constructor(private readonly set: Pick<AnalysisSet, "plan" | "samples">) {}

  add({ outcome, condition, groupId, value, excluded }: Observation): void {
    this.observed.add(outcome);
    for (const sample of this.set.samples.filter((each) => isIn(each, excluded))) {
      const sums = this.sumsOf(outcome, sample, condition);
      const { total = 0, count = 0 } = sums.byGroup.get(groupId) ?? {};
      if (value === null) sums.waiting++;
      else sums.byGroup.set(groupId, { total: total + value, count: count + 1 });
    }
  }

  /** Each condition and each difference, in every sample. An exploratory outcome with no data has none. */
  estimatesOf(outcome: StudyOutcome): Estimate[] {
    const { plan, samples } = this.set;
    const isPrimary = outcome.name === plan.primary?.name;
    if (!isPrimary && !this.observed.has(outcome.name)) return [];
    return samples.flatMap((sample) => {
      const primary = isPrimary && sample === "assigned";
      const row = { outcome: outcome.name, sample, primary };
      const arms = new Map(outcome.conditions.map((it) => [it, this.armOf(outcome, sample, it)]));
      const differences = everyPair(plan.contrasts, outcome).map((pair): Estimate => {
        const planned = isPrimary && plan.contrasts.includes(pair);
        const [a, b] = [arms.get(pair.condition), arms.get(pair.against)] as [Arm, Arm];
        const found = ofDifference(outcome, a, b, planned ? plan.contrasts.length : undefined);
        return { ...row, ...pair, ...found, primary: primary && planned };
      });
      return [
        ...[...arms].map(([condition, arm]) => ({ ...row, condition, ...ofOne(outcome, arm) })),
        ...differences,
      ];
    });
  }

  private sumsOf(outcome: string, sample: Sample, condition: string): Sums {
    const key = `${outcome} ${sample} ${condition}`;
    const sums = this.sums.get(key) ?? { byGroup: new Map(), waiting: 0 };
    this.sums.set(key, sums);
    return sums;
  }

  private armOf({ name }: StudyOutcome, sample: Sample, condition: string): Arm {
    const { byGroup, waiting } = this.sumsOf(name, sample, condition);
    const values = new Map([...byGroup].map(([id, { total, count }]) => [id, total / count]));
    const observations = [...byGroup.values()].reduce((all, { count }) => all + count, 0);
    const summary = values.size > 0 ? summarise([...values.values()], observations) : undefined;
    return { values, observations, summary, waiting };
  }
}
