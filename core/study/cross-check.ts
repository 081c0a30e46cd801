import { type Problem, problemAt } from "@/core/basics/outcome";
import type { Path } from "@/core/basics/paths";
import { tasksIn } from "./cells";
import { conditionPath, taskPath } from "./check-flow";
import type { Condition, Design } from "./design";
import { sizeRange } from "./group-size";
import { pacingOf } from "./lifecycle/pacing";
import { asksTask, pageSections } from "./plan";

function taskProblems(design: Design, condition: Condition): Problem[] {
  const { groupSize, topics } = design;
  const { isExperiment } = pacingOf(design);
  const { min } = sizeRange(groupSize);
  const { name, topic, briefs, board, rule, skipDiscussion } = condition;
  const at = conditionPath(design, condition);
  if (!topic && topics.length === 0)
    return [problemAt([...at, "topic"], "Give it one, or list topics for the study")];
  return tasksIn(design, condition).flatMap((task, index) => {
    const taskAt = taskPath(design, condition, index);
    const problems: Problem[] = [];
    const briefsAt = [...(briefs.length > 0 ? at : taskAt), "briefs"];
    // In a class's larger groups, the briefs start again from the first.
    if (!isExperiment && task.briefs.length > min)
      problems.push(
        problemAt(briefsAt, `Give at most ${min}, so that the smallest group has them all`),
      );
    if (isExperiment && task.briefs.length > 0 && task.briefs.length !== min)
      problems.push(problemAt(briefsAt, `Give one for each of the ${min} people in a group`));
    if (skipDiscussion) return problems;
    if (task.bonus && !board)
      problems.push(
        problemAt([...taskAt, "bonus"], `Groups in "${name}" have no board on which to earn it`),
      );
    if (board && rule === "top-n" && (task.answer !== "one" || task.options.length > 0))
      problems.push(
        problemAt(
          [...at, "rule"],
          `The task "${task.question}" says what is to be chosen. Choose unanimity or a majority`,
        ),
      );
    return problems;
  });
}

function pageProblems(design: Design, { name }: Condition): Problem[] {
  const problems: Problem[] = [];
  const asked = new Set(["ballot_decided", "ballot_choice"]);
  for (const section of pageSections) {
    const inRound = section === "beforeEachRound" || section === "afterEachRound";
    for (const [number, page] of design[section].entries()) {
      const { onlyIn, questions, groupStep } = page;
      const where = [section, number];
      const unknown = onlyIn.find(
        (each) => !design.conditions.some((known) => known.name === each),
      );
      if (unknown)
        problems.push(problemAt([...where, "onlyIn"], `No condition is named "${unknown}"`));
      if (onlyIn.length > 0 && section === "beforeLobby")
        problems.push(problemAt([...where, "onlyIn"], "Nobody has a condition before the lobby"));
      if (groupStep && !inRound)
        problems.push(
          problemAt(
            [...where, "groupStep"],
            "It belongs on a page before or after each discussion",
          ),
        );
      if (asksTask(page) && !inRound)
        problems.push(
          problemAt(
            [...where, "questions"],
            "The task's own question belongs on a page before or after each discussion",
          ),
        );
      if (onlyIn.length > 0 && !onlyIn.includes(name) && section !== "atEnd") continue;
      for (const each of [...(groupStep ? [groupStep] : []), ...questions]) {
        if (asked.has(each.name))
          problems.push(problemAt([...where, "questions"], `The name ${each.name} is used twice`));
        asked.add(each.name);
      }
    }
  }
  return problems;
}

function lobbyProblems({ lobby, beforeLobby, recruit, groupSize }: Design): Problem[] {
  const problems: Problem[] = [];
  const early = new Map(
    beforeLobby.flatMap(({ questions }) => questions.map((each) => [each.name, each])),
  );
  // In a lab it may be a roster's column, which preflight checks.
  const check = (path: Path, name: string): void => {
    if (!early.has(name) && recruit.source !== "lab")
      problems.push(problemAt(["lobby", ...path], `No question before the lobby is named ${name}`));
  };
  for (const rule of ["mix", "match"] as const) for (const name of lobby[rule]) check([rule], name);
  const { seats } = lobby;
  if (seats.length > sizeRange(groupSize).min)
    problems.push(problemAt(["lobby", "seats"], `A group has only ${groupSize}`));
  for (const [index, { question: name, answers }] of seats.entries()) {
    const at = ["seats", index];
    const question = early.get(name);
    check([...at, "question"], name);
    const stranger = question && answers.find((each) => !question.choices.includes(each));
    if (question && question.type !== "likert" && question.type !== "single")
      problems.push(
        problemAt(["lobby", ...at, "question"], "It must be a scale or a single choice"),
      );
    else if (stranger)
      problems.push(
        problemAt(["lobby", ...at, "answers"], `"${stranger}" is not an answer to ${name}`),
      );
    if (answers.length === 0)
      problems.push(problemAt(["lobby", ...at, "answers"], "Give at least one"));
  }
  return problems;
}

/** What is wrong between the parts of a design. */
export function crossCheck(design: Design): Problem[] {
  const names = design.conditions.map(({ name }) => name);
  const problems = design.conditions.flatMap((condition, index) => [
    ...(names.indexOf(condition.name) < index
      ? [
          problemAt(
            [...conditionPath(design, condition), "name"],
            `Another condition is named "${condition.name}"`,
          ),
        ]
      : []),
    ...taskProblems(design, condition),
    ...pageProblems(design, condition),
  ]);
  return [...problems, ...pacingOf(design).problems(design), ...lobbyProblems(design)];
}
