import { limits } from "@/core/basics/limits";
import { comparable } from "@/core/basics/text";
import { isSettling, labelsSoFar } from "./board";
import { byFacilitator, type NewEvent, type Source } from "./events";
import type { RoomState } from "./state";

/** The share of the time for ideas that passes before another group's option may be brought in. */
const ownShare = 0.6;

/**
 * The time from which a facilitator may bring in another group's option. Infinity if it has
 * already, or the group is choosing.
 */
export function borrowsFrom(room: RoomState): number {
  const { setup, status, options, startedAt, schedule } = room;
  const open =
    setup.board && !setup.options && setup.agents.length > 0 && options.length < limits.roomOptions;
  const done = options.some(({ origin }) => origin === "elsewhere");
  return open && !done && status === "running" && !isSettling(room)
    ? startedAt + ownShare * (schedule.convergesAt - startedAt)
    : Infinity;
}

const lacks = (room: RoomState, label: string): boolean =>
  !labelsSoFar(room).includes(comparable(label));

export function borrow(room: RoomState, text: string, from: Source, now: number): NewEvent[] {
  return now >= borrowsFrom(room) && !room.pausedAt && lacks(room, text)
    ? [{ type: "option-added", origin: "elsewhere", raisedBy: byFacilitator, from, text }]
    : [];
}
