import type { PageScreen } from "@/core/contract/screens";
import { publicQuestion } from "@/core/study/answers";
import { askedPage } from "@/core/study/asked";
import { asksTask, type PageStep, type Plan, roundOf, type Step } from "@/core/study/plan";
import { type Quoted, withQuoted } from "@/core/study/quotes";
import type { Answers, Question } from "@/core/study/survey";
import { hasReading, type TaskView, viewOfTask } from "@/core/study/task";
import { type Unwritten, withoutUnwritten } from "@/core/study/written";
import { inOwnOrder } from "./own-order";

/** Whom a step is drawn for: a participant, or a researcher who previews it. */
export interface Viewer {
  plan: Plan;
  cell?: number;
  place: number;
  /** Decides the order of whatever is shuffled. */
  seed: string;
  unwritten?: Unwritten;
  quotedIn(texts: string[]): Promise<Quoted>;
  /** The labels that their group ratified in its last discussion. */
  ratified?(): Promise<string[]>;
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
  const { plan, cell, unwritten = new Set() } = viewer;
  const page = inOwnOrder(askedPage(plan, step, cell), viewer.seed);
  const { title, text, questions, groupStep, lacksText } = withoutUnwritten(
    plan,
    step,
    cell,
    unwritten,
    page,
  );
  const quoted = await viewer.quotedIn([text, ...questions.map((each) => each.title)]);
  // A ballot asks what the group decided, which for a ranking is no fair test of memory.
  const recalled =
    step.source === "ballot" && questions.some(({ type }) => type === "ranking")
      ? await viewer.ratified?.()
      : undefined;
  const shown = questions.map(publicQuestion).map(
    ({ name, type, choices, ...rest }): Question => ({
      ...rest,
      name,
      type,
      title: withQuoted.plain(rest.title, quoted),
      choices: type === "ranking" && recalled?.length === choices.length ? recalled : choices,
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
    written: lacksText
      ? null
      : !groupStep?.prompt
        ? undefined
        : groupStep.count === 1
          ? written
          : [],
    questions: shown,
    answers: (saved?.answers ?? {}) as Answers,
    savedAt: Number(saved?.savedAt ?? 0),
  };
}
