import type { Design } from "./design";
import { applies, type Plan } from "./plan";

const charactersReadAMinute = 1_200;
const secondsAnAnswer = { text: 45, other: 8 };

const total = (numbers: number[]): number => numbers.reduce((a, b) => a + b, 0);

function minutesInCell(design: Design, plan: Plan, cell: number): number {
  const rounds = plan.cells[cell] ?? [];
  const pages = plan.steps.flatMap((step) =>
    step.kind === "page" && applies(plan, step, cell) ? step.page : [],
  );
  const read = [
    design.consent,
    ...pages.map(({ text }) => text),
    ...rounds.flatMap(({ task }) => [task.material, task.briefs[0] ?? ""]),
  ];
  const answering = pages
    .flatMap(({ questions }) => questions)
    .map(({ type, rows }) =>
      type === "text" || type === "task"
        ? secondsAnAnswer.text
        : secondsAnAnswer.other * (rows.length || 1),
    );
  const talking = rounds.map(({ condition }) => (condition.skipDiscussion ? 0 : condition.minutes));
  return (
    total(talking) +
    total(read.map(({ length }) => length)) / charactersReadAMinute +
    total(answering) / 60
  );
}

/** How long the study takes without waiting, in its longest cell. */
export function expectedMinutes(design: Design, plan: Plan): number {
  return (
    design.expectedMinutes ??
    Math.ceil(Math.max(...plan.cells.map((_, cell) => minutesInCell(design, plan, cell))))
  );
}
