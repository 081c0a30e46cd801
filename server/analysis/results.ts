import { setImmediate } from "node:timers/promises";
import type { ChartSection, DiscussionRow } from "@/core/contract/charts";
import type { DifferingBallots } from "@/core/contract/coding";
import { chosenOptions } from "@/core/room/board";
import type { RoomState } from "@/core/room/state";
import type { Database } from "@/server/platform/database/database";
import { codebookSection } from "./codebook-charts";
import { otherDifferences, outcomes } from "./comparison";
import { conditionSections } from "./condition-charts";
import { factsOf } from "./facts";
import type { Arm, Observation } from "./figures";
import { type AnswerValue, type Ballots, countBallots, readResponses } from "./responses";
import { readScope } from "./scope";
import { readStoredDiscussions } from "./stored-discussions";
import { flow, surveySections } from "./survey-charts";
import { controlsSection, treatmentSection } from "./treatment-charts";

export interface Results {
  /** The comparison between conditions. */
  lead: ChartSection;
  sections: ChartSection[];
  discussions: DiscussionRow[];
  /** Someone in a group has finished a page of one of its rounds. */
  answered: boolean;
  /** Only for someone who may read typed answers. */
  differing: DifferingBallots[];
}

function endingOf({ closed, startedAt }: RoomState): Observation["ending"] | undefined {
  if (closed?.reason === "dropout") return "cut-short";
  if (!startedAt) return undefined;
  return closed ? "finished" : "running";
}

/** A set or a ranking is one decision. Of a ranking, only the top is counted, since few are alike throughout. */
function ratifiedIn(room: RoomState): string[] {
  const labels = chosenOptions(room).flatMap(({ label }) => label ?? []);
  if (!room.setup.answer || labels.length === 0) return labels;
  return [room.setup.answer === "ranking" ? `${labels[0]} first` : labels.join(", ")];
}

function troubles({ facts, ending }: Observation): string[] {
  const counts = {
    "failed turns": facts.failures.length,
    interventions: facts.interventions,
    dropouts: facts.dropouts,
    withdrawals: facts.withdrawn,
    "seconds of outage": Math.round(facts.outageSec),
  };
  const notes = { finished: [], "cut-short": ["ended by a dropout"], running: ["still running"] };
  return [
    ...notes[ending],
    ...Object.entries(counts).flatMap(([what, count]) => (count > 0 ? `${what}: ${count}` : [])),
  ];
}

/** A study's figures, worked out from the same rows as its export. `mask` is for what goes into charts, which get published. */
export async function resultsOf(
  database: Database,
  studyId: string,
  { showTexts = false, mask = (text: string): string => text } = {},
): Promise<Results | undefined> {
  const scope = await readScope(database, studyId);
  if (!scope?.study) return undefined;
  const { study } = scope;
  const ballots = new Map<string, Ballots>();
  const answers: AnswerValue[] = [];
  for await (const people of readResponses(database.db, scope)) {
    countBallots(ballots, people.flat());
    answers.push(
      ...people.flat().filter(({ complete, participant }) => complete && participant.groupId),
    );
  }

  const numbers = new Map(scope.groups.map(({ id, number }) => [id, number]));
  const observed: Observation[] = [];
  const discussions: DiscussionRow[] = [];
  const differing: DifferingBallots[] = [];
  for await (const page of readStoredDiscussions(database, scope)) {
    for (const discussion of page) {
      const { id, round, room } = discussion;
      const ending = endingOf(room);
      if (!ending) continue;
      const facts = factsOf(discussion, scope.outages, ballots.get(id));
      const one: Observation = {
        groupId: discussion.groupId ?? "",
        condition: discussion.condition ?? "",
        topic: discussion.task?.question ?? room.setup.question,
        ratified: room.setup.board ? ratifiedIn(room).map(mask) : undefined,
        ending,
        facts,
      };
      observed.push(one);
      const { checkedBy, consensus: same, consensusState } = facts;
      if (showTexts && (checkedBy || consensusState === "unchecked"))
        differing.push({ id, choices: facts.ballots?.choices ?? [], same, checkedBy });
      discussions.push({
        id,
        group: numbers.get(one.groupId) ?? 0,
        round,
        condition: one.condition,
        posts: facts.peoplePosts,
        consensus: facts.consensusState,
        troubles: troubles(one),
      });
    }
  }

  const armsOf = (all: Observation[]): Arm[] =>
    study.design.conditions.map(({ name }) => ({
      name,
      discussions: all.filter(({ condition }) => condition === name),
    }));
  const arms = armsOf(observed.filter(({ ending }) => ending === "finished"));
  const sections: ChartSection[] = [];
  for (const make of [
    () => [codebookSection(study.design, arms, scope.codebook?.codes ?? [])],
    () => [otherDifferences(study.design, arms, answers)],
    () => surveySections(study, scope, answers, showTexts),
    () => [...conditionSections(arms), controlsSection(arms)],
    () => [treatmentSection(study, scope, armsOf(observed)), flow(study, scope.participants)],
  ]) {
    sections.push(...make());
    // Live rooms get a turn in between.
    await setImmediate();
  }
  return {
    lead: outcomes(study.design, arms, answers),
    sections: sections.filter(({ charts }) => charts.length > 0),
    discussions,
    answered: answers.some(({ round }) => round),
    // In the order of their random ids, which says nothing of their conditions.
    differing: differing.sort((a, b) => a.id.localeCompare(b.id)),
  };
}
