import { quorum } from "./board";
import type { SeatCommand } from "./commands";
import type { NewEvent } from "./events";
import type { Ruling } from "./refusal";
import { present, type RoomState, stillCounts } from "./state";

const finished: NewEvent = { type: "closed", reason: "finished" };

function areAllReady(room: RoomState): boolean {
  const here = present(room);
  return here.length >= quorum(room) && here.every(({ seat }) => room.finishers.includes(seat));
}

/** Who a group that is ready to finish would leave out: people who are away, and how many never came. */
export function missedByFinishing(
  room: RoomState,
): { away: string[]; neverCame: number } | undefined {
  if (!areAllReady(room)) return undefined;
  const away = room.people
    .filter((person) => person.attendance === "left" && stillCounts(person))
    .map(({ seat }) => seat)
    .filter((seat) => !room.finishers.includes(seat));
  const neverCame = Math.max(0, room.setup.expected - room.people.length);
  return away.length + neverCame > 0 ? { away, neverCame } : undefined;
}

export function decideFinish(
  room: RoomState,
  command: Extract<SeatCommand, { type: "finish" | "finish-anyway" }>,
): Ruling {
  if (!room.setup.earlyFinish) return "not-allowed";
  if (command.type === "finish") return [{ type: "finish-voted", yes: command.yes }];
  return areAllReady(room) ? [finished] : "gone";
}

/** The room closes by itself only if that leaves nobody out. Otherwise the group is asked first. */
export function settleFinish(room: RoomState): NewEvent[] {
  return room.finishers.length > 0 && areAllReady(room) && !missedByFinishing(room)
    ? [finished]
    : [];
}
