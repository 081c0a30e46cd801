import { byKey } from "@/core/basics/collections";
import type { Plan } from "@/core/study/plan";
import { takeAttendance } from "./attendance";
import { placeLatecomers } from "./class-groups";
import type { Clocks, Moment } from "./moment";
import type { GroupState, MeetingFacts, Member, StudyState, Tick } from "./state";
import { isAtDoor, isInLobby } from "./state";
import { abandonedMs, dropIfGone, end, endWaitForOthers, moveOn } from "./steps";
import { absentMs, gatheringEndsAt, isPresent, runsOut } from "./time";

// A class is a study whose host sets the pace. Each of its meetings is one question's discussion.
// Its groups are `finished` between questions, until the host starts the next.

const dayMs = 24 * 3_600_000;
/** A class that nobody has had open for this long has been forgotten, and ends by itself. */
const forgottenMs = 30 * dayMs;

/** The question that a class is on, or last had. It is 0 before the start. */
export function questionOf({ groups }: Pick<StudyState, "groups">): number {
  return groups.reduce((latest, { meeting }) => Math.max(latest, meeting), 0);
}

export function isUnderWay({ groups }: Pick<StudyState, "groups">): boolean {
  return groups.some(({ status }) => status === "active");
}

/** Those who have got as far as the lobby, and have no group for this question. */
export function withoutGroup(moment: Moment, question: number): Member[] {
  const current = new Set(
    moment.groups.filter(({ meeting }) => meeting === question).map(({ id }) => id),
  );
  return moment.people.filter(
    ({ status, step, groupId }) =>
      status === "active" && step >= moment.plan.lobbyStep && !current.has(groupId ?? ""),
  );
}

/** Of the members who have this question open, who is at the door and who is still reading. */
function readiness(plan: Plan, group: GroupState, members: Member[]): [Member[], Member[]] {
  const here = members.filter(
    (person) => isPresent(person) && plan.steps[person.step]?.meeting === group.meeting,
  );
  const ready = here.filter((person) => isAtDoor(person, group, plan));
  return [ready, here.filter((person) => !ready.includes(person))];
}

/** Whether a room's clock should start. Those who are not ready by then come in late. */
export function mayBegin(clocks: Clocks, group: GroupState, members: Member[]): boolean {
  const [ready, reading] = readiness(clocks.plan, group, members);
  const waitedEnough = clocks.now >= (gatheringEndsAt(clocks, group) ?? Infinity);
  return ready.length > 0 && (reading.length === 0 || waitedEnough);
}

export function runClass(moment: Moment, tick: Tick): void {
  const { design, plan, now } = moment;
  const active = moment.people.filter(({ status }) => status === "active");
  for (const person of active) if (tick.here.has(person.id)) person.away = false;
  takeAttendance(moment, tick);
  for (const person of active) {
    if (isInLobby(person, plan)) person.lobbyAt ??= person.movedAt;
    // Being away costs them nothing and frees their room to decide, so no excuse puts it off.
    person.away ||= runsOut(moment, design.dropout.graceSec * 1000 - absentMs(moment, person, []));
  }

  const members = byKey(active, ({ groupId }) => groupId);
  const rooms = moment.groups
    .filter(({ status }) => status === "active")
    .map((group) => {
      const facts = tick.meetings.get(group.id);
      return { group, facts: facts?.meeting === group.meeting ? facts : undefined };
    });
  for (const { group, facts } of rooms) conduct(moment, group, members.get(group.id) ?? [], facts);

  const question = questionOf(moment);
  const done = question === plan.meetings.length && !isUnderWay(moment);
  const forgotten =
    question > 0 &&
    active.length > 0 &&
    active.every((person) => runsOut(moment, forgottenMs - absentMs(moment, person)));
  if (done || forgotten) moment.endedAt ??= now;
  if (!moment.endedAt && isUnderWay(moment))
    placeLatecomers(moment, withoutGroup(moment, question).filter(isPresent), question, tick);

  const groups = new Map(moment.groups.map((group) => [group.id, group]));
  for (const person of active.filter(({ status }) => status === "active"))
    carryAlong(moment, tick, person, groups.get(person.groupId ?? ""));
  // This comes last, so that a group waits for those who have just been carried to its reading page.
  for (const { group, facts } of rooms)
    waitForReaders(moment, group, members.get(group.id) ?? [], facts);
}

function conduct(
  moment: Moment,
  group: GroupState,
  members: Member[],
  facts: MeetingFacts | undefined,
): void {
  for (const person of members)
    if (facts?.seats.includes(person.id)) person.seatedIn = group.meeting;
  // A room that exists is closed first, by the server, and its group ends on the next tick.
  const neverOpened = !facts && (members.length === 0 || moment.endedAt);
  if (facts?.status === "held") group.status = "finished";
  else if (facts?.status === "abandoned" || neverOpened) group.status = "failed";
}

function waitForReaders(
  moment: Moment,
  group: GroupState,
  members: Member[],
  facts: MeetingFacts | undefined,
): void {
  const [ready, reading] = readiness(moment.plan, group, members);
  if (facts?.status === "waiting" && ready.length > 0 && reading.length > 0) {
    group.gatheringSince ??= moment.now;
    // The server starts the room when this runs out, by `mayBegin`.
    runsOut(moment, (gatheringEndsAt(moment, group) ?? Infinity) - moment.now);
  } else {
    for (const person of members) endWaitForOthers(moment, person, group);
    group.gatheringSince = null;
  }
}

/** Keeps someone up with the class, whether or not they press anything. */
function carryAlong(
  moment: Moment,
  tick: Tick,
  person: Member,
  group: GroupState | undefined,
): void {
  const { plan, pacing, now, endedAt } = moment;
  if (!group) {
    if (endedAt) end(moment, person, "no-group");
    // They can come back by themselves, and until then hold none of the places.
    else dropIfGone(moment, tick, person, dayMs);
    return;
  }
  if (pacing.skips(moment, person, person.step, group)) moveOn(moment, person, group);
  const step = plan.steps[person.step];
  if (person.status !== "active" || !step) return;

  if (endedAt) {
    const idle =
      step.kind === "discussion" || runsOut(moment, abandonedMs - absentMs(moment, person));
    if (idle && runsOut(moment, endedAt + abandonedMs - now))
      end(moment, person, pacing.ending(person));
    return;
  }
  // Whoever is still on an earlier question is taken to the start of this one, unless a page asks them something.
  const lags = (): boolean => {
    const at = plan.steps[person.step];
    const asks = at?.kind === "page" && at.page.questions.length > 0;
    return (at?.meeting ?? Infinity) < group.meeting && !asks;
  };
  while (group.status === "active" && lags()) moveOn(moment, person, group);
}
