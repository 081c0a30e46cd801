import { byKey } from "@/core/basics/collections";
import type { BarChart, ChartSection } from "@/core/contract/charts";
import { endings } from "@/core/study/endings";
import { stepName } from "@/core/study/plan";
import type { Study } from "@/server/studies/study";
import { type AnswerValue, scale } from "./responses";
import type { ParticipantRecord } from "./scope";
import { average } from "./statistics";

/** The answers to each scale: a Likert question, or one row of a matrix. */
export function byScale(answers: AnswerValue[]): Map<string, AnswerValue[]> {
  const scored = answers.filter(({ score }) => score !== undefined);
  return byKey(scored, ({ question, item }) =>
    item ? `${question.name}: ${item}` : question.name,
  );
}

export function scaleTitle({ question, item }: AnswerValue): string {
  return item
    ? `${question.name.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase())}: ${item}`
    : question.title;
}

function likert({ design }: Study, answers: AnswerValue[]): BarChart {
  const first = answers[0] as AnswerValue;
  const series = scale(first.question);
  const arms = byKey(answers, ({ condition }) => condition ?? "Everyone");
  const rows = [...design.conditions.map(({ name }) => name), "Everyone"].flatMap((label) => {
    const given = arms.get(label);
    return given
      ? {
          label,
          values: series.map((_, index) => given.filter(({ score }) => score === index + 1).length),
        }
      : [];
  });
  return { kind: "diverging", title: scaleTitle(first), series, rows };
}

function distribution(answers: AnswerValue[]): BarChart {
  const { title, type, choices } = (answers[0] as AnswerValue).question;
  const chart = (series: string, rows: [string, number | undefined][], digits = 0): BarChart => ({
    ...{ kind: "grouped", title, series: [series], digits },
    rows: rows.map(([label, value]) => ({ label, values: [value ?? null] })),
  });
  const valuesOf = (choice: string): number[] =>
    answers.filter(({ item }) => item === choice).map(({ value }) => Number(value));
  if (type === "ranking")
    return chart(
      "Mean rank",
      choices.map((choice) => [choice, average(valuesOf(choice))]),
      2,
    );
  if (type === "multiple")
    return chart(
      "Answers",
      choices.map((choice) => [choice, valuesOf(choice).filter(Boolean).length]),
    );
  if (type === "single")
    return chart(
      "Answers",
      choices.map((choice) => [choice, answers.filter(({ value }) => value === choice).length]),
    );
  const sorted = answers.map(({ value }) => Number(value)).sort((a, b) => a - b);
  return chart(
    "Value",
    [
      ["Least", sorted[0]],
      ["Mean", average(sorted)],
      ["Most", sorted.at(-1)],
    ],
    1,
  );
}

export function surveySections(study: Study, answers: AnswerValue[]): ChartSection[] {
  const plain = answers.filter(
    ({ question: { type, name, correct } }) =>
      !["likert", "matrix"].includes(type) && name !== "ballot_decided" && !correct,
  );
  const early = new Set(
    study.design.beforeLobby.flatMap(({ questions }) => questions.map(({ name }) => name)),
  );
  const charts = (wanted: boolean): BarChart[] =>
    [
      ...byKey(
        plain.filter(({ question }) => early.has(question.name) === wanted),
        ({ question }) => question.name,
      ).values(),
    ].map(distribution);
  return [
    { title: "Participants", about: "Those who reached a group.", charts: charts(true) },
    {
      title: "Survey answers",
      about: "Finished pages only. Bars are centred on the middle of the scale.",
      charts: [
        ...[...byScale(answers).values()].map((given) => likert(study, given)),
        ...charts(false),
      ],
    },
  ];
}

export function flow({ plan }: Study, participants: ParticipantRecord[]): ChartSection {
  const count = (test: (person: ParticipantRecord) => boolean): number[] => [
    participants.filter(test).length,
  ];
  const reached = [...plan.steps, undefined].map((step, index) => ({
    label: `${index + 1}. ${stepName(step)}`,
    values: count((person) => person.step >= index),
  }));
  const ended = ["active", ...endings].map((ending) => ({
    label: ending.replace("-", " "),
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
      { kind: "grouped", title: "How it ended for them", series: ["People"], rows: ended },
    ],
  };
}
