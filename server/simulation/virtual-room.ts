import type { Setup } from "@/core/room/events";
import type { RoomState } from "@/core/room/state";
import { Runner } from "@/server/facilitation/runner";
import { Scheduler } from "@/server/facilitation/scheduler";
import type { Facilitator } from "@/server/facilitation/toolkit/facilitator";
import { keepDeadlines } from "@/server/rooms/deadlines";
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
  ) {
    this.store = new MemoryStore(setup, facilitator.hash, clock.now());
    this.rooms = new Rooms(this.store, clock);
    keepDeadlines(this.rooms);
    const typingUntil = (): number => this.typingUntil;
    new Scheduler(
      new Runner({ rooms: this.rooms, facilitator: async () => facilitator, typingUntil }),
    );
  }

  get state(): RoomState {
    const room = this.rooms.cached(this.id);
    if (!room) throw new Error("Nobody has joined the room yet");
    return room.state;
  }
}
