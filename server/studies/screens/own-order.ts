import { byKey } from "@/core/basics/collections";
import { shuffled } from "@/core/basics/random";
import type { AskedPage, AskedQuestion } from "@/core/study/pages";
import { seeded } from "@/server/platform/random";

// No order is stored. A dataset works each one out again, so a seed must always give the same order.

export const orderSeed = (participantId: string, step: number): string =>
  `${participantId} ${step}`;

/** The list that each person gets in an order of their own. A ranking's always is, since its first order bends the answers. */
export function shuffledList({
  type,
  shuffleChoices,
  shuffleRows,
}: AskedQuestion): "rows" | "choices" | undefined {
  if (type === "matrix") return shuffleRows ? "rows" : undefined;
  return type === "ranking" || (shuffleChoices && type !== "text") ? "choices" : undefined;
}

function withListShuffled(question: AskedQuestion, seed: string): AskedQuestion {
  const list = shuffledList(question);
  if (!list) return question;
  const last = question[list].filter((each) => question.keepLast.includes(each));
  const others = question[list].filter((each) => !last.includes(each));
  return { ...question, [list]: [...shuffled(others, seeded(seed, question.name)), ...last] };
}

/** A question moves together with those that its answer leads to. A group step's ranking stays first. */
function shuffledQuestions({ questions, groupStep }: AskedPage, seed: string): AskedQuestion[] {
  const leaderOf = ({ name, showIf }: AskedQuestion): string => {
    const earlier = questions.find((each) => each.name === showIf);
    return earlier ? leaderOf(earlier) : name;
  };
  const blocks = byKey(questions, leaderOf);
  const first = blocks.get(groupStep?.name ?? "") ?? [];
  const others = [...blocks.values()].filter((block) => block !== first);
  return [...first, ...shuffled(others, seeded(seed, "the questions")).flat()];
}

/** A page with its questions, rows and choices in the order in which one person gets them. */
export function inOwnOrder(page: AskedPage, seed: string): AskedPage {
  const questions = page.shuffleQuestions ? shuffledQuestions(page, seed) : page.questions;
  return { ...page, questions: questions.map((each) => withListShuffled(each, seed)) };
}
