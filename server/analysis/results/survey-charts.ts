import { byKey } from "@/core/basics/collections";
import { capitalised } from "@/core/basics/text";
import type { Chart, ChartSection } from "@/core/contract/charts";
import { rowTitle, withoutQuotes } from "@/core/study/analysis/outcomes";
import { stepsOf } from "@/core/study/analysis/scales";
import type { Design } from "@/core/study/design";
import { endings } from "@/core/study/endings";
import { cameTo } from "@/core/study/lifecycle/steps";
import { stepName, stepsInUse } from "@/core/study/plan";
import type { AnswerValue } from "@/server/analysis/responses";
import type { ParticipantRecord, Scope, StudyScope } from "@/server/analysis/scope";
import { average } from "@/server/analysis/statistics";
import type { Study } from "@/server/studies/study";
import { withCount } from "./figures";

const mostTexts = 100;

/** The answers given under one condition, at one time. */
interface Slice {
  label: string;
  /** A person counts each time that they were asked. */
  n: number;
  answers: AnswerValue[];
}

const isScale = ({ question }: AnswerValue): boolean =>
  question.type === "likert" || question.type === "matrix";

/** Each row of a matrix is a question of its own. */
const questionKey = (answer: AnswerValue): string =>
  JSON.stringify([
    answer.page,
    answer.question.name,
    isScale(answer) && answer.item,
    answer.question.ofTask && answer.question.choices,
  ]);

function questionTitle({ question, item = "", page, topic }: AnswerValue, design: Design): string {
  const title = withoutQuotes(question.title, design);
  if (question.ofTask && question.type !== "text") return `${title} (${page}: ${topic})`;
  return question.type === "matrix" ? rowTitle(question.name, item) : title;
}

/** Splits a question's answers by condition and, if it was asked in several rounds, by round. */
function slicer({ design, plan }: Study, { groups }: Scope): (given: AnswerValue[]) => Slice[] {
  // Between groups, what people said before they had a condition shows whether the arms began alike.
  const between = design.assignment.conditions === "between";
  const later = new Map(groups.map(({ id, cell }) => [id, plan.cells[cell]?.[0]?.condition.name]));
  const armOf = ({ condition, participant }: AnswerValue): string | undefined =>
    condition ?? (between ? later.get(participant.groupId ?? "") : undefined);
  const slice = (label: string, answers: AnswerValue[]): Slice => ({
    label,
    answers,
    n: new Set(answers.map(({ participant, round }) => `${participant.id} ${round}`)).size,
  });
  return (given) => {
    const arms = byKey(given, armOf);
    const repeated = plan.rounds > 1 && given[0]?.round !== undefined;
    return [...design.conditions.map(({ name }) => name), undefined].flatMap((name) => {
      const own = arms.get(name);
      if (!own) return [];
      if (!repeated) return slice(name ?? "Everyone", own);
      const rounds = [...byKey(own, ({ round }) => round ?? 0)]
        .sort(([a], [b]) => a - b)
        .map(([round, answers]) => slice(`${name}, round ${round}`, answers));
      return rounds.length > 1 ? [slice(`${name}, all rounds`, own), ...rounds] : rounds;
    });
  };
}

function chartOf(design: Design, first: AnswerValue, slices: Slice[], showTexts: boolean): Chart {
  const { question } = first;
  const title = questionTitle(first, design);
  const rowsOf = (of: (answers: AnswerValue[]) => number[]) =>
    slices.map(({ label, n, answers }) => ({ label, n, values: of(answers) }));
  if (isScale(first)) {
    const series = stepsOf(question);
    const rows = rowsOf((answers) =>
      series.map((_, index) => answers.filter(({ score }) => score === index + 1).length),
    );
    return { kind: "diverging", title, series, rows };
  }
  if (question.type === "number") {
    const rows = rowsOf((answers) => {
      const sorted = answers.map(({ value }) => Number(value)).sort((a, b) => a - b);
      return [sorted[0], average(sorted), sorted.at(-1)] as number[];
    });
    return { kind: "grouped", title, series: ["Least", "Mean", "Most"], rows, digits: 1 };
  }
  if (question.type === "text") {
    const rows = slices.map(({ label, n, answers }) => ({
      label,
      n,
      texts: showTexts ? answers.slice(0, mostTexts).map(({ value }) => String(value)) : [],
    }));
    return { kind: "texts", title, rows };
  }
  const ranked = question.type === "ranking";
  const figure = (answers: AnswerValue[], choice: string): number | undefined =>
    average(
      question.type === "single"
        ? answers.map(({ value }) => 100 * Number(value === choice))
        : answers
            .filter(({ item }) => item === choice)
            .map(({ value }) => Number(value) * (ranked ? 1 : 100)),
    );
  return {
    kind: "grouped",
    title,
    about: ranked ? "Mean rank. 1 is first." : "% who chose each.",
    digits: ranked ? 2 : 0,
    series: slices.map(({ label, n }) => withCount(label, n)),
    rows: question.choices.map((label) => ({
      label,
      values: slices.map(({ answers }) => figure(answers, label) ?? null),
    })),
  };
}

export function surveySections(
  study: Study,
  scope: Scope,
  answers: AnswerValue[],
  showTexts: boolean,
): ChartSection[] {
  const shown = answers.filter((answer) =>
    isScale(answer)
      ? answer.score !== undefined
      : !answer.question.correct && !answer.masked && String(answer.value).trim() !== "",
  );
  const slicesOf = slicer(study, scope);
  const early = new Set(
    study.design.beforeLobby.flatMap(({ questions }) => questions.map(({ name }) => name)),
  );
  const charts = (wanted: boolean): Chart[] =>
    [...byKey(shown, questionKey).values()].flatMap((given) => {
      const first = given[0] as AnswerValue;
      return early.has(first.question.name) === wanted
        ? chartOf(study.design, first, slicesOf(given), showTexts)
        : [];
    });
  return [
    {
      title: "Survey answers",
      about:
        "Finished pages, after any exclusions. n counts answers, so a mean here is over people, and not over groups. A scale's bars are centred on its middle.",
      charts: charts(false),
    },
    {
      title: "Participants",
      about: "Those whose group began, after any exclusions.",
      charts: charts(true),
    },
  ];
}

export function stepsSection({ study: { plan }, participants, groups }: StudyScope): ChartSection {
  const groupOf = new Map(groups.map((group) => [group.id, group]));
  const count = (test: (person: ParticipantRecord) => boolean): number[] => [
    participants.filter(test).length,
  ];
  const reached = [...stepsInUse(plan), [plan.steps.length, undefined] as const].map(
    ([index, step], place) => ({
      label: `${place + 1}. ${stepName(step)}`,
      values: count((person) => cameTo(plan, index, person, groupOf.get(person.groupId ?? ""))),
    }),
  );
  const ended = ["active", ...endings].map((ending) => ({
    label: capitalised(ending.replace("-", " ")),
    values: count(({ status }) => status === ending),
  }));
  return {
    title: "From arrival to completion",
    charts: [
      {
        kind: "grouped",
        title: "People who got as far as each step",
        series: ["People"],
        rows: reached,
      },
      {
        kind: "grouped",
        title: "How it ended for them",
        series: ["People"],
        rows: ended.filter(({ values }) => values[0]),
      },
    ],
  };
}
