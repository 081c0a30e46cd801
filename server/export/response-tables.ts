import { withoutQuotes } from "@/core/study/analysis/outcomes";
import { scalesOf } from "@/core/study/analysis/scales";
import { askedPage } from "@/core/study/asked";
import type { AskedQuestion } from "@/core/study/pages";
import type { PageStep, Plan } from "@/core/study/plan";
import type { AnswerValue } from "@/server/analysis/responses";
import type { Scope } from "@/server/analysis/scope";
import { scaleScores } from "@/server/analysis/scores";
import { excludedColumn } from "./analysis-tables";
import { type Exclusions, questionColumn, roundColumns } from "./answer-columns";
import { type AnyTable, type Column, type Publish, table } from "./table";

/** One person's finished answers, and their scores on scales, each under its `keyOf`. */
interface WideRow {
  participant: AnswerValue["participant"];
  answers: Map<string, AnswerValue>;
  scales: Map<string, number>;
}

const keyOf = (name: string, round?: number, item?: string): string =>
  JSON.stringify([name, round, item]);

/** These mean one thing throughout a dataset, so a question of such a name gets another column. */
const reservedNames = [
  "participant_id",
  "group_id",
  "discussion_id",
  "group_conditions",
  "excluded",
  "simulated",
];

function publishedValue(publish: Publish, answer: AnswerValue): string | number {
  const { value, question, discussionId, masked } = answer;
  if (typeof value === "string")
    return publish(value, question.type === "text" ? "answer" : "design", discussionId);
  // Every number is published, so that the review lists it.
  const published = question.type === "number" && publish(String(value), "figure", discussionId);
  return masked && published ? published : value;
}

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

function questionColumns(plan: Plan, step: PageStep, publish: Publish): Column<WideRow>[] {
  const forms = everyForm(plan, step);
  const round = step.round ? `.r${step.round}` : "";
  return forms.flatMap(({ name, type, title, rows, scale }) => {
    // Where tasks differ, their options are numbered one task after another.
    const choices = [...new Set(forms.flatMap((form) => (form.name === name ? form.choices : [])))];
    const byChoice = type === "multiple" || type === "ranking";
    const items = type === "matrix" ? rows : byChoice ? choices : [undefined];
    const kind = type === "number" ? "number" : byChoice ? "integer" : "string";
    const listed =
      kind === "string" && type !== "text" ? choices.map((each) => publish(each, "design")) : [];
    const columns = items.map((item, index): Column<WideRow> => {
      const column = `${name}${item ? `.${index + 1}` : ""}${round}`;
      const key = keyOf(name, step.round, item);
      const wording = `${publish(withoutQuotes(title), "design")}${item ? ` (${publish(item, "design")})` : ""}`;
      return [
        reservedNames.includes(column) ? `${column}.answer` : column,
        kind,
        listed.length > 0 ? `${wording} [Choices, in order: ${listed.join("; ")}]` : wording,
        ({ answers }) => {
          const given = answers.get(key);
          return given && !given.masked ? publishedValue(publish, given) : undefined;
        },
      ];
    });
    if (!scale) return columns;
    const about = "The mean of the scale's items, with the reversed ones turned round";
    const score: Column<WideRow> = [
      `scale.${scale}${round}`,
      "number",
      about,
      ({ scales }) => scales.get(keyOf(scale, step.round)),
    ];
    return [...columns, score];
  });
}

function wideTable(
  { study, round: only, groups }: Scope,
  publish: Publish,
  excluded: Exclusions,
): AnyTable<AnswerValue[]> {
  const asked = (study?.plan.steps ?? []).flatMap((step) =>
    study && step.kind === "page" && (!only || !step.round || step.round === only)
      ? questionColumns(study.plan, step, publish)
      : [],
  );
  const scales = study ? scalesOf(study.design) : [];
  const person = (all: AnswerValue[]): WideRow[] => {
    const finished = all.filter(({ complete }) => complete);
    const scores = scaleScores(scales, finished);
    return finished.slice(0, 1).map(({ participant }) => ({
      participant,
      answers: new Map(finished.map((it) => [keyOf(it.question.name, it.round, it.item), it])),
      scales: new Map(scores.map((it) => [keyOf(it.scale.name, it.given.round), it.score])),
    }));
  };
  const cells = new Map(groups.map(({ id, cell }) => [id, study?.plan.cells[cell] ?? []]));
  const conditionsOf = ({ participant }: WideRow): string =>
    [...new Set(cells.get(participant.groupId ?? "")?.map(({ condition }) => condition.name))]
      .map((name) => publish(name, "design"))
      .join(" | ");
  return table(
    "survey_responses_wide",
    "The answers on finished pages, one row a person. A column is named question.item.round.",
    ["participant_id"],
    person,
    [
      ["participant_id", "string", "Who gave them", (it) => it.participant.id],
      [
        "group_id",
        "string",
        "Their group, if they reached one. In a class, their last",
        (it) => it.participant.groupId,
      ],
      [
        "group_conditions",
        "string",
        "That group's condition, or its conditions in order, separated by |",
        conditionsOf,
      ],
      // Pages for different conditions may each have the same question.
      ...new Map(asked.map((column) => [column[0], column])).values(),
      excludedColumn((it) => excluded.get(it.participant.id)),
    ],
  );
}

export function responseTables(
  scope: Scope,
  publish: Publish,
  excluded: Exclusions,
): AnyTable<AnswerValue[]>[] {
  const long = table(
    "survey_responses",
    "One row a value given, ballots included. Results counts those that are complete and not excluded.",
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
        (it) => publishedValue(publish, it),
      ],
      ["score", "integer", "Its place on a scale, from 1 at the low end", (it) => it.score],
      [
        "complete",
        "boolean",
        "False if the page was left unfinished or was not passed, or was about a text that the model failed to write",
        (it) => it.complete,
      ],
      ["group_id", "string", "Their group at the time", (it) => it.groupId],
      excludedColumn((it) => excluded.get(it.participant.id)),
      [
        "question_position",
        "integer",
        "If the page's questions were shuffled, this one's place among them all, from 1",
        (it) => it.position,
      ],
      [
        "shown_order",
        "string",
        "If its rows or choices were shuffled, their numbers in design.json in the order shown, separated by |",
        (it) => it.shownOrder?.join("|"),
      ],
    ],
  );
  return [long, wideTable(scope, publish, excluded)];
}
