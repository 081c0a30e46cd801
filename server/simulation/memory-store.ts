import type { Position } from "@/core/contract/protocol";
import type { RoomEvent, Setup } from "@/core/room/events";
import { openingEvents } from "@/core/room/opening";
import type { TurnRecord } from "@/core/room/turn";
import type { Append, RoomStore, StoredRoom } from "@/server/rooms/store";

/** The log of one room, with no database behind it. */
export class MemoryStore implements RoomStore {
  readonly turns: TurnRecord[] = [];
  readonly events: RoomEvent[];
  private cursor: StoredRoom["cursor"] = {};

  constructor(
    setup: Setup,
    private readonly treatmentHash: string,
    at: number,
  ) {
    this.events = openingEvents(setup, at);
  }

  async read(_roomId: string, after: Position): Promise<StoredRoom> {
    const { treatmentHash, cursor } = this;
    const events = this.events.slice(after.epoch === 1 ? after.seq : 0);
    const head = { epoch: 1, seq: this.events.length, turnCount: this.turns.length };
    return { ...head, treatmentHash, inRehearsal: false, inStudy: false, cursor, events };
  }

  async append({ expected, events, turns, cursor }: Append): Promise<boolean> {
    if (expected.seq !== this.events.length || expected.turnCount !== this.turns.length)
      return false;
    this.events.push(...events);
    this.turns.push(...turns);
    this.cursor = cursor;
    return true;
  }
}
