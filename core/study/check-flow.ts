import { type Problem, problemAt } from "@/core/basics/outcome";
import type { Path } from "@/core/basics/paths";
import { askedPage, lastAsked } from "./asked";
import { tasksIn } from "./cells";
import type { Condition, Design } from "./design";
import { applies, type PageStep, type Plan, type PlanWording, planOf } from "./plan";
import { type Quote, quotesIn } from "./quotes";
import { hasReading, type Task } from "./task";

// Checks that whatever a step quotes or asks again is known by the time that anyone reaches it.

/** Why a quote has nothing to stand for at a step of a plan with one cell. */
function quoteProblem(
  plan: Plan,
  at: number,
  { kind, name }: Quote,
  shared: boolean,
): string | undefined {
  const earlier = plan.steps.slice(0, at).filter((step) => applies(plan, step, 0));
  if (kind === "question")
    return at > plan.lobbyStep ? undefined : "Nobody has a question before the lobby";
  if (kind === "decision") {
    if (!earlier.some((step) => step.kind === "discussion"))
      return "No discussion comes before this";
    return plan.cells[0]?.[0]?.condition.board
      ? undefined
      : "This outcome counts decisions on the board, and a group without a board makes none";
  }
  if (kind === "answer" && shared) return `This is for the whole group, so write {{group.${name}}}`;
  if (kind === "result" || kind === "winner") {
    const written = earlier.find(
      (step) => step.kind === "group" && step.page.groupStep.name === name,
    );
    if (written?.kind !== "group" || !written.page.groupStep.prompt)
      return `No earlier group step with a prompt is named ${name}`;
    if (kind === "result") return undefined;
    if (written.page.groupStep.count === 1)
      return `Nothing is ranked there, so write {{result.${name}}}`;
  }
  const asked = lastAsked(plan, 0, at, (question) => question.name === name);
  if (!asked) return `No question on an earlier page is named ${name}`;
  const gathered = plan.meetings.some(
    (index) =>
      index > asked.index && index <= at && applies(plan, plan.steps[index] as PageStep, 0),
  );
  return kind === "answer" || gathered
    ? undefined
    : "The others may not have answered yet. Give this page a group step, which waits for them";
}

function pairProblem(plan: Plan, at: number, step: PageStep, number: number): string | undefined {
  const question = askedPage(plan, step, 0).questions[number];
  const { pairedWith } = question ?? {};
  if (!question || !pairedWith) return undefined;
  const first = lastAsked(plan, 0, at, ({ name }) => name === pairedWith)?.question;
  if (!first) return `No question on an earlier page is named ${pairedWith}`;
  const form = ({ type, choices, unscored, key, ofTask }: typeof first): string =>
    JSON.stringify([type, choices, unscored, key, ofTask]);
  if (form(first) !== form(question))
    return `It must have the same kind, choices and key as ${pairedWith}`;
  return question.key.length || question.ofTask || ["likert", "number"].includes(question.type)
    ? undefined
    : "Only a scale, a number or a scored question has a change to measure";
}

function flowOf(
  design: Design,
  condition: Condition,
  task: Task,
  taskAt: Path,
  wording: PlanWording,
): Problem[] {
  const plan = planOf(
    {
      ...design,
      conditions: [{ ...condition, topic: task }],
      topics: [],
      assignment: { ...design.assignment, conditions: "within" },
    },
    wording,
  );
  const problems: Problem[] = [];
  const check = (path: Path, text: string, at: number, shared = false): void => {
    for (const quote of quotesIn(text)) {
      const problem = quoteProblem(plan, at, quote, shared);
      if (problem)
        problems.push({
          path,
          message: `${quote.mark}: ${problem}`,
          params: { quote: quote.mark },
        });
    }
  };
  check(["consent"], design.consent, 0);
  check(["debrief"], design.debrief, plan.steps.length);
  for (const [at, step] of plan.steps.entries()) {
    if (!applies(plan, step, 0)) continue;
    const pageAt = ("path" in step && step.path) || [];
    if (step.kind === "group")
      check([...pageAt, "groupStep", "prompt"], step.page.groupStep.prompt, at, true);
    if (step.kind === "discussion")
      check([...taskAt, "facilitatorBrief"], task.facilitatorBrief, at, true);
    if (step.kind !== "page") continue;
    if (step.source === "reading") {
      check([...taskAt, "material"], task.material, at, true);
      const briefsAt = condition.briefs.length > 0 ? conditionPath(design, condition) : taskAt;
      for (const [seat, brief] of task.briefs.entries())
        check([...briefsAt, "briefs", seat], brief, at);
    }
    check([...pageAt, "text"], step.page.text, at);
    // A group step's own ranking stands before the design's questions.
    const added = Number((step.page.groupStep?.count ?? 1) > 1);
    for (const [number, { title, type, bonus }] of step.page.questions.entries()) {
      const path = [...pageAt, "questions", number - added];
      check([...path, "title"], title, at);
      const unpaired = pairProblem(plan, at, step, number);
      if (unpaired) problems.push(problemAt([...path, "pairedWith"], unpaired));
      if (type === "task" && bonus && task.key.length === 0)
        problems.push(
          problemAt([...path, "bonus"], `The task "${task.question}" has no answer key`),
        );
    }
  }
  return problems;
}

export const conditionPath = ({ conditions }: Design, condition: Condition): Path => [
  "conditions",
  conditions.indexOf(condition),
];

/** Where the design has the task with this number among a condition's tasks. */
export const taskPath = (design: Design, condition: Condition, index: number): Path =>
  condition.topic ? [...conditionPath(design, condition), "topic"] : ["topics", index];

export function checkFlow(design: Design, wording: PlanWording): Problem[] {
  return design.conditions.flatMap((condition) => {
    const checked = new Set<string>();
    return tasksIn(design, condition).flatMap((task, index) => {
      // Only one of the tasks that quote and score alike is checked, since a design can have a hundred.
      const { material, briefs, facilitatorBrief, answer, options, key } = task;
      const quotes = [material, ...briefs, facilitatorBrief].map(quotesIn);
      const form = JSON.stringify([
        quotes,
        answer,
        hasReading(task),
        options.length > 0,
        key.length > 0,
      ]);
      if (checked.has(form)) return [];
      checked.add(form);
      return flowOf(design, condition, task, taskPath(design, condition, index), wording);
    });
  });
}
