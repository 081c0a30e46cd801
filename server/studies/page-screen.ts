import { shuffled } from "@/core/basics/random";
import type { PageScreen } from "@/core/contract/screens";
import { publicQuestion } from "@/core/study/answers";
import { askedPage } from "@/core/study/asked";
import type { AskedPage } from "@/core/study/pages";
import { asksTask, type PageStep, type Plan, roundOf, type Step } from "@/core/study/plan";
import { type Quoted, withQuoted } from "@/core/study/quotes";
import type { Answers, Question } from "@/core/study/survey";
import { hasReading, type TaskView, viewOfTask } from "@/core/study/task";
import { seeded } from "@/server/platform/random";

/** Whom a step is drawn for: a participant, or a researcher who previews it. */
export interface Viewer {
  plan: Plan;
  cell?: number;
  place: number;
  /** Decides the order in which they first see a ranking. */
  seed: string;
  quotedIn(texts: string[]): Promise<Quoted>;
  /** The labels that their group ratified in its last discussion. */
  ratified?(): Promise<string[]>;
}

/** The page that someone is to answer. With nothing written for it, a group step has nothing to rank. */
export function pageToAnswer(
  plan: Plan,
  step: PageStep,
  cell: number | undefined,
  written: string[],
): AskedPage {
  const page = askedPage(plan, step, cell);
  const unranked = written.length === 0 ? page.groupStep?.name : undefined;
  return { ...page, questions: page.questions.filter(({ name }) => name !== unranked) };
}

export async function taskFor(
  { plan, cell, place, quotedIn }: Viewer,
  step: Step,
): Promise<TaskView | undefined> {
  const task = roundOf(plan, step, cell)?.task;
  if (!task || !hasReading(task)) return undefined;
  const { question, material, brief } = viewOfTask(task, place);
  const quoted = await quotedIn([material, brief ?? ""]);
  return {
    question,
    material: withQuoted.markdown(material, quoted),
    brief: brief && withQuoted.markdown(brief, quoted),
  };
}

export async function pageScreen(
  viewer: Viewer,
  step: PageStep,
  written: string[],
  saved?: { answers: unknown; savedAt: Date } | null,
): Promise<PageScreen> {
  const { title, text, questions, groupStep } = pageToAnswer(
    viewer.plan,
    step,
    viewer.cell,
    written,
  );
  const quoted = await viewer.quotedIn([text, ...questions.map((each) => each.title)]);
  // A ballot asks what the group decided, which for a ranking is no fair test of memory.
  const recalled =
    step.source === "ballot" && questions.some(({ type }) => type === "ranking")
      ? await viewer.ratified?.()
      : undefined;
  const inFirstOrder = (name: string, choices: string[]): string[] =>
    recalled?.length === choices.length ? recalled : shuffled(choices, seeded(viewer.seed, name));
  const shown = questions.map(publicQuestion).map(
    ({ name, type, choices, ...rest }): Question => ({
      ...rest,
      ...{ name, type },
      title: withQuoted.plain(rest.title, quoted),
      // Everyone sees a ranking in an order of their own, so that the first order does not bend the answers.
      choices: type === "ranking" ? inFirstOrder(name, choices) : choices,
      labels:
        name === groupStep?.name
          ? Object.fromEntries(written.map((words, index) => [index + 1, words]))
          : undefined,
    }),
  );
  const folded = step.source !== "reading";
  const task =
    !folded || (asksTask(step.page) && step.source !== "ballot")
      ? await taskFor(viewer, step)
      : undefined;
  return {
    kind: "page",
    title,
    text: withQuoted.markdown(text, quoted),
    task: task && {
      ...task,
      folded,
      stays: !roundOf(viewer.plan, step, viewer.cell)?.condition.skipDiscussion,
    },
    written: !groupStep?.prompt
      ? undefined
      : written.length === 0
        ? null
        : groupStep.count === 1
          ? written
          : [],
    questions: shown,
    answers: (saved?.answers ?? {}) as Answers,
    savedAt: Number(saved?.savedAt ?? 0),
  };
}
