import { questionsIn } from "@/core/study/analysis/scales";
import { tasksIn } from "@/core/study/cells";
import type { Design } from "@/core/study/design";
import type { AnswerValue } from "@/server/analysis/responses";
import { changeOf } from "@/server/analysis/scores";
import { excludedColumn } from "./analysis-tables";
import { type Exclusions, questionColumn, roundColumns } from "./answer-columns";
import { type AnyTable, type Column, table } from "./table";

const about: Column<AnswerValue>[] = [
  ["participant_id", "string", "Who answered", (it) => it.participant.id],
  ["group_id", "string", "Their group", (it) => it.groupId],
  ...roundColumns,
  questionColumn,
];

const scores = table(
  "scores",
  "One row a finished answer to a question with an answer key. A group's own score is in discussions.",
  [],
  (answers: AnswerValue[]) => answers.filter(({ whole, complete }) => complete && whole?.scored),
  [
    ...about,
    [
      "score",
      "number",
      "1 if it matches the key and 0 if not. For a ranking, 1 less its rank distance as a share of the greatest possible",
      (it) => it.whole?.scored?.score,
    ],
    [
      "rank_distance",
      "integer",
      "For a ranking, by how many places its items are off the key, in all",
      (it) => it.whole?.scored?.distance,
    ],
  ],
);

const changes = table(
  "changes",
  "One row a person who answered a question twice. A value is a score where there is a key, and otherwise a place on a scale or a number.",
  [],
  (answers: AnswerValue[]) =>
    answers.flatMap((answer) => {
      const change = changeOf(answer);
      return change ? { ...answer, ...change } : [];
    }),
  [
    ...about,
    ["paired_with", "string", "The earlier question's name", (it) => it.from],
    ["before", "number", "The earlier value", (it) => it.before],
    ["after", "number", "The later value", (it) => it.after],
    [
      "change",
      "number",
      "The later less the earlier. For a score, this is the gain",
      (it) => it.after - it.before,
    ],
  ],
);

/** Each is there only where the design can fill it. */
export function scoreTables(
  design: Design | undefined,
  excluded: Exclusions,
): AnyTable<AnswerValue[]>[] {
  if (!design) return [];
  const questions = questionsIn(design).map(({ question }) => question);
  const taskHasKey = design.conditions.some((each) =>
    tasksIn(design, each).some(({ key }) => key.length > 0),
  );
  const ofTask = questions.filter(({ type }) => type === "task").length;
  const tables = [
    ...(taskHasKey || questions.some(({ key }) => key.length > 0) ? [scores] : []),
    ...((taskHasKey && ofTask > 1) || questions.some(({ pairedWith }) => pairedWith)
      ? [changes]
      : []),
  ];
  const flag = excludedColumn<AnswerValue>((it) => excluded.get(it.participant.id));
  return tables.map((each) => ({ ...each, columns: [...each.columns, flag] }));
}
