import { sum } from "simple-statistics";
import type { Citation } from "@/core/contract/coding";
import { postAt } from "@/core/room/state";
import { downtime } from "@/core/study/lifecycle/time";
import type { Score } from "@/core/study/scoring";
import { scoreOf } from "@/core/study/scoring";
import type { Answer } from "@/core/study/survey";
import { decisionScore, questionTypeFor } from "@/core/study/task";
import { type Agreement, agreementOf } from "./consensus";
import { controlsChangedIn, interventionsIn } from "./disturbances";
import { type Measures, measure } from "./measures";
import type { Ballots } from "./responses";
import type { Scope } from "./scope";
import type { StoredDiscussion } from "./stored-discussions";

export interface Facts extends Measures, Agreement {
  ballots?: Ballots;
  /** The score of its decision, where the task has a key. */
  scored?: Score;
  /** The decision's score once the discussion has ended, with 0 for no decision. */
  groupScore?: number;
  citations?: Citation[];
  interventions: number;
  controlsChanged?: string[];
  outageSec: number;
  dropouts: number;
  withdrawn: number;
  /** Missing until the discussion's ideas have been coded. */
  ideas?: Record<"people" | "ai" | "topPeople" | "topAi", number>;
}

/** When, during a discussion, the service was down or any of its people was cut off. */
export function outagesDuring({ id, room }: StoredDiscussion, scope: Scope): Scope["outages"] {
  if (!room.startedAt) return [];
  const end = room.closed?.at ?? Number(scope.cutOff);
  const clocks = { outages: scope.outages, serverOutages: [], now: end };
  return downtime(clocks, scope.cutOffIn.get(id))
    .map(([from, to]) => ({ from: Math.max(from, room.startedAt), to: Math.min(to, end) }))
    .filter(({ from, to }) => to > from);
}

export function isFromAi({ room }: StoredDiscussion, postSeq: number): boolean {
  return postAt(room, postSeq)?.kind === "facilitator";
}

/** What it ratified on the board or, failing that, what every ballot names. */
function scoreOfGroup(
  { task, room }: StoredDiscussion,
  agreed: Answer | undefined,
): Score | undefined {
  return (
    task &&
    (decisionScore(task, room) ??
      scoreOf({ type: questionTypeFor[task.answer], key: task.key }, agreed))
  );
}

/** A discussion's own measures, with what the rest of the study knows about it. */
export function factsOf(
  discussion: StoredDiscussion,
  scope: Scope,
  ballots: Ballots | undefined,
): Facts {
  const ideas = (ai: boolean, onlyTop: boolean): number =>
    discussion.ideas.filter(
      ({ postSeq, top }) => isFromAi(discussion, postSeq) === ai && (top || !onlyTop),
    ).length;
  const agreement = agreementOf(discussion, ballots);
  const { room, task } = discussion;
  const scored = scoreOfGroup(discussion, agreement.consensus ? ballots?.answer : undefined);
  const wasToBeScored = task?.key.length && room.startedAt && room.closed;
  return {
    ballots,
    scored,
    groupScore: wasToBeScored ? (scored?.score ?? 0) : undefined,
    citations: discussion.citations,
    dropouts: discussion.dropouts,
    withdrawn: discussion.withdrawn,
    ...agreement,
    interventions: interventionsIn(discussion),
    controlsChanged: controlsChangedIn(discussion),
    outageSec: sum(outagesDuring(discussion, scope).map(({ from, to }) => to - from)) / 1000,
    ideas: discussion.coded
      ? {
          people: ideas(false, false),
          ai: ideas(true, false),
          topPeople: ideas(false, true),
          topAi: ideas(true, true),
        }
      : undefined,
    ...measure(room, discussion.events, discussion.turns),
  };
}
