import type { Ending } from "@/core/study/endings";
import type { Plan, Step } from "@/core/study/plan";
import { stepAfter } from "@/core/study/plan";
import { endExcuse, endVisit } from "./attendance";
import type { Moment } from "./moment";
import type { GroupState, Member, Tick } from "./state";
import { isAtConsent, isInLobby, noCheck, waitsForOthers } from "./state";
import { absentMs, connectedMs, paidWaitMs, runsOut } from "./time";

/** Someone whom nobody is waiting for may stay away this long before they give up their place. */
export const abandonedMs = 30 * 60_000;
/**
 * How long someone may stay away before consent, when a replacement may be on the way. Both limits
 * leave time for a page to load.
 */
const beforeConsentMs = { afterGoodbye: 15_000, otherwise: 60_000 };

/** Drops someone who has been absent for `allowedMs` or, if they have not consented, for much less. */
export function dropIfGone(moment: Moment, tick: Tick, person: Member, allowedMs: number): void {
  const { afterGoodbye, otherwise } = beforeConsentMs;
  const briefMs = tick.partings.get(person.id) === "goodbye" ? afterGoodbye : otherwise;
  const limitMs = isAtConsent(person, moment.plan) ? briefMs : allowedMs;
  if (runsOut(moment, limitMs - absentMs(moment, person))) end(moment, person, "dropped");
}

/** Adds someone's wait in the lobby to their total. Call it just before they leave the lobby, by any way. */
export function leaveLobby(moment: Moment, person: Member): void {
  if (!isInLobby(person, moment.plan)) return;
  person.waitedMs += paidWaitMs(moment, person);
  Object.assign(person, noCheck, { away: false });
}

/** Adds to someone's total their wait before a meeting, which began when they finished their last page. */
export function endWaitForOthers(moment: Moment, person: Member, group: GroupState): void {
  if (waitsForOthers(person, group, moment.plan))
    person.waitedMs += connectedMs(moment, person, person.movedAt);
}

export function end(moment: Moment, person: Member, ending: Ending): void {
  const group = moment.groups.find(({ id }) => id === person.groupId);
  if (group) endWaitForOthers(moment, person, group);
  leaveLobby(moment, person);
  endVisit(person, moment.now);
  endExcuse(person, moment.now);
  person.endedAt ??= moment.now;
  person.status = ending;
}

/** Whether a step belongs to a meeting that a failed group did not hold. */
export function isCancelled(step: Step | undefined, group: GroupState | undefined): boolean {
  return group?.status === "failed" && (step?.meeting ?? 0) >= group.meeting;
}

/** Takes someone to their next step, past the meetings that they missed or that were not held. */
export function moveOn(moment: Moment, person: Member, group: GroupState | undefined): void {
  const { plan, pacing, now } = moment;
  do person.step = stepAfter(plan, person.step, group?.cell);
  while (pacing.skips(moment, person, person.step, group));
  if (person.step === plan.lobbyStep) person.lobbyAt = now;
  if (person.step >= plan.steps.length) end(moment, person, pacing.ending(person, group));
}

/** Whether someone came to a step, and was not taken past it. */
export function cameTo(
  plan: Plan,
  index: number,
  { step, seatedIn, leftBehind }: Pick<Member, "step" | "seatedIn" | "leftBehind">,
  group: Pick<GroupState, "status" | "meeting" | "cell"> | undefined,
): boolean {
  if (step <= index) return step === index;
  if (stepAfter(plan, index - 1, group?.cell) !== index) return false;
  const firstLost = Math.min(
    group?.status === "failed" ? group.meeting : Infinity,
    leftBehind ? seatedIn + 1 : Infinity,
  );
  if ((plan.steps[index]?.meeting ?? 0) < firstLost) return true;
  return index < (plan.meetings[firstLost - 1] ?? 0) + Number(seatedIn >= firstLost);
}
