import type { AskedPage, AskedQuestion, DesignQuestion } from "./pages";
import { applies, type PageStep, type Plan, roundOf } from "./plan";
import { questionTypeFor, type Task } from "./task";

/** Without fixed options, the task's own question is answered in words. */
function asAsked(question: DesignQuestion, task: Task | undefined, scored: boolean): AskedQuestion {
  if (question.type !== "task") return question as AskedQuestion;
  if (!task || task.options.length === 0) return { ...question, type: "text", ofTask: true };
  const { answer, options, key } = task;
  return {
    ...question,
    type: questionTypeFor[answer],
    choices: options,
    key: scored ? key : [],
    ofTask: true,
  };
}

/** A page as a group in this cell gets it. A ballot reports the group's answer, so it scores nobody. */
export function askedPage(plan: Plan, step: PageStep, cell: number | undefined): AskedPage {
  const task = roundOf(plan, step, cell)?.task;
  const questions = step.page.questions.map((each) =>
    asAsked(each, task, step.source !== "ballot"),
  );
  return { ...step.page, questions };
}

export interface Asking {
  index: number;
  step: PageStep;
  question: AskedQuestion;
}

/** The last time before a step that a group in this cell was asked such a question. */
export function lastAsked(
  plan: Plan,
  cell: number | undefined,
  before: number,
  wanted: (question: AskedQuestion, step: PageStep) => boolean,
): Asking | undefined {
  for (let index = before - 1; index >= 0; index--) {
    const step = plan.steps[index];
    if (step?.kind !== "page" || !applies(plan, step, cell)) continue;
    const question = askedPage(plan, step, cell).questions.find((each) => wanted(each, step));
    if (question) return { index, step, question };
  }
  return undefined;
}

/** The question that this one asks again. The task's own question pairs with itself within a round. */
export function pairOf(
  plan: Plan,
  cell: number | undefined,
  { index, step, question }: Asking,
): Asking | undefined {
  const { pairedWith, ofTask } = question;
  if (pairedWith) return lastAsked(plan, cell, index, ({ name }) => name === pairedWith);
  if (!ofTask || step.source === "ballot") return undefined;
  return lastAsked(
    plan,
    cell,
    index,
    (earlier, { round, source }) =>
      Boolean(earlier.ofTask) && round === step.round && source !== "ballot",
  );
}
