import type { Design } from "@/core/study/design";
import { isUnderWay, questionOf, withoutGroup } from "./class";
import { deal, join, membersOf, placeLatecomers } from "./class-groups";
import type { Moment } from "./moment";
import type { Grouped, HostAct } from "./state";
import { absentMs } from "./time";

/** Why the host of a class cannot do this now. */
export type HostRefusal = "class-over" | "not-next" | "nobody-here" | "not-movable" | "room-over";

/** A phone that has been locked for less than this is taken to be still in the hall. */
const inHallMs = 10 * 60_000;

export function applyHostAct(
  moment: Moment,
  act: Exclude<HostAct, { type: "gathered" }>,
): HostRefusal | undefined {
  if (act.type === "class-ended") {
    moment.endedAt ??= moment.now;
    return undefined;
  }
  if (moment.endedAt) return "class-over";
  return act.type === "question-started" ? start(moment, act.question) : move(moment, act);
}

/** Starts a question for the class. The host names its number, so a second click does nothing. */
function start(moment: Moment, question: number): HostRefusal | undefined {
  const last = questionOf(moment);
  if (question <= last) return undefined;
  if (question > last + 1 || question > moment.plan.meetings.length || isUnderWay(moment))
    return "not-next";
  if (!moment.design.lobby.regroup) {
    for (const group of moment.groups.filter((each) => membersOf(moment, each).length > 0))
      Object.assign(group, { status: "active", meeting: question });
  }
  const people = withoutGroup(moment, question).filter(
    (person) => absentMs(moment, person) < inHallMs,
  );
  if (isUnderWay(moment)) placeLatecomers(moment, people, question, { meetings: new Map() });
  else deal(moment, people, question);
  return isUnderWay(moment) ? undefined : "nobody-here";
}

/** A move to a group that is still talking takes effect at once. Any other is for the next question. */
function move(
  moment: Moment,
  { id, groupId }: HostAct & { type: "moved" },
): HostRefusal | undefined {
  const { design, plan, now } = moment;
  const question = questionOf(moment);
  const person = moment.people.find((each) => each.id === id);
  const group = moment.groups.find((each) => each.id === groupId && each.meeting === question);
  if (!person || !isMovable(design, person) || person.step < plan.lobbyStep) return "not-movable";
  if (!group) return "room-over";
  if (person.groupId === groupId) return undefined;
  if (group.status !== "active") {
    if (design.lobby.regroup || question === plan.meetings.length) return "room-over";
    const own = moment.groups.find((each) => each.id === person.groupId);
    if (own?.status === "active") return "room-over";
    join(moment, person, group);
    return undefined;
  }
  join(moment, person, group);
  person.seatedIn = Math.min(person.seatedIn, question - 1);
  // Someone whose own group finished early may have gone on, even to the end.
  const door = plan.meetings[question - 1] ?? 0;
  if (person.step > door)
    Object.assign(person, { status: "active", step: door, movedAt: now, endedAt: null });
  return undefined;
}

/** Someone who has finished can be brought back, unless the debrief may have told them the answer. */
export function isMovable({ debrief }: Design, { status }: { status: string }): boolean {
  return status === "active" || (status === "completed" && !debrief);
}

/** Whether the host has put them in their present group by hand, for this question or the next. */
export function wasMoved({ lobby }: Design, { groupId, memberships }: Grouped): boolean {
  const [before, last] = [memberships.at(-2), memberships.at(-1)];
  if (last && last.groupId !== groupId) return true;
  if (!before || before.groupId === groupId) return false;
  return before.round === last?.round || !lobby.regroup;
}
