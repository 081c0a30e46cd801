import jStat from "jstat";
import { sum } from "simple-statistics";
import { limits } from "@/core/basics/limits";
import type { Power } from "@/core/contract/planning";
import { excludesZero } from "@/core/contract/results";
import type { AnalysisPlan } from "@/core/study/analysis/analysis-plan";
import type { Design } from "@/core/study/design";
import { membersNeeded, sizeRange } from "@/core/study/group-size";
import { pacingOf } from "@/core/study/lifecycle/pacing";
import { fewestGroups, intervalOfDifference, type Summary } from "@/server/analysis/intervals";

export const wantedPower = 0.8;

interface SampleSize {
  /** The effect in words, such as "33% against 57%". */
  effect: string;
  /** The share of groups that dropouts are expected to end. */
  broken: number;
  planned: Power;
  /** Absent if no study can have that many places. */
  needed?: Power;
}

/** The chance of each number of successes in `n` tries, from none up. */
function binomial(n: number, rate: number): number[] {
  return Array.from({ length: n + 1 }, (_, k) =>
    rate === 0 || rate === 1
      ? Number(k === n * rate)
      : Math.exp(jStat.combinationln(n, k) + k * Math.log(rate) + (n - k) * Math.log(1 - rate)),
  );
}

/** Adds up the chances of all the results for which Results' own interval would exclude zero. */
function powerForRates(n: number, control: number, treated: number): number {
  const likely = (rate: number): [Summary, chance: number][] =>
    binomial(n, rate).flatMap((chance, k) =>
      chance > 1e-7 ? [[{ n, observations: n, mean: k / n, variance: 0 }, chance]] : [],
    );
  const ofControl = likely(control);
  let power = 0;
  for (const [a, chanceOfA] of likely(treated))
    for (const [b, chanceOfB] of ofControl)
      if (excludesZero(intervalOfDifference("rate", a, b) ?? {})) power += chanceOfA * chanceOfB;
  return power;
}

function powerForMeans(n: number, effect: number, paired: boolean): number {
  const [freedom, shift] = [paired ? n - 1 : 2 * n - 2, effect * Math.sqrt(n / 2)];
  const critical = jStat.studentt.inv(0.975, freedom);
  // The library's series for this distribution does not reach far into its tail.
  if (shift > critical + 5) return 1;
  const below = (t: number): number => jStat.noncentralt.cdf(t, freedom, shift);
  return 1 - below(critical) + below(-critical);
}

/** The least number, up to `most`, that passes a test which larger numbers pass too. */
function least(passes: (n: number) => boolean, most: number): number | undefined {
  let [low, high] = [0, Math.min(fewestGroups, most)];
  for (; !passes(high); [low, high] = [high, Math.min(2 * high, most)])
    if (high === most) return undefined;
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    [low, high] = passes(middle) ? [low, middle] : [middle, high];
  }
  return high;
}

/**
 * The power of the design's places, and the places that it needs. Each group counts as one
 * measurement, and its rounds as unrelated, so more members or rounds that agree can only add to it.
 */
export function sampleSizeFor(design: Design, plan: AnalysisPlan): SampleSize | undefined {
  const { primary, contrasts, power: assumed } = plan;
  if (!primary || contrasts.length === 0 || !pacingOf(design).isExperiment) return undefined;
  const size = sizeRange(design.groupSize).min;
  const within = design.assignment.conditions === "within";
  const placesAGroup = size * (within ? 1 : design.conditions.length);
  const broken = sum(
    binomial(size, 1 - assumed.dropoutPercent / 100).slice(0, membersNeeded(design)),
  );
  const { controlPercent: control, effectPoints, effectSd } = assumed;
  const treated =
    control + effectPoints <= 100 ? control + effectPoints : Math.max(0, control - effectPoints);

  // A group that breaks up either scores 0, which waters the effect down, or is missing.
  const [diluted, kept] = primary.countsFailure ? [1 - broken, 1] : [1, 1 - broken];
  const powerOf = (groups: number): number => {
    const n = Math.round(groups * kept);
    if (n < fewestGroups) return 0;
    return primary.kind === "rate"
      ? powerForRates(n, (diluted * control) / 100, (diluted * treated) / 100)
      : powerForMeans(n, diluted * effectSd, within);
  };
  const at = (places: number): Power => {
    const groups = Math.floor(places / placesAGroup);
    return { places, groups, power: powerOf(groups) };
  };
  const most = Math.floor(limits.studyPlaces / placesAGroup);
  const enough = least((groups) => powerOf(groups) >= wantedPower, most);
  return {
    effect:
      primary.kind === "rate"
        ? `${control}% against ${treated}%`
        : `a difference of ${effectSd} standard deviations`,
    broken,
    planned: at(design.recruit.places),
    needed: enough ? at(enough * placesAGroup) : undefined,
  };
}

const inPercent = (share: number): string =>
  share > 0.995 ? "over 99%" : `about ${Math.round(100 * share)}%`;

export function describePower({ effect, planned, needed }: SampleSize): string {
  const { places, groups, power } = planned;
  const has = `${places} places give each condition ${groups} groups, and ${inPercent(power)} power to find ${effect}.`;
  if (power >= wantedPower) return has;
  const wanted = `${100 * wantedPower}%`;
  return needed
    ? `${has} For ${wanted}, it needs ${needed.places} places.`
    : `${has} ${wanted} would need more than ${limits.studyPlaces.toLocaleString("en")} places.`;
}
