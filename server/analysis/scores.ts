import { byKey } from "@/core/basics/collections";
import { type Scale, stepsOf } from "@/core/study/analysis/scales";
import type { AskedQuestion } from "@/core/study/pages";
import { scoreOf } from "@/core/study/scoring";
import type { Answer } from "@/core/study/survey";
import type { AnswerValue } from "./responses";
import { average } from "./statistics";

/** A place on a scale, or a number that is an answer and not a check. */
export function numberOf({ question, value, score, masked }: AnswerValue): number | undefined {
  if (question.type !== "number") return score;
  return question.correct || masked ? undefined : Number(value);
}

/** An answer as one number: its score where there is a key, and otherwise its place on a scale or its value. */
function numberFor(question: AskedQuestion, answer: Answer): number | undefined {
  if (question.key.length > 0) return scoreOf(question, answer)?.score;
  if (question.type === "number") return Number(answer);
  return question.type === "likert"
    ? stepsOf(question).indexOf(String(answer)) + 1 || undefined
    : undefined;
}

interface Change {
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

interface ScaleScore {
  scale: Scale;
  /** One of its answers, which says who gave it and when. */
  given: AnswerValue;
  /** Each item's place, turned round where it is reversed. */
  items: (number | undefined)[];
  score: number;
}

/** One person's score on each scale in each round: the mean of its items, if they answered at least half. */
export function scaleScores(scales: Scale[], answers: AnswerValue[]): ScaleScore[] {
  return scales.flatMap((scale) => {
    const own = answers.filter(
      ({ question, complete }) => complete && question.scale === scale.name,
    );
    return [...byKey(own, ({ round }) => round).values()].flatMap((inRound) => {
      const items = scale.items.map(({ question, row, reversed }) => {
        const place = inRound.find((it) => it.question.name === question && it.item === row)?.score;
        return place && (reversed ? scale.steps + 1 - place : place);
      });
      if (items.filter(Boolean).length < items.length / 2) return [];
      return { scale, given: inRound[0] as AnswerValue, items, score: average(items) as number };
    });
  });
}
