import { byKey } from "@/core/basics/collections";
import { membersNeeded } from "@/core/study/group-size";
import { meetingAfter } from "@/core/study/plan";
import { isExcused } from "./attendance";
import type { Moment } from "./moment";
import type { GroupState, MeetingFacts, Member, Tick } from "./state";
import { isAtDoor, isInRounds, meetingsHeld } from "./state";
import { abandonedMs, dropIfGone, endWaitForOthers, isCancelled, moveOn } from "./steps";
import { gatheringEndsAt, runsOut } from "./time";

/** Takes each group through its rounds, and ends the study for those who are done or gone. */
export function runRounds(moment: Moment, tick: Tick): void {
  const groups = new Map(moment.groups.map((group) => [group.id, group]));
  const groupOf = ({ groupId }: Member): GroupState | undefined => groups.get(groupId ?? "");
  // Another node may have moved a group on since its meeting was looked at.
  const meetingOf = ({ id, meeting }: GroupState): MeetingFacts | undefined =>
    tick.meetings.get(id)?.meeting === meeting ? tick.meetings.get(id) : undefined;
  const active = (): Member[] => moment.people.filter(({ status }) => status === "active");

  for (const person of active()) {
    const group = groupOf(person);
    if (group && meetingOf(group)?.seats.includes(person.id)) person.seatedIn = group.meeting;
    const allowedMs = isInRounds(person, group)
      ? moment.design.dropout.graceSec * 1000
      : abandonedMs;
    dropIfGone(moment, tick, person, allowedMs);
  }
  const members = byKey(moment.people, ({ groupId }) => groupId);
  for (const group of moment.groups) {
    if (group.status === "active")
      conduct(moment, group, members.get(group.id) ?? [], meetingOf(group));
  }
  // An ending that is paid goes only to someone who is there. The others get it if they return.
  for (const person of active()) {
    const group = groupOf(person);
    if (group && tick.here.has(person.id)) release(moment, person, group);
  }
}

function conduct(
  moment: Moment,
  group: GroupState,
  members: Member[],
  meeting: MeetingFacts | undefined,
): void {
  const { design, plan, now } = moment;
  const remaining = (): Member[] => members.filter((person) => isInRounds(person, group));
  const stopGathering = (): void => {
    for (const person of members) endWaitForOthers(moment, person, group);
    group.gatheringSince = null;
    if (group.holds.length > 0) group.holds = [];
  };
  if (meeting?.status === "held") {
    stopGathering();
    for (const person of remaining()) person.leftBehind = person.seatedIn < group.meeting;
    const next = meetingAfter(plan, group.meeting, group.cell);
    if (remaining().length === 0 && meeting.seats.length === 0) group.status = "failed";
    else if (next) group.meeting = next;
    else group.status = "finished";
    return;
  }

  const slow = remaining().filter((person) => !isAtDoor(person, group, plan));
  const gathering =
    meeting?.status === "waiting" && slow.length > 0 && slow.length < remaining().length;
  if (gathering) keepGathering(moment, group, slow);
  else stopGathering();
  if (runsOut(moment, (gatheringEndsAt(moment, group) ?? Infinity) - now)) {
    for (const person of slow) person.leftBehind = true;
    stopGathering();
  }

  if (meeting?.status === "abandoned" || remaining().length < membersNeeded(design)) {
    stopGathering();
    group.status = "failed";
  }
}

/** The countdown stands still while anyone whom the group waits for is excused. */
function keepGathering(moment: Moment, group: GroupState, slow: Member[]): void {
  const { now } = moment;
  group.gatheringSince ??= now;
  const held = slow.some((person) => isExcused(moment, person));
  const last = group.holds.at(-1);
  if (held && last?.to !== null) group.holds = [...group.holds, { from: now, to: null }];
  else if (!held && last?.to === null) group.holds = group.holds.with(-1, { ...last, to: now });
}

/** Moves on someone whose group step is done, or who stands before a meeting that will not be held with them. */
function release(moment: Moment, person: Member, group: GroupState): void {
  const step = moment.plan.steps[person.step];
  if (step?.kind === "group" && step.meeting <= meetingsHeld(group)) {
    person.movedAt = moment.now;
    moveOn(moment, person, group);
  } else if (person.leftBehind) {
    const atMeeting = step?.kind === "discussion" || step?.kind === "group";
    if (atMeeting && step.meeting > person.seatedIn) moveOn(moment, person, group);
  } else if (isCancelled(step, group)) {
    moveOn(moment, person, group);
  }
}
