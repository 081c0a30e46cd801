import { keepDeadlines } from "@/server/rooms/deadlines";
import type { Rooms } from "@/server/rooms/rooms";
import type { RunnerParts } from "./runner";
import { Runner } from "./runner";
import { Scheduler } from "./scheduler";
/** Runs every room that gets loaded into `rooms`, in this process: its deadlines and its turns. */
export function runRoomsHere(
  rooms: Rooms,
  facilitator: RunnerParts["facilitator"],
  more: Partial<Pick<RunnerParts, "typingUntil" | "briefing" | "onAbuse">> = {},
): void {
  keepDeadlines(rooms);
  new Scheduler(new Runner({ rooms, facilitator, typingUntil: () => 0, ...more }));
}
