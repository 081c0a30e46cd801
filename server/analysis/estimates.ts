import { mean } from "simple-statistics";
import { byKey } from "@/core/basics/collections";
import type { Estimate, IntervalChart } from "@/core/contract/charts";
import type { Design } from "@/core/study/design";
import {
  fewestGroups,
  type Interval,
  meanInterval,
  newcombeInterval,
  welchInterval,
  wilsonInterval,
} from "./statistics";

/** Something that was measured, once or more, in each group. */
export interface Measured {
  title: string;
  about?: string;
  digits: number;
  /** Its values are percentages of discussions. */
  isRate?: boolean;
  range?: [number, number];
  values: { groupId: string; condition: string; value: number }[];
  /** By condition, why it can have no figure yet. */
  waiting?: Map<string, string>;
}

/** The group is the unit, so its rounds and its members are averaged first. */
function groupMeans({ values }: Measured, name: string): Map<string, number> {
  const own = values.filter(({ condition }) => condition === name);
  return new Map(
    [...byKey(own, ({ groupId }) => groupId)].map(([id, all]) => [
      id,
      mean(all.map(({ value }) => value)),
    ]),
  );
}

type Found = Omit<Estimate, "label" | "groups">;

function estimate(samples: number[][], centre: () => number, interval: () => Interval): Found {
  const fewest = Math.min(...samples.map(({ length }) => length));
  if (fewest === 0) return { missing: "No data" };
  if (fewest < fewestGroups)
    return { mean: centre(), missing: `An interval needs ${fewestGroups} groups` };
  const { low, high } = interval();
  return high - low > 1e-9
    ? { mean: centre(), interval: [low, high] }
    : { mean: centre(), missing: "The same in every group, so no interval" };
}

function ofOne(values: number[], isRate?: boolean): Found {
  return estimate(
    [values],
    () => mean(values),
    () => (isRate ? wilsonInterval : meanInterval)(values),
  );
}

function difference(measured: Measured, a: string, b: string, paired: boolean): Estimate {
  const [inA, inB] = [groupMeans(measured, a), groupMeans(measured, b)];
  const gaps = [...inA].flatMap(([id, value]) =>
    inB.has(id) ? value - (inB.get(id) as number) : [],
  );
  const row = {
    label: `${a} − ${b}`,
    groups: paired ? `${gaps.length} paired` : `${inA.size} and ${inB.size}`,
  };
  if (measured.waiting?.has(a) || measured.waiting?.has(b))
    return { ...row, missing: "Waits for both conditions" };
  if (paired) return { ...row, ...ofOne(gaps) };
  const [ofA, ofB] = [[...inA.values()], [...inB.values()]];
  const interval = (): Interval => (measured.isRate ? newcombeInterval : welchInterval)(ofA, ofB);
  return { ...row, ...estimate([ofA, ofB], () => mean(ofA) - mean(ofB), interval) };
}

const isKnown = ({ values, waiting }: Measured): boolean =>
  values.length > 0 || Boolean(waiting?.size);

/** Each condition's mean. */
export function meansChart({ conditions }: Design, measured: Measured): IntervalChart[] {
  const { title, about, digits, isRate, waiting, range } = measured;
  const rows = conditions.map(({ name }): Estimate => {
    const values = [...groupMeans(measured, name).values()];
    const missing = waiting?.get(name);
    return {
      label: name,
      groups: String(values.length),
      ...(missing ? { missing } : ofOne(values, isRate)),
    };
  });
  return isKnown(measured) ? [{ kind: "intervals", title, about, digits, rows, range }] : [];
}

/** The difference between each two conditions. */
export function differencesChart(design: Design, measured: Measured): IntervalChart[] {
  const names = design.conditions.map(({ name }) => name);
  const paired = design.assignment.conditions === "within";
  const rows = names.flatMap((a, index) =>
    names.slice(0, index).map((b) => difference(measured, a, b, paired)),
  );
  const title = `Difference: ${measured.title.replace("(%)", "(points)")}`;
  return rows.length > 0 && isKnown(measured)
    ? [
        {
          kind: "intervals",
          title,
          about: measured.about,
          digits: measured.digits,
          rows,
          isDifference: true,
          range: measured.range && [-measured.range[1], measured.range[1]],
        },
      ]
    : [];
}
