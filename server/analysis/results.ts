import { setImmediate } from "node:timers/promises";
import type { ChartSection, DiscussionRow } from "@/core/contract/charts";
import type { Database } from "@/server/platform/database/database";
import { conditionSections, differences, type FinishedDiscussion } from "./condition-charts";
import { factsOf } from "./facts";
import { type AnswerValue, type Ballots, countBallots, readResponses } from "./responses";
import { readScope } from "./scope";
import { readStoredDiscussions } from "./stored-discussions";
import { flow, surveySections } from "./survey-charts";

export interface Results {
  sections: ChartSection[];
  discussions: DiscussionRow[];
}

function troubles({ facts }: FinishedDiscussion, closeReason: string | undefined): string[] {
  const counts = {
    "failed turns": facts.failures.length,
    "control changes": facts.controlChanges,
    interventions: facts.interventions,
    dropouts: facts.dropouts,
    withdrawals: facts.withdrawn,
    "seconds of outage": Math.round(facts.outageSec),
  };
  const found = Object.entries(counts).flatMap(([what, count]) =>
    count > 0 ? `${what}: ${count}` : [],
  );
  return closeReason === "dropout"
    ? ["cut short, so left out above", ...found]
    : closeReason
      ? found
      : ["still running", ...found];
}

/** A study's figures, worked out from the same rows as its export. */
export async function resultsOf(database: Database, studyId: string): Promise<Results | undefined> {
  const scope = await readScope(database, studyId);
  if (!scope?.study) return undefined;
  const { study } = scope;
  const ballots = new Map<string, Ballots>();
  const answers: AnswerValue[] = [];
  for await (const people of readResponses(database.db, scope)) {
    countBallots(ballots, people.flat());
    answers.push(
      ...people
        .flat()
        .filter(
          ({ complete, participant, question }) =>
            complete && participant.groupId && question.type !== "text",
        ),
    );
  }

  const numbers = new Map(scope.groups.map(({ id, number }) => [id, number]));
  const observed: FinishedDiscussion[] = [];
  const discussions: DiscussionRow[] = [];
  for await (const page of readStoredDiscussions(database, scope)) {
    for (const discussion of page.filter(({ room }) => room.startedAt)) {
      const { id, round, room } = discussion;
      const facts = factsOf(discussion, scope.outages, ballots.get(id));
      const one = {
        groupId: discussion.groupId ?? "",
        condition: discussion.condition ?? "",
        board: room.setup.board,
        facts,
      };
      if (room.closed && room.closed.reason !== "dropout") observed.push(one);
      const group = numbers.get(one.groupId) ?? 0;
      discussions.push({
        id,
        group,
        round,
        condition: one.condition,
        posts: facts.peoplePosts,
        consensus: facts.consensus,
        troubles: troubles(one, room.closed?.reason),
      });
    }
  }
  const sections: ChartSection[] = [];
  for (const make of [
    () => surveySections(study, answers),
    () => conditionSections(study, observed),
    () => [differences(study, observed, answers), flow(study, scope.participants)],
  ]) {
    sections.push(...make());
    // Live rooms get a turn in between.
    await setImmediate();
  }
  return { discussions, sections: sections.filter(({ charts }) => charts.length > 0) };
}
