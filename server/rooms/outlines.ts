import type { RoomEvent } from "@/core/room/events";
import { replayLog } from "@/core/room/reduce";
import type { RoomState } from "@/core/room/state";
import type { Peers } from "@/server/platform/peers";
import type { RoomLog } from "./room-log";
import type { Room, Rooms } from "./rooms";
import { beginning } from "./store";

/** The frequent events, none of which changes who is in a room or how its clock stands. */
const conversation: RoomEvent["type"][] = [
  "posted",
  "reacted",
  "offered",
  "option-added",
  "stance-set",
  "motion-voted",
];
const unusedMs = 10_000;

/**
 * Lets a node see how rooms stand without holding them. A running room's outline has its settings,
 * its people's attendance and its clock, and none of its conversation. Any other room is given whole.
 */
export class Outlines {
  private readonly known = new Map<string, { room: Room; checkedTo: number; usedAt: number }>();
  /** Setups are kept once, since a study's rooms share a few and each is larger than the rest of an outline. */
  private readonly setups = new Map<string, RoomState["setup"]>();

  constructor(
    private readonly rooms: Rooms,
    private readonly log: RoomLog,
    private readonly peers: Peers,
  ) {}

  /** Outlines of these rooms as stored now. A lone node gets none, since it may as well open the rooms. */
  async of(ids: string[]): Promise<Map<string, Room>> {
    const found = new Map<string, Room>();
    if (await this.peers.alone()) return found;
    const positions = ids.flatMap((id) => {
      const loaded = this.rooms.cached(id);
      if (loaded) found.set(id, loaded);
      const known = loaded ? undefined : this.known.get(id);
      return known ? { id, epoch: known.room.epoch, seq: known.checkedTo } : [];
    });
    const usedAt = this.rooms.clock.now();
    for (const { id, seq } of await this.log.withNothingBut(conversation, positions)) {
      const known = this.known.get(id);
      if (known) found.set(id, Object.assign(known, { checkedTo: seq, usedAt }).room);
    }
    for (const id of ids) {
      const room = found.get(id) ?? (await this.read(id));
      if (room) found.set(id, room);
    }
    return found;
  }

  /** Forgets the rooms that nobody asks about any more. */
  expire(): void {
    const usedSince = this.rooms.clock.now() - unusedMs;
    for (const [id, { usedAt }] of this.known) if (usedAt < usedSince) this.known.delete(id);
    if (this.known.size === 0) this.setups.clear();
  }

  private async read(id: string): Promise<Room | undefined> {
    const stored = await this.log.read(id, beginning);
    if (!stored) return undefined;
    const { events, seq, ...columns } = stored;
    const whole = replayLog(events);
    const key = JSON.stringify(whole.setup);
    const setup = this.setups.get(key) ?? whole.setup;
    this.setups.set(key, setup);
    const state = { ...whole, ...(whole.status === "running" && noConversation), setup };
    const room = { ...columns, id, cursor: {}, state };
    this.known.set(id, { room, checkedTo: seq, usedAt: this.rooms.clock.now() });
    return room;
  }
}

const noConversation: Partial<RoomState> = {
  posts: [],
  phrases: [],
  notices: [],
  options: [],
  offers: [],
  goRounds: [],
  lastPersonPost: undefined,
  lastFacilitatorPost: undefined,
};
