import { limits } from "@/core/basics/limits";
import type { RoomState } from "@/core/room/state";
import type { Recording } from "./recording";

/** Seconds from a room's start, within what a recording can hold. */
export const secondsInto = (room: RoomState, at: number): number =>
  Math.min(Math.max(0, at - room.startedAt) / 1000, limits.roomMinutes * 60);

/** What a room's own log says of its task, as a recording has it. */
export function settingOf(room: RoomState): NonNullable<Recording["setting"]> {
  const { options, answer, board, rule, topN } = room.setup;
  // The schedule has moved with every pause and extension, as the posts' times have.
  const plannedSec = room.startedAt ? secondsInto(room, room.schedule.endsAt) : undefined;
  return { plannedSec, options, answer, board, rule, topN };
}
