import { z } from "zod";
import { limits } from "@/core/basics/limits";
import { storable } from "@/core/basics/text";
import type { AskedPage, AskedQuestion } from "./pages";
import { type Answer, type Answers, goTogether, hasAnswer, isWhole, type Question } from "./survey";

function answerSchema({
  type,
  choices,
  rows,
  exclusive,
  min = -1e15,
  max = 1e15,
}: Question): z.ZodType<Answer> {
  const several = () => z.array(z.enum(choices)).refine((all) => new Set(all).size === all.length);
  switch (type) {
    case "likert":
    case "single":
      return z.enum(choices);
    case "multiple":
      // The same ticks are stored alike, in whatever order they were shown.
      return several()
        .refine((ticked) => goTogether({ exclusive }, ticked))
        .transform((ticked) => choices.filter((each) => ticked.includes(each)));
    case "ranking":
      return several();
    case "matrix":
      return z.partialRecord(z.enum(rows), z.enum(choices)) as z.ZodType<Answer>;
    case "number":
      return z.number().min(min).max(max);
    case "text":
      return z.string().overwrite(storable).trim().max(limits.postChars);
  }
}

export interface Checked {
  /** The valid answers to the questions that were shown. */
  answers: Answers;
  problem?: { kind: "required" | "invalid"; question: string };
  wrong: boolean;
  screenedOut: boolean;
}

export function checkAnswers({ questions }: AskedPage, input: unknown): Checked {
  const given = new Map(Object.entries(input ?? {}));
  const checked: Checked = { answers: {}, wrong: false, screenedOut: false };
  for (const question of questions) {
    const { name, showIf, equals, correct, title } = question;
    if (showIf && !hasAnswer(checked.answers[showIf], equals)) continue;
    const raw = given.get(name) ?? undefined;
    const answer = raw === undefined ? undefined : answerSchema(question).safeParse(raw).data;
    if (answer !== undefined && answer !== "") checked.answers[name] = answer;
    if (raw !== undefined && answer === undefined)
      checked.problem ??= { kind: "invalid", question: title };
    else if (question.required && !isWhole(question, answer))
      checked.problem ??= { kind: "required", question: title };
    checked.wrong ||=
      Boolean(correct) && answer !== (question.type === "number" ? Number(correct) : correct);
    checked.screenedOut ||= question.screenOut.some((choice) => hasAnswer(answer, choice));
  }
  return checked;
}

export function publicQuestion(question: AskedQuestion): Question {
  const { name, type, title, choices, exclusive, rows, required, min, max, showIf, equals } =
    question;
  return { name, type, title, choices, exclusive, rows, required, min, max, showIf, equals };
}
