import type { AnswerValue } from "@/server/analysis/responses";
import type { Column } from "./table";

/** By id, why a person or a group does not count. */
export type Exclusions = ReadonlyMap<string, string>;

export const roundColumns: Column<AnswerValue>[] = [
  ["round", "integer", "The round that it is about", (it) => it.round],
  ["discussion_id", "string", "That round's discussion", (it) => it.discussionId],
  [
    "condition",
    "design",
    "That round's condition or, between groups, the group's",
    (it) => it.condition,
  ],
];

export const questionColumn: Column<AnswerValue> = [
  "question",
  "string",
  "The question's name in design.json",
  (it) => it.question.name,
];
