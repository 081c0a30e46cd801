import type { Step } from "@/core/study/plan";
import { meetingStep } from "@/core/study/plan";
import { applyHostAct, type HostRefusal } from "./host";
import type { Moment, Rules } from "./moment";
import { pacingOf } from "./pacing";
import type { GroupState, Happening, Member, StudyState } from "./state";
import { isInLobby, isInRounds } from "./state";
import { end, isCancelled, moveOn } from "./steps";

/** Why a happening does not fit: the person is no longer at that step, their ending is final, or they have been told the answers. */
export type LifecycleRefusal = "moved-on" | "final" | "debriefed" | HostRefusal;

/**
 * The only thing that changes a participant's or a group's status. It is pure, and changes none of
 * its inputs. `docs/lifecycle.md` has its states and rules on one page.
 */
export function advance(
  state: StudyState,
  happening: Happening,
  now: number,
  rules: Rules,
): StudyState | LifecycleRefusal {
  const moment: Moment = {
    ...rules,
    pacing: pacingOf(rules.design),
    now,
    dueAt: Infinity,
    people: state.people.map((person) => ({ ...person })),
    groups: state.groups.map((group) => ({ ...group })),
    outages: state.outages,
    endedAt: state.endedAt,
  };
  const refusal = apply(moment, happening);
  if (
    happening.type === "tick" ||
    happening.type === "moved" ||
    happening.type === "question-started"
  )
    recordMemberships(moment);
  const { people, groups, outages, endedAt, dueAt } = moment;
  return refusal ?? { people, groups, outages, endedAt, dueAt };
}

/** Writes down each person's group for the round that it has come to. */
function recordMemberships({ people, groups, plan }: Moment): void {
  const byId = new Map(groups.map((group) => [group.id, group]));
  for (const person of people) {
    const group = byId.get(person.groupId ?? "");
    const round = group && isInRounds(person, group) && meetingStep(plan, group.meeting)?.round;
    const last = person.memberships.at(-1);
    if (round && (last?.round !== round || last.groupId !== group.id))
      person.memberships = [...person.memberships, { round, groupId: group.id }];
  }
}

function apply(moment: Moment, happening: Happening): LifecycleRefusal | undefined {
  if (happening.type === "tick") {
    moment.pacing.tick(moment, happening);
    return undefined;
  }
  if (
    happening.type === "question-started" ||
    happening.type === "moved" ||
    happening.type === "class-ended"
  )
    return applyHostAct(moment, happening);
  if (happening.type === "gathered") return gather(moment);
  const person = moment.people.find(({ id }) => id === happening.id);
  if (!person || person.status === "withdrawn") return "final";
  const group = moment.groups.find(({ id }) => id === person.groupId);

  switch (happening.type) {
    case "finished-step":
      return finishStep(moment, person, group, happening.step);
    case "confirmed":
      return confirm(moment, person);
    case "ended":
      end(moment, person, happening.ending);
      return undefined;
    case "reinstated":
      return reinstate(moment, person, group);
  }
}

function finishStep(
  moment: Moment,
  person: Member,
  group: GroupState | undefined,
  step: number,
): LifecycleRefusal | undefined {
  if (person.status !== "active" || person.step !== step || isInLobby(person, moment.plan))
    return "moved-on";
  const current = moment.plan.steps[step];
  // Nobody finishes a group step alone.
  if (current?.kind === "group" || moment.pacing.holdsBack(moment.plan, person, group))
    return "moved-on";
  if (current?.kind === "discussion") person.seatedIn = Math.max(person.seatedIn, current.meeting);
  person.movedAt = moment.now;
  moveOn(moment, person, group);
  return undefined;
}

/** Once a class is over, takes whoever is still looking at their closed room on to what follows it. */
function gather(moment: Moment): undefined {
  if (!moment.endedAt) return;
  const groups = new Map(moment.groups.map((group) => [group.id, group]));
  for (const person of moment.people.filter(({ step }) => moment.plan.meetings.includes(step)))
    finishStep(moment, person, groups.get(person.groupId ?? ""), person.step);
}

function confirm({ plan, now }: Moment, person: Member): LifecycleRefusal | undefined {
  if (!isInLobby(person, plan)) return "moved-on";
  if (person.away) Object.assign(person, { away: false, movedAt: now });
  person.ready ||= now < (person.checkEndsAt ?? 0);
  return undefined;
}

/** Whether a step is scored. The ballot is not, since it asks only what the group decided. */
const isScored = (step: Step): boolean =>
  step.kind === "page" &&
  step.source !== "ballot" &&
  step.page.questions.some(
    ({ type, key, attention }) => type === "task" || (key.length > 0 && !attention),
  );

/** Lets someone carry on from their step, with their group if it has held no meeting without them. */
function reinstate(
  moment: Moment,
  person: Member,
  group: GroupState | undefined,
): LifecycleRefusal | undefined {
  const { design, plan, pacing, now } = moment;
  if (person.status === "active") return "moved-on";
  if (person.step >= plan.steps.length) return "final";
  const isDebriefed = design.debrief && group && pacing.isDone(group, moment);
  if (
    isDebriefed &&
    plan.steps.slice(person.step).some((step) => isScored(step) && !isCancelled(step, group))
  )
    return "debriefed";
  Object.assign(person, { status: "active", endedAt: null, movedAt: now });
  if (person.step === plan.lobbyStep) person.lobbyAt = now;
  if (group) pacing.rejoin?.(moment, person, group);
  return undefined;
}
