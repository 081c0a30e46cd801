import type { RoomState } from "@/core/room/state";
import { sizeRange } from "@/core/study/group-size";
import { pacingOf } from "@/core/study/lifecycle/pacing";
import { groupIn } from "@/core/study/lifecycle/state";
import { meetingAfter, meetingStep } from "@/core/study/plan";
import type { ParticipantRecord, RoomHead, Scope } from "./scope";

/** The round in which someone left their group, if they did before their rounds were over. */
export function roundLeft({ study, groups }: Scope, person: ParticipantRecord): number | undefined {
  if (!study || !person.groupId) return undefined;
  if (person.leftBehind) {
    const cell = groups.find(({ id }) => id === person.groupId)?.cell ?? 0;
    return meetingStep(study.plan, meetingAfter(study.plan, person.seatedIn, cell) ?? 0)?.round;
  }
  if (["active", "completed", "group-ended"].includes(person.status)) return undefined;
  return study.plan.steps[person.step]?.round;
}

/** How many of a room's group had left by its round. */
export function leftBy(scope: Scope, { groupId, round }: RoomHead): number {
  return scope.participants.filter(
    (person) =>
      groupIn(person, round) === groupId && (roundLeft(scope, person) ?? Infinity) <= round,
  ).length;
}

/** Whether someone had got past a round's ballot. Their step outlives their answers. */
export function returnedBallot(
  { study, participants }: Scope,
  seat: string,
  round: number,
): boolean {
  const ballot = study?.plan.steps.findIndex(
    (step) => step.kind === "page" && step.round === round && step.source === "ballot",
  );
  const reached = participants.find(({ id }) => id === seat)?.step ?? 0;
  return ballot !== undefined && ballot >= 0 && reached > ballot;
}

/** Those whom the host of a class took out of this room, and put in another. */
export function movedFrom(
  { participants }: Scope,
  head: RoomHead,
  room: RoomState,
): ParticipantRecord[] {
  const gone = room.people.filter(({ attendance }) => attendance === "removed");
  return gone
    .flatMap(({ seat }) => participants.find(({ id }) => id === seat) ?? [])
    .filter((person) => groupIn(person, head.round) !== head.groupId);
}

/** How many people a room's group began with. In a class it is all who sat there and were not moved. */
export function sizeOf(scope: Scope, head: RoomHead, room: RoomState): number {
  const { design } = scope.study ?? {};
  if (design && room.startedAt && pacingOf(design).isExperiment)
    return sizeRange(design.groupSize).min;
  return room.people.length - movedFrom(scope, head, room).length;
}
