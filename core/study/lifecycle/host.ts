import { isUnderWay, questionOf, withoutGroup } from "./class";
import { deal, join, membersOf, placeLatecomers } from "./class-groups";
import type { HostAct, Moment } from "./state";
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

/** It names the question, so a second click does nothing. */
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

function move(
  moment: Moment,
  { id, groupId }: HostAct & { type: "moved" },
): HostRefusal | undefined {
  const { design, plan } = moment;
  const question = questionOf(moment);
  const person = moment.people.find((each) => each.id === id && each.status === "active");
  const group = moment.groups.find((each) => each.id === groupId && each.meeting === question);
  if (!person || person.step < plan.lobbyStep) return "not-movable";
  if (!group) return "room-over";
  if (person.groupId === groupId) return undefined;
  // Between questions, it is for the next one.
  if (!isUnderWay(moment) && !design.lobby.regroup) {
    join(moment, person, group);
    return undefined;
  }
  if (group.status !== "active") return "room-over";
  if (person.step > (plan.meetings[question - 1] ?? 0)) return "not-movable";
  join(moment, person, group, question - 1);
  person.seatedIn = Math.min(person.seatedIn, question - 1);
  return undefined;
}
