import { byKey } from "@/core/basics/collections";
import type { AskedQuestion } from "@/core/study/pages";
import { scoreOf } from "@/core/study/scoring";
import type { Answer } from "@/core/study/survey";
import type { Measured } from "./estimates";
import { type AnswerValue, scale } from "./responses";

/** An answer as one number: its score where there is a key, and otherwise its place on a scale or its value. */
function numberFor(question: AskedQuestion, answer: Answer): number | undefined {
  if (question.key?.length) return scoreOf(question, answer)?.score;
  if (question.type === "number") return Number(answer);
  return question.type === "likert"
    ? scale(question).indexOf(String(answer)) + 1 || undefined
    : undefined;
}

export interface Change {
  /** The name of the earlier question. */
  from: string;
  before: number;
  after: number;
}

/** For a finished answer to a question that was asked again, how the person's two answers compare. */
export function changeOf({ question, whole, complete }: AnswerValue): Change | undefined {
  if (!complete || !whole?.earlier) return undefined;
  const before = numberFor(whole.earlier.question, whole.earlier.answer);
  const after = numberFor(question, whole.answer);
  return before === undefined || after === undefined
    ? undefined
    : { from: whole.earlier.question.name, before, after };
}

function byQuestion(
  answers: AnswerValue[],
  figure: (answer: AnswerValue) => number | undefined,
  describe: (first: AnswerValue) => Pick<Measured, "title" | "about" | "range">,
): Measured[] {
  const known = answers.filter((answer) => answer.condition && figure(answer) !== undefined);
  return [...byKey(known, ({ question }) => question.name).values()].map((given) => ({
    ...describe(given[0] as AnswerValue),
    digits: 2,
    values: given.map((answer) => ({
      groupId: answer.groupId ?? "",
      condition: answer.condition ?? "",
      value: figure(answer) as number,
    })),
  }));
}

const named = ({ page, question }: AnswerValue): string => `${question.title} (${page})`;

/** People's own scores, and their gain or change wherever a question was asked again. */
export function personalScores(answers: AnswerValue[]): Measured[] {
  const gain = (answer: AnswerValue): number | undefined => {
    const change = changeOf(answer);
    return change && change.after - change.before;
  };
  return [
    ...byQuestion(
      answers,
      ({ whole }) => whole?.scored?.score,
      (first) => ({
        range: [0, 1],
        title: `Own score: ${named(first)}`,
        about: "From 0 to 1, where 1 matches the key. Each group's members are averaged first.",
      }),
    ),
    ...byQuestion(answers, gain, (first) => ({
      title: `${first.whole?.scored ? "Gain" : "Change"}: ${named(first)}`,
      about: "The later answer less the same person's earlier one, for those who gave both.",
    })),
  ];
}
