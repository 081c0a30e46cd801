import type { Setup } from "@/core/room/events";
import type { RoomState } from "@/core/room/state";
import { runRoomsHere } from "@/server/facilitation/run-rooms";
import type { Briefing, Facilitator } from "@/server/facilitation/toolkit/facilitator";
import { Rooms } from "@/server/rooms/rooms";
import { MemoryStore } from "./memory-store";
import type { VirtualClock } from "./virtual-clock";

/** One room in memory, with the same deadlines, scheduler and runner as a live one. */
export class VirtualRoom {
  readonly store: MemoryStore;
  readonly rooms: Rooms;
  typingUntil = 0;

  constructor(
    readonly id: string,
    setup: Setup,
    facilitator: Facilitator,
    clock: VirtualClock,
    briefing?: Briefing,
  ) {
    this.store = new MemoryStore(setup, facilitator.hash, clock.now());
    this.rooms = new Rooms(this.store, clock);
    runRoomsHere(this.rooms, () => facilitator, {
      typingUntil: () => this.typingUntil,
      briefing: briefing && (async () => briefing),
    });
  }

  get state(): RoomState {
    const room = this.rooms.cached(this.id);
    if (!room) throw new Error("Nobody has joined the room yet");
    return room.state;
  }
}
