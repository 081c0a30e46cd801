import { limits } from "@/core/basics/limits";
import { comparable } from "@/core/basics/text";
import { isSettling, labelsSoFar } from "./board";
import { byFacilitator, type NewEvent, type Source } from "./events";
import type { RoomState } from "./state";

/** A group first has most of its time for ideas to itself. */
const ownShare = 0.6;

/** When a facilitator may bring in another group's option. It is never, once it has or the group is choosing. */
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
