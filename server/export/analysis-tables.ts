import { type Estimate, type ExclusionRow, exclusionReasons } from "@/core/contract/results";
import type { StudyOutcome } from "@/core/study/analysis/outcomes";
import type { Observation } from "@/server/analysis/observations";
import { type Column, table } from "./table";

/** The same column in every table whose rows the analysis can leave out. */
export function excludedColumn<Row>(of: (row: Row) => string | undefined): Column<Row> {
  const reasons = Object.keys(exclusionReasons).join(", ");
  return [
    "excluded",
    "string",
    `Empty if it counts in every figure. Otherwise why not: ${reasons}`,
    of,
  ];
}

export const observations = table(
  "observations",
  "One row a measurement of an outcome, for a discussion or for a person. The estimates are worked out from these.",
  [],
  (rows: Observation[]) => rows,
  [
    ["outcome", "string", "Its name, which estimates explains", (it) => it.outcome],
    ["group_id", "string", "The group, which is the unit of analysis", (it) => it.groupId],
    ["condition", "design", "The condition", (it) => it.condition],
    ["round", "integer", "The round", (it) => it.round],
    ["discussion_id", "string", "That round's discussion", (it) => it.discussionId],
    ["participant_id", "string", "Who answered, if it is a person's", (it) => it.participantId],
    ["value", "number", "Its value. Empty while ballots wait to be checked", (it) => it.value],
    excludedColumn((it) => it.excluded),
  ],
);

export type DescribedEstimate = Estimate & { described: StudyOutcome };

export const estimates = table(
  "estimates",
  "One row a condition's mean, or a difference between two, as Results gives it. analysis.R works them out again.",
  [],
  (rows: DescribedEstimate[]) => rows,
  [
    ["outcome", "string", "Its name in observations", (it) => it.outcome],
    [
      "primary",
      "boolean",
      "Whether it is part of the plan's primary comparison",
      (it) => it.primary,
    ],
    ["condition", "design", "The condition", (it) => it.condition],
    ["against", "design", "For a difference, the condition that is taken away", (it) => it.against],
    ["n", "integer", "The groups that it rests on", (it) => it.n],
    [
      "estimate",
      "number",
      "The mean of the groups' own means, or the difference. A rate runs from 0 to 1",
      (it) => it.estimate,
    ],
    ["low", "number", "The lower end of its 95% interval", (it) => it.low],
    ["high", "number", "The upper end", (it) => it.high],
    ["effect", "number", "Cohen's h between rates, or Hedges' g between means", (it) => it.effect],
    [
      "sample",
      "string",
      "assigned (every group that began), planned (after the plan's exclusions) or later (after all exclusions)",
      (it) => it.sample,
    ],
    ["observations", "integer", "The rows of observations behind it", (it) => it.observations],
    ["title", "design", "The outcome in words", (it) => it.described.title],
    [
      "kind",
      "string",
      "rate, if each observation is 0 or 1, or else mean",
      (it) => it.described.kind,
    ],
    ["min", "number", "The least that the outcome can be", (it) => it.described.min],
    ["max", "number", "The most that it can be", (it) => it.described.max],
    ["missing", "string", "Why it has no estimate, or no interval", (it) => it.missing],
  ],
);

export const exclusions = table(
  "exclusions",
  "One row a group or a person that the plan excludes, or that a researcher excluded after launch.",
  [],
  (rows: ExclusionRow[]) => rows,
  [
    ["group_id", "string", "The group, if it is one", (it) => it.groupId],
    ["participant_id", "string", "The person, if it is one", (it) => it.participantId],
    [
      "rule",
      "string",
      "failed-check, member-failed, lost-member, few-posts, or later",
      (it) => it.rule,
    ],
    ["reason", "design", "Why, in the researcher's words for a later one", (it) => it.reason],
    ["time_utc", "datetime", "When a later one was made", (it) => it.at],
    ["lifted_utc", "datetime", "When it was taken back, if it was", (it) => it.liftedAt],
  ],
);
