import type { Setup } from "@/core/events";
import type { RoomState } from "@/core/state";
import type { Facilitator } from "../facilitation/facilitator";
import { Runner } from "../facilitation/runner";
import { Scheduler } from "../facilitation/scheduler";
import { keepDeadlines } from "../rooms/deadlines";
import { Rooms } from "../rooms/rooms";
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
