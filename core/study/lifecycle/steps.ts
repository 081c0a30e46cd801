import type { Ending } from "@/core/study/endings";
import { stepAfter } from "@/core/study/plan";
import { endVisit } from "./attendance";
import type { GroupState, Member, Moment } from "./state";
import { isInLobby, noCheck } from "./state";
import { paidWaitMs } from "./time";
/** Closes the books on someone's wait. It is called just before they leave the lobby, by any way. */
export function leaveLobby(moment: Moment, person: Member): void {
  if (!isInLobby(person, moment.plan)) return;
  person.waitedMs += paidWaitMs(moment, person);
  Object.assign(person, noCheck, { away: false });
}

export function end(moment: Moment, person: Member, ending: Ending): void {
  leaveLobby(moment, person);
  endVisit(person, moment.now);
  person.endedAt ??= moment.now;
  person.status = ending;
}

/** Takes someone to their next step. One who was left behind skips the rounds that they missed. */
export function moveOn(moment: Moment, person: Member, group: GroupState | undefined): void {
  const { plan, now } = moment;
  const missed = (step: number): boolean =>
    person.leftBehind && (plan.steps[step]?.round ?? 0) > person.seatedIn;
  do person.step = stepAfter(plan, person.step, group?.cell);
  while (missed(person.step));
  if (person.step === plan.lobbyStep) person.lobbyAt = now;
  if (person.step === plan.steps.length)
    end(moment, person, person.leftBehind ? "left-behind" : "completed");
}
