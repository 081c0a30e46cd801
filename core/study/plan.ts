import { type Path, pathText } from "@/core/basics/paths";
import { type Cell, cellsOf } from "./cells";
import type { Design } from "./design";
import { type GroupStep, type Page, page } from "./pages";
import { hasReading } from "./task";

/** A meeting is a step that a group takes together: a discussion or a group step. Both count from 1. */
interface InRound {
  round: number;
  /** The meeting that this step is, leads up to, or follows from. */
  meeting: number;
}

export interface PageStep extends Partial<InRound> {
  kind: "page";
  page: Page;
  /** Where the design has it, such as `atEnd › item 1`, or which of Milliner's own pages it is. */
  source: string;
  /** Absent for Milliner's own pages. */
  path?: Path;
}

export type Step =
  | { kind: "consent" | "lobby"; round?: undefined; meeting?: undefined }
  | ({ kind: "discussion" } & InRound)
  /** The wait before a page that has a group step. */
  | ({
      kind: "group";
      page: Page & { groupStep: GroupStep };
      source: string;
      path?: Path;
    } & InRound)
  | PageStep;

/** Every step that anyone can come to. `stepAfter` leaves out those that a cell does not have. */
export interface Plan {
  steps: Step[];
  lobbyStep: number;
  rounds: number;
  /** The step of each meeting. */
  meetings: number[];
  cells: Cell[];
}

export const pageSections = ["beforeLobby", "beforeEachRound", "afterEachRound", "atEnd"] as const;

/** The words of Milliner's own pages, in the study's language. */
export interface PlanWording {
  ballot: Record<"title" | "text" | "decided" | "yes" | "no" | "choice", string>;
  reading: { title: string };
  groupStep: { rank: string };
}

/** The same private questions end every discussion, so that all arms are measured alike. */
function ballot({ title, text, decided, yes, no, choice }: PlanWording["ballot"]): PageStep {
  const questions = [
    { name: "ballot_decided", type: "single", title: decided, choices: [yes, no] },
    { name: "ballot_choice", type: "task", title: choice, showIf: "ballot_decided", equals: yes },
  ];
  return { kind: "page", source: "ballot", page: page.parse({ title, text, questions }) };
}

/** A group step's texts are ranked by their numbers, so that an answer holds none of their words. */
export const textNumbers = (count: number): string[] =>
  Array.from({ length: count }, (_, index) => String(index + 1));

function withRanking(each: Page, wording: PlanWording): Page {
  const { name, count = 1 } = each.groupStep ?? {};
  if (count === 1) return each;
  const ranking = {
    name,
    type: "ranking",
    title: wording.groupStep.rank,
    choices: textNumbers(count),
  };
  const { questions } = page.parse({ title: each.title, questions: [ranking] });
  return { ...each, questions: [...questions, ...each.questions] };
}

export const asksTask = ({ questions }: Page): boolean =>
  questions.some(({ type }) => type === "task");

function pagesOf(
  design: Design,
  section: (typeof pageSections)[number],
  wording: PlanWording,
): PageStep[] {
  return design[section].map((each, index) => ({
    kind: "page",
    page: withRanking(each, wording),
    source: pathText([section, index]),
    path: [section, index],
  }));
}

/** A task is read just before it is first needed. Plain topics add no step, so a stored step keeps its meaning. */
function withReading(
  design: Design,
  cells: Cell[],
  before: PageStep[],
  wording: PlanWording,
): PageStep[] {
  const topics = [...design.topics, ...design.conditions.map(({ topic }) => topic)];
  if (
    !topics.some((topic) => typeof topic === "object") ||
    !cells.flat().some(({ task }) => hasReading(task))
  )
    return before;
  const first = before.findIndex((step) => asksTask(step.page));
  const reading: PageStep = {
    kind: "page",
    source: "reading",
    page: page.parse({ title: wording.reading.title }),
  };
  return before.toSpliced(first < 0 ? before.length : first, 0, reading);
}

export function planOf(design: Design, wording: PlanWording): Plan {
  const cells = cellsOf(design);
  const before = withReading(design, cells, pagesOf(design, "beforeEachRound", wording), wording);
  const after = [
    ...(design.skipBallot ? [] : [ballot(wording.ballot)]),
    ...pagesOf(design, "afterEachRound", wording),
  ];
  const steps: Step[] = [
    ...(design.consent ? [{ kind: "consent" } as const] : []),
    ...pagesOf(design, "beforeLobby", wording),
    { kind: "lobby" },
  ];
  const lobbyStep = steps.length - 1;
  const meetings: number[] = [];
  const rounds = cells[0]?.length ?? 0;
  for (let round = 1; round <= rounds; round++) {
    const meet = (): InRound => ({ round, meeting: meetings.push(steps.length) });
    const add = (step: PageStep, leadsUp: boolean): void => {
      const { groupStep } = step.page;
      if (groupStep)
        steps.push({ ...step, kind: "group", page: { ...step.page, groupStep }, ...meet() });
      steps.push({ ...step, round, meeting: meetings.length + Number(leadsUp && !groupStep) });
    };
    for (const step of before) add(step, true);
    steps.push({ kind: "discussion", ...meet() });
    for (const step of after) add(step, false);
  }
  steps.push(...pagesOf(design, "atEnd", wording));
  return { steps, cells, meetings, rounds, lobbyStep };
}

/** The condition and the task of a step's round. Someone with no group has none. */
export function roundOf(
  { cells }: Plan,
  step: Step | undefined,
  cell: number | undefined,
): Cell[number] | undefined {
  return cells[cell ?? -1]?.[(step?.round ?? 0) - 1];
}

export function applies(plan: Plan, step: Step, cell: number | undefined): boolean {
  const round = roundOf(plan, step, cell);
  if (step.kind === "discussion" || (step.kind === "page" && step.source === "ballot"))
    return !round?.condition.skipDiscussion;
  if (step.kind !== "page" && step.kind !== "group") return true;
  if (step.source === "reading") return !round || hasReading(round.task);
  const { onlyIn } = step.page;
  const rounds = round ? [round] : (plan.cells[cell ?? -1] ?? []);
  return onlyIn.length === 0 || rounds.some(({ condition }) => onlyIn.includes(condition.name));
}

/** The next step that applies to a group in this cell. Past the last step, the study is complete. */
export function stepAfter(plan: Plan, index: number, cell?: number): number {
  const next = plan.steps.findIndex((step, at) => at > index && applies(plan, step, cell));
  return next < 0 ? plan.steps.length : next;
}

/** The steps that any group comes to, each with its index. */
export function stepsInUse(plan: Plan): [index: number, step: Step][] {
  return [...plan.steps.entries()].filter(([, step]) =>
    plan.cells.some((_, cell) => applies(plan, step, cell)),
  );
}

export function meetingStep({ steps, meetings }: Plan, meeting: number): Step | undefined {
  return steps[meetings[meeting - 1] ?? -1];
}

/** The next meeting that a group in this cell holds, if it has another. */
export function meetingAfter(plan: Plan, meeting: number, cell: number): number | undefined {
  const later = plan.meetings.slice(meeting).map((index) => plan.steps[index] as Step);
  return later.find((step) => applies(plan, step, cell))?.meeting;
}

export function stepName(step: Step | undefined): string {
  if (!step) return "Finished";
  const name =
    step.kind === "page"
      ? step.page.title
      : step.kind === "group"
        ? `Waiting for the group: ${step.page.title}`
        : { consent: "Consent", lobby: "Lobby", discussion: "Discussion" }[step.kind];
  return step.round ? `${name} (round ${step.round})` : name;
}
