import { askedPage } from "@/core/study/asked";
import type { AskedQuestion } from "@/core/study/pages";
import type { PageStep, Plan } from "@/core/study/plan";
import type { AnswerValue } from "@/server/analysis/responses";
import type { Scope } from "@/server/analysis/scope";
import { questionColumn, roundColumns } from "./answer-columns";
import { type AnyTable, type Column, type Publish, table } from "./table";

/** A page's questions in every form that any cell gets them in. */
function everyForm(plan: Plan, step: PageStep): AskedQuestion[] {
  const byTask = new Map(
    plan.cells.map((cell, number) => {
      const { options, answer } = cell[(step.round ?? 0) - 1]?.task ?? {};
      return [JSON.stringify([options, answer]), number];
    }),
  );
  return [...byTask.values()].flatMap((cell) => askedPage(plan, step, cell).questions);
}

export function responseTables(
  { study, round: only, groups }: Scope,
  publish: Publish,
): AnyTable<AnswerValue[]>[] {
  const value = ({ value: given, question, discussionId }: AnswerValue): string | number =>
    typeof given === "string"
      ? publish(given, question.type === "text" ? "answer" : "design", discussionId)
      : given;
  const long = table(
    "survey_responses",
    "One row a value given, ballots included.",
    [],
    (answers: AnswerValue[]) => answers,
    [
      ["participant_id", "string", "Who gave it", (it) => it.participant.id],
      ...roundColumns,
      ["page", "design", "The page's title", (it) => it.page],
      questionColumn,
      [
        "item",
        "design",
        "The row of a matrix, or the choice that was ticked or ranked",
        (it) => it.item,
      ],
      [
        "value",
        "string",
        "The answer. A rank from 1 for a ranking, and 1 or 0 for a multiple choice",
        value,
      ],
      ["score", "integer", "Its place on a scale, from 1 at the low end", (it) => it.score],
      [
        "complete",
        "boolean",
        "False if the page was left unfinished or was not passed",
        (it) => it.complete,
      ],
    ],
  );

  const keyOf = (name: string, round?: number, item?: string): string =>
    JSON.stringify([name, round, item]);
  const columns = new Map<string, Column<Map<string, AnswerValue>>>();
  for (const step of study?.plan.steps ?? []) {
    if (step.kind !== "page" || (only && step.round && step.round !== only)) continue;
    const forms = everyForm(study?.plan as Plan, step);
    for (const { name, type, title, rows } of forms) {
      // Where tasks differ, their options are numbered one task after another.
      const choices = [
        ...new Set(forms.flatMap((form) => (form.name === name ? form.choices : []))),
      ];
      const items =
        type === "matrix"
          ? rows
          : type === "multiple" || type === "ranking"
            ? choices
            : [undefined];
      for (const [index, item] of items.entries()) {
        const key = keyOf(name, step.round, item);
        const column = `${name}${item ? `.${index + 1}` : ""}${step.round ? `.r${step.round}` : ""}`;
        const kind =
          type === "number"
            ? "number"
            : type === "multiple" || type === "ranking"
              ? "integer"
              : "string";
        const of = (own: Map<string, AnswerValue>): string | number | undefined =>
          [own.get(key)].map((given) => given && value(given))[0];
        const wording = publish(item ? `${title} (${item})` : title, "design");
        const offered =
          kind === "string" && type !== "text"
            ? choices.map((each) => publish(each, "design"))
            : [];
        const about =
          offered.length > 0 ? `${wording} [Choices, in order: ${offered.join("; ")}]` : wording;
        columns.set(column, [column, kind, about, of]);
      }
    }
  }
  const person = (answers: AnswerValue[]): Map<string, AnswerValue>[] =>
    answers.length > 0
      ? [new Map(answers.map((it) => [keyOf(it.question.name, it.round, it.item), it]))]
      : [];
  const whose = (own: Map<string, AnswerValue>): AnswerValue["participant"] | undefined =>
    own.values().next().value?.participant;
  const cells = new Map(groups.map(({ id, cell }) => [id, study?.plan.cells[cell] ?? []]));
  const conditionsOf = (own: Map<string, AnswerValue>): string =>
    [...new Set(cells.get(whose(own)?.groupId ?? "")?.map(({ condition }) => condition.name))]
      .map((name) => publish(name, "design"))
      .join(" | ");
  const ofGroup: Column<Map<string, AnswerValue>>[] = [
    [
      "group_id",
      "string",
      "Their group, if they reached one. In a class, their last",
      (own) => whose(own)?.groupId,
    ],
    [
      "group_conditions",
      "string",
      "That group's condition, or its conditions in order, separated by |",
      conditionsOf,
    ],
  ];
  const wide = table(
    "survey_responses_wide",
    "The same answers, one row a person. A column is named question.item.round.",
    ["participant_id"],
    person,
    [
      ["participant_id", "string", "Who gave them", (own) => whose(own)?.id],
      // A question may have one of these names, and then keeps it.
      ...ofGroup.filter(([name]) => !columns.has(name)),
      ...columns.values(),
    ],
  );
  return [long, wide];
}
