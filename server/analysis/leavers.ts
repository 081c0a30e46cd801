import type { RoomState } from "@/core/room/state";
import { sizeRange } from "@/core/study/group-size";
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

/** How many people a room's group began with. In a class it is all who sat there and were not moved. */
export function sizeOf({ study, participants }: Scope, head: RoomHead, room: RoomState): number {
  if (!study || !room.startedAt) return room.people.length;
  if (!study.design.lobby.hosted) return sizeRange(study.design.groupSize).min;
  const seats = new Set(room.people.map(({ seat }) => seat));
  return participants.filter(
    (person) => seats.has(person.id) && groupIn(person, head.round) === head.groupId,
  ).length;
}
