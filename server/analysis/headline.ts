import { type Estimate, estimateText, excludesZero, intervalText } from "@/core/contract/results";
import type { StudyOutcome } from "@/core/study/analysis/outcomes";

const mostContrastsInWords = 3;

function ofOneCondition(outcome: StudyOutcome, arm: Estimate): string {
  const [value, interval] = [estimateText(arm, outcome), intervalText(arm, outcome)];
  if (!value) return `no figure yet. ${arm.missing}`;
  const groups = `${value} in ${arm.n} ${arm.n === 1 ? "group" : "groups"}`;
  return interval ? `${groups} (95% interval ${interval})` : groups;
}

/** The same difference, turned so that it reads from the higher condition. */
function fromHigher(row: Estimate): Estimate {
  const { condition, against = "", estimate = 0, low, high } = row;
  if (estimate >= 0) return row;
  const turned = { low: high && -high, high: low && -low, estimate: -estimate };
  return { ...row, ...turned, condition: against, against: condition };
}

/** `alone` is whether it is the only contrast, and so has room for its figures even if it shows nothing. */
function ofContrast(
  outcome: StudyOutcome,
  arms: Estimate[],
  given: Estimate,
  alone: boolean,
): string {
  const row = excludesZero(given) ? fromHigher(given) : given;
  const [a, b] = [row.condition, row.against].map((name) => `“${name}”`);
  if (row.estimate === undefined) return `${a} and ${b} cannot be compared yet`;
  const values = [row.condition, row.against]
    .map((name) => estimateText(arms.find((arm) => arm.condition === name) as Estimate, outcome))
    .join(" against ");
  const interval = intervalText(row, outcome);
  if (!interval) return `too little to compare ${a} with ${b} (${values})`;
  const figures = `${values}, a difference of ${estimateText(row, outcome)}, 95% interval ${interval}`;
  if (!excludesZero(row))
    return `no clear difference between ${a} and ${b} (${alone ? figures : values})`;
  const doubt = row.holdsAmongAll ? "" : ", though among several comparisons that could be chance";
  return `${a} ${outcome.good ? "did better" : "was higher"} than ${b} (${figures})${doubt}`;
}

/** The primary comparison in one sentence. `rows` are its estimates. */
export function headline(outcome: StudyOutcome | undefined, rows: Estimate[]): string {
  if (!outcome) return "This design has no outcome that all of its conditions share.";
  const arms = rows.filter(({ against }) => !against);
  const contrasts = rows.filter(({ against }) => against);
  const say = (clauses: string[]): string => `${outcome.title}: ${clauses.join("; ")}.`;
  if (contrasts.length === 0) return say(arms.map((arm) => ofOneCondition(outcome, arm)));
  const waiting = arms.find(
    ({ estimate, missing }) => estimate === undefined && missing !== "No data",
  );
  if (waiting) return say(["there is no figure until the ballots below have been checked"]);
  const worded =
    contrasts.length > mostContrastsInWords ? contrasts.filter(excludesZero) : contrasts;
  const others = contrasts.length - worded.length;
  return say([
    ...worded
      .toSorted((a, b) => Number(excludesZero(b)) - Number(excludesZero(a)))
      .map((row) => ofContrast(outcome, arms, row, contrasts.length === 1)),
    ...(others > 0
      ? [`${others} of the ${contrasts.length} contrasts show no clear difference`]
      : []),
  ]);
}

/** Whether the exclusions, which turn `before` into `after`, change what the headline says. */
export function afterExclusions(
  outcome: StudyOutcome | undefined,
  before: Estimate[],
  after: Estimate[],
): string {
  const verdicts = (rows: Estimate[]): string =>
    rows
      .filter(({ against }) => against)
      .map((row) =>
        excludesZero(row)
          ? `${Math.sign(row.estimate ?? 0)} ${row.holdsAmongAll}`
          : Boolean(row.missing),
      )
      .join();
  return verdicts(before) && verdicts(before) === verdicts(after)
    ? "The conclusion is the same after the exclusions."
    : `After the exclusions, it reads: ${headline(outcome, after)}`;
}
