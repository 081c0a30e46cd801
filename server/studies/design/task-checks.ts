import { type Problem, problemAt } from "@/core/basics/outcome";
import { cellsOf, tasksIn } from "@/core/study/cells";
import { conditionPath } from "@/core/study/check-flow";
import type { Condition, Design } from "@/core/study/design";
import { hasScoreBonus } from "@/core/study/pay";
import { engineOf, type Treatment } from "@/server/facilitation/treatment";
import { promptedSteps } from "./treatments";

// The part of preflight that is about tasks, scores, seats and group steps.

export function taskProblems(design: Design, treatments: Map<string, Treatment>): Problem[] {
  const problems = design.conditions
    .filter(
      (condition) =>
        promptedSteps(design, condition).length > 0 && !treatments.get(condition.name)?.writer,
    )
    .map((condition) =>
      problemAt(
        [...conditionPath(design, condition), "engine"],
        "It has a group step with a prompt, which needs a model. Connect one, and choose it as the engine.",
      ),
    );
  if (hasScoreBonus(design) && design.recruit.source === "open")
    problems.push(
      problemAt(
        ["recruit", "source"],
        "A score earns a bonus, but people who come by an open link have no id to pay it to. Recruit through Prolific, SONA or lab seats, or remove the bonus.",
      ),
    );
  return problems;
}

function unread(design: Design, condition: Condition, treatment: Treatment): string[] {
  const tasks = tasksIn(design, condition);
  const about = `Condition "${condition.name}"`;
  if (condition.readsMaterial && !tasks.some(({ material }) => material))
    return [`${about} lets its facilitator read the shared material, but has none.`];
  const told = condition.readsMaterial || tasks.some(({ facilitatorBrief }) => facilitatorBrief);
  return told && engineOf(treatment) !== "model"
    ? [
        `${about} has no model as its facilitator, so nothing reads the material or the brief that is meant for one.`,
      ]
    : [];
}

export function taskNotes(design: Design, treatments: Map<string, Treatment>): string[] {
  const { seats, relaxMinutes, waitMinutes } = design.lobby;
  const late = [...design.afterEachRound, ...design.atEnd]
    .flatMap(({ questions }) => questions)
    .filter(({ correct }) => correct);
  const seatless = design.beforeLobby
    .flatMap(({ questions }) => questions)
    .filter(
      ({ name }) =>
        seats.length === design.groupSize && seats.every(({ question }) => question === name),
    )
    .flatMap(({ choices, screenOut }) =>
      choices.filter(
        (choice) =>
          !screenOut.includes(choice) && !seats.some(({ answers }) => answers.includes(choice)),
      ),
    );
  const repeats = cellsOf(design).some(
    (cell) => new Set(cell.map(({ task }) => task.question)).size < cell.length,
  );
  return [
    ...(design.shareOptions
      ? [
          "The rooms learn from each other wherever they have a facilitator, a board and no fixed options, so groups will not be independent.",
        ]
      : []),
    ...(repeats
      ? [
          "A group gets the same question in more than one round. Add a topic, or vary the conditions between groups.",
        ]
      : []),
    ...design.conditions.flatMap((condition) =>
      unread(design, condition, treatments.get(condition.name) as Treatment),
    ),
    ...late.map(
      ({ title }) =>
        `"${title}" is a comprehension check after the discussion: someone who gets it wrong ends without completing. To score it instead, give it an answer key.`,
    ),
    ...seatless.map(
      (choice) =>
        `Someone who answers "${choice}" fits no seat. They ${relaxMinutes < waitMinutes ? `get any seat after ${relaxMinutes} minutes, in a group that is marked` : "wait until the limit, and get no group"}.`,
    ),
  ];
}
