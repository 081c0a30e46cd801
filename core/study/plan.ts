import type { Condition, Design } from "./design";
import { type Page, page } from "./pages";

export type Step =
  | { kind: "consent" | "lobby"; round?: undefined }
  | { kind: "discussion"; round: number }
  | { kind: "page"; page: Page; round?: number };

/** What a group does in each of its rounds. */
export type Cell = { condition: Condition; topic: string }[];

export interface Plan {
  steps: Step[];
  lobbyStep: number;
  /** The step of each round's discussion. */
  discussionSteps: number[];
  cells: Cell[];
}

/** A Williams design: each item comes in each position, and after each other, equally often. */
export function balancedOrders(count: number): number[][] {
  const first = Array.from({ length: count }, (_, i) =>
    i % 2 ? (i + 1) / 2 : (count - i / 2) % count,
  );
  const rows = first.map((_, shift) => first.map((item) => (item + shift) % count));
  return count % 2 && count > 1 ? [...rows, ...rows.map((row) => row.toReversed())] : rows;
}

function orders<T>(items: T[], order: "fixed" | "counterbalanced"): T[][] {
  if (order === "fixed" || items.length === 0) return [items];
  return balancedOrders(items.length).map((row) => row.map((index) => items[index] as T));
}

function cellsOf({ conditions, topics, assignment }: Design): Cell[] {
  const sequences =
    assignment.conditions === "within"
      ? orders(conditions, assignment.order)
      : conditions.map((condition) => Array<Condition>(assignment.rounds).fill(condition));
  const all = sequences.flatMap((sequence) =>
    orders(topics, assignment.topicOrder).map((topicOrder) =>
      sequence.map((condition, round) => ({
        condition,
        topic: condition.topic || (topicOrder[round % topicOrder.length] as string),
      })),
    ),
  );
  // Orders that differ only in topics that no round reaches are one cell.
  return [...new Map(all.map((cell) => [describeCell(cell), cell])).values()];
}

export function describeCell(cell: Cell): string {
  return cell.map(({ condition, topic }) => `${condition.name}: ${topic}`).join(" → ");
}

type BallotWording = Record<"title" | "text" | "decided" | "yes" | "no" | "choice", string>;

/** The same private questions end every discussion, so that all arms are measured alike. */
function ballot({ title, text, decided, yes, no, choice }: BallotWording): Page {
  return page.parse({
    title,
    text,
    questions: [
      { name: "ballot_decided", type: "single", title: decided, choices: [yes, no] },
      { name: "ballot_choice", type: "text", title: choice, showIf: "ballot_decided", equals: yes },
    ],
  });
}

export function planOf(design: Design, ballotWording: BallotWording): Plan {
  const cells = cellsOf(design);
  const pages = (all: Page[], round?: number): Step[] =>
    all.map((each) => ({ kind: "page", page: each, round }));
  const rounds = (cells[0] ?? []).flatMap((_, index): Step[] => [
    ...pages(design.beforeEachRound, index + 1),
    { kind: "discussion", round: index + 1 },
    ...pages([ballot(ballotWording), ...design.afterEachRound], index + 1),
  ]);
  const steps: Step[] = [
    { kind: "consent" },
    ...pages(design.beforeLobby),
    { kind: "lobby" },
    ...rounds,
    ...pages(design.atEnd),
  ];
  const discussionSteps = steps.flatMap(({ kind }, index) => (kind === "discussion" ? index : []));
  return { steps, cells, discussionSteps, lobbyStep: design.beforeLobby.length + 1 };
}

/** The next step that applies to a group in this cell. Past the last step, the study is complete. */
export function stepAfter({ steps, cells }: Plan, index: number, cellIndex?: number): number {
  const cell = cells[cellIndex ?? -1] ?? [];
  const applies = (step: Step): boolean => {
    if (step.kind !== "page" || step.page.onlyIn.length === 0) return true;
    const rounds = step.round ? cell.slice(step.round - 1, step.round) : cell;
    return rounds.some(({ condition }) => step.page.onlyIn.includes(condition.name));
  };
  const next = steps.findIndex((step, at) => at > index && applies(step));
  return next < 0 ? steps.length : next;
}

export function stepName(step: Step | undefined): string {
  if (!step) return "Finished";
  const name =
    step.kind === "page"
      ? step.page.title
      : { consent: "Consent", lobby: "Lobby", discussion: "Discussion" }[step.kind];
  return step.round ? `${name} (round ${step.round})` : name;
}

const charactersReadAMinute = 1_200;
const secondsAnAnswer = { text: 45, other: 8 };

/** How long the study takes without waiting, in its longest cell. */
export function expectedMinutes(design: Design, { steps, cells }: Plan): number {
  if (design.expectedMinutes) return design.expectedMinutes;
  const pages = steps.flatMap((step) => (step.kind === "page" ? step.page : []));
  const read = [design.consent, ...pages.map(({ text }) => text)].join(" ").length;
  const answering = pages
    .flatMap(({ questions }) => questions)
    .map(({ type, rows }) =>
      type === "text" ? secondsAnAnswer.text : secondsAnAnswer.other * (rows.length || 1),
    );
  const total = (numbers: number[]): number => numbers.reduce((a, b) => a + b, 0);
  const talking = Math.max(
    ...cells.map((cell) => total(cell.map(({ condition }) => condition.minutes))),
  );
  return Math.ceil(talking + read / charactersReadAMinute + total(answering) / 60);
}
