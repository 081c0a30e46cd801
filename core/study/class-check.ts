import { type Problem, problemAt } from "@/core/basics/outcome";
import { cellsOf } from "./cells";
import type { Design } from "./design";
import { traitNames } from "./matching";

const broken = (rules: [broken: unknown, problem: Problem][]): Problem[] =>
  rules.flatMap(([isBroken, problem]) => (isBroken ? problem : []));

/** What a class cannot have. */
export function unfitForClass(design: Design): Problem[] {
  const { lobby, recruit, dropout, conditions } = design;
  return broken([
    [
      recruit.source === "prolific" || recruit.source === "sona",
      problemAt(
        ["recruit", "source"],
        "A class takes an open link or lab seats, since its wait has no limit",
      ),
    ],
    [
      traitNames(lobby).length > 0,
      problemAt(
        ["lobby", "hosted"],
        "A class is dealt into groups at random, so it cannot have seats, or mix or match on answers",
      ),
    ],
    [dropout.rule === "end", problemAt(["dropout", "rule"], "A class goes on whoever leaves")],
    [
      cellsOf(design).length > 1,
      problemAt(
        ["assignment"],
        "A whole class has the same question at the same time. Counterbalance nothing, and give every group the same conditions",
      ),
    ],
    [
      conditions.some(({ skipDiscussion }) => skipDiscussion),
      problemAt(["conditions"], "Every round of a class has a discussion"),
    ],
    ...(["beforeEachRound", "afterEachRound"] as const).map((section): [boolean, Problem] => [
      design[section].some(({ groupStep }) => groupStep),
      problemAt(
        [section],
        "A class cannot have a group step, since its groups change as people come and go",
      ),
    ]),
  ]);
}

/** What only a class can have. */
export function needHost({ lobby, groupSize, consent }: Design): Problem[] {
  const needsHost = "needs a host. Choose “A host starts everyone” under Lobby";
  return broken([
    [!consent, problemAt(["consent"], "Required")],
    [typeof groupSize === "string", problemAt(["groupSize"], `A range ${needsHost}`)],
    [lobby.regroup, problemAt(["lobby", "regroup"], `Mixing afresh ${needsHost}`)],
    [lobby.ownNames, problemAt(["lobby", "ownNames"], `Using own names ${needsHost}`)],
  ]);
}
