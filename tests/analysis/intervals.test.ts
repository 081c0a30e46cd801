import fc from "fast-check";
import { expect, test } from "vitest";
import { ticksFor } from "@/components/charts/drawing";
import { analysisPlanOf } from "@/core/study/analysis/analysis-plan";
import { Estimator } from "@/server/analysis/estimates";
import {
  intervalOfDifference,
  intervalOfOne,
  pairingOf,
  summarise,
} from "@/server/analysis/intervals";
import { describePower, sampleSizeFor } from "@/server/analysis/planning/power";
import { agreementAmong, cronbachsAlpha, evenness, gini } from "@/server/analysis/statistics";
import { seeded } from "@/server/platform/random";
import { parseDesign } from "@/server/studies/read-design";
import { presetDesign } from "../support/study";

const close = (low, high, digits = 6) => ({
  low: expect.closeTo(low, digits),
  high: expect.closeTo(high, digits),
});
const rate = (yes, n) => summarise(Array.from({ length: n }, (_, index) => Number(index < yes)));

test("intervals agree with R's t.test and prop.test", () => {
  const a = [5.3, 4.7, 6, 3.3, 5.7, 4, 6.3];
  const b = [4, 4.3, 5, 3.7, 4.3, 2.7, 6];
  const pairs = pairingOf(
    "mean",
    a.map((value, index) => [value, b[index]]),
  );
  // t.test(a, b, paired = TRUE)
  expect(intervalOfDifference("mean", summarise(a), summarise(b), pairs)).toEqual(
    close(0.132484706, 1.381801008),
  );
  // t.test(a, b[1:5])
  expect(intervalOfDifference("mean", summarise(a), summarise(b.slice(0, 5)))).toEqual(
    close(-0.280638109, 1.846352395),
  );
  // prop.test(0, 9, correct = FALSE), and the same for 3
  expect(intervalOfOne("rate", rate(0, 9))).toEqual(close(0, 0.299145));
  expect(intervalOfOne("rate", rate(3, 9))).toEqual(close(0.1205838, 0.6457979));
  expect(intervalOfDifference("rate", rate(56, 70), rate(48, 80))).toEqual(
    close(0.0524, 0.3339, 4),
  );
});

test("groups that did the same in both rounds do not make a difference of rates certain", () => {
  const same = [0, 1].flatMap((value) => Array(5).fill([value, value]));
  const { low, high } = intervalOfDifference(
    "rate",
    rate(5, 10),
    rate(5, 10),
    pairingOf("rate", same),
  );
  expect(high - low).toBeGreaterThan(0.3);
});

test("evenness runs from 0 to 1 in a group of any size, and gini keeps its own range", () => {
  for (const size of [2, 3, 5, 12]) {
    expect(evenness([9, ...Array(size - 1).fill(0)])).toBeCloseTo(0, 12);
    expect(evenness(Array(size).fill(4))).toBe(1);
  }
  expect([gini([4, 4, 4]), gini([9, 0, 0]), gini([0, 0])]).toEqual([0, 2 / 3, undefined]);
});

test("alpha for a scale, and for raters", () => {
  // The items' variances are 5/3 and 2/3, and that of their sum is 13/3.
  expect(
    cronbachsAlpha([
      [1, 2],
      [2, 3],
      [3, 3],
      [4, 4],
    ]),
  ).toBeCloseTo(2 * (1 - 7 / 13));
  // Of 9 labels, 4 are a. Observed disagreement is 4/9, and expected 40/72.
  const units = [
    ["a", "a"],
    ["b", "b"],
    ["a", "b"],
    ["a", "b", "b"],
  ];
  expect(agreementAmong(units)).toEqual({
    agreement: expect.closeTo(5 / 9),
    alpha: expect.closeTo(0.2),
  });
  expect(agreementAmong([["a", "a"]])).toEqual({ agreement: 1, alpha: undefined });
});

test("an axis has only round ticks, which take in every value", () => {
  const value = fc.integer({ min: -1e6, max: 1e6 }).map((whole) => whole / 977);
  fc.assert(
    fc.property(fc.array(value, { minLength: 1 }), (values) => {
      const ticks = ticksFor([0, ...values]);
      expect(ticks[0]).toBeLessThanOrEqual(Math.min(...values));
      expect(ticks.at(-1)).toBeGreaterThanOrEqual(Math.max(...values));
      for (const tick of ticks) expect(tick).toBe(Number(tick.toPrecision(2)));
    }),
    { seed: 1 },
  );
});

function designOf(preset, changes) {
  const parsed = parseDesign({ ...presetDesign(preset), ...changes });
  if (!parsed.ok) throw new Error(parsed.error);
  return parsed.value;
}

const arms = (...names) => names.map((name) => ({ name, facilitator: "none" }));

/** The primary rows of a study whose groups have these values, as [group, condition, value]. */
function primaryOf(plan, values) {
  const estimator = new Estimator({ plan, samples: ["assigned"] });
  for (const [groupId, condition, value] of values)
    estimator.add({ outcome: plan.primary.name, groupId, condition, value });
  return estimator.estimatesOf(plan.primary).filter(({ primary }) => primary);
}

test.each(["hidden-profile", "survival-ranking"])(
  "every interval of %s stays in its range",
  (preset) => {
    const plan = analysisPlanOf(designOf(preset, { conditions: arms("a", "b") }));
    const value =
      plan.primary.kind === "rate" ? fc.constantFrom(0, 1) : fc.constantFrom(0, 0.1, 0.95, 1);
    const given = fc.tuple(fc.nat(11).map(String), fc.constantFrom("a", "b"), value);
    fc.assert(
      fc.property(fc.array(given, { minLength: 20, maxLength: 60 }), (values) => {
        for (const { against, estimate, low = estimate, high = estimate } of primaryOf(
          plan,
          values,
        )) {
          const inOrder = [against ? -1 : 0, low, estimate, high, 1];
          expect(inOrder).toEqual(inOrder.toSorted((a, b) => a - b));
        }
      }),
      { seed: 1, numRuns: 200 },
    );
  },
);

test("preflight's figure for three arms of the default size", () => {
  const design = designOf("hidden-profile", { conditions: arms("a", "b", "c") });
  expect(describePower(sampleSizeFor(design, analysisPlanOf(design)))).toMatch(
    /^200 places give each condition 22 groups, and about 3[4-8]% power to find 33% against 57%\. For 80%, it needs 6\d\d places\.$/,
  );
});

const normal = (random) =>
  Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

test.each([
  ["reached_consensus", "between", 30],
  ["reached_consensus", "within", 0],
  ["people_posts", "between", 10],
  ["people_posts", "within", 0],
])(
  "the power for %s, %s groups, with %i in 100 dropping out, agrees with simulation",
  (outcome, conditions, dropoutPercent) => {
    const design = designOf("blank", {
      conditions: arms("a", "b"),
      assignment: { conditions },
      recruit: { places: 120 },
      analysis: { outcome, power: { dropoutPercent } },
    });
    const plan = analysisPlanOf(design);
    const { planned, needed } = sampleSizeFor(design, plan);
    const random = seeded(outcome, conditions);
    const isRate = plan.primary.kind === "rate";
    const study = (groups) =>
      ["a", "b"].flatMap((arm, treated) =>
        Array.from({ length: groups }, (_, group) => {
          const id = conditions === "within" ? `${group}` : `${arm}${group}`;
          const broke = [0, 1, 2].filter(() => random() < dropoutPercent / 100).length > 1;
          if (isRate) return [[id, arm, Number(!broke && random() < 0.33 + 0.24 * treated)]];
          return broke ? [] : [[id, arm, 10 + 0.5 * treated + normal(random)]];
        }).flat(),
      );
    for (const { groups, power } of [planned, needed]) {
      const runs = Array.from({ length: 1_500 }, () => primaryOf(plan, study(groups)).at(-1));
      const found = runs.filter(({ low, high }) => low > 0 || high < 0).length / runs.length;
      expect(Math.abs(found - power)).toBeLessThan(0.04);
    }
    expect(needed.power).toBeGreaterThanOrEqual(0.8);
  },
);
