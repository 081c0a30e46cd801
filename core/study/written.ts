import type { AskedPage } from "./pages";
import { applies, type PageStep, type Plan } from "./plan";
import { quotesIn } from "./quotes";

// What depends on the texts that a model writes in a group step, and so cannot go ahead without them.

/** The indexes of the group steps that a group has no text from. */
export type Unwritten = ReadonlySet<number>;

/** The index of the last group step of this name, up to a step. */
export function groupStepNamed(
  plan: Plan,
  at: number,
  cell: number | undefined,
  name: string,
): number {
  return plan.steps.findLastIndex(
    (step, index) =>
      index <= at &&
      step.kind === "group" &&
      step.page.groupStep.name === name &&
      applies(plan, step, cell),
  );
}

export function quotesUnwritten(
  plan: Plan,
  at: number,
  cell: number | undefined,
  unwritten: Unwritten,
  text: string,
): boolean {
  return quotesIn(text).some(
    ({ kind, name }) =>
      (kind === "result" || kind === "winner") &&
      unwritten.has(groupStepNamed(plan, at, cell, name)),
  );
}

/** A page that was to show a missing text asks nothing, and nor does a question that quotes one. */
export function withoutUnwritten(
  plan: Plan,
  step: PageStep,
  cell: number | undefined,
  unwritten: Unwritten,
  page: AskedPage,
): AskedPage & { lacksText?: true } {
  if (unwritten.size === 0) return page;
  const at = plan.steps.indexOf(step);
  const lacks = (text: string): boolean => quotesUnwritten(plan, at, cell, unwritten, text);
  if (unwritten.has(at - 1) || lacks(page.text)) return { ...page, questions: [], lacksText: true };
  return { ...page, questions: page.questions.filter(({ title }) => !lacks(title)) };
}
