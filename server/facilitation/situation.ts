import { languageOf } from "@/server/platform/language";
import type { Room } from "@/server/rooms/rooms";
import type { Check, Facilitator, Situation } from "./toolkit/facilitator";
import type { TurnUnderWay } from "./turn-record";

export function situationOf(
  { state, cursor }: Room,
  { settings }: Facilitator,
  now: number,
): Situation {
  return { room: state, cursor, settings, now, language: languageOf(state.setup.language) };
}

export function checkOf(
  { turn, facilitator }: TurnUnderWay,
  stage: Check<unknown>["stage"],
  current: Room,
  now: number,
): Check<unknown> {
  const { trigger, room: seen, now: began } = turn;
  return { stage, trigger, seen, began, ...situationOf(current, facilitator, now) };
}
