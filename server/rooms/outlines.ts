import type { Position } from "@/core/contract/protocol";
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

/** How a room stands: who is in it, and whether its clock has started or stopped. */
export type Outline = Pick<RoomState, "setup" | "people"> & { id: string } & (
    | { status: "waiting" | "running" }
    /** The conversation has stopped changing, so a closed room's outline has all of it. */
    | { status: "closed"; whole: RoomState }
  );

export function outlineOf({ id, state }: Pick<Room, "id" | "state">): Outline {
  const { setup, people, status } = state;
  return status === "closed"
    ? { id, setup, people, status, whole: state }
    : { id, setup, people, status };
}

/** Lets a node see how rooms stand without holding them. */
export class Outlines {
  private readonly known = new Map<string, Position & { outline: Outline; usedAt: number }>();
  /** Setups are kept once, since a study's rooms share a few and each is larger than the rest of an outline. */
  private readonly setups = new Map<string, RoomState["setup"]>();

  constructor(
    private readonly rooms: Rooms,
    private readonly log: RoomLog,
    private readonly peers: Peers,
  ) {}

  /** Outlines of these rooms as stored now. A lone node gets none, since it may as well open the rooms. */
  async of(ids: string[]): Promise<Map<string, Outline>> {
    const found = new Map<string, Outline>();
    if (await this.peers.alone()) return found;
    const positions = ids.flatMap((id) => {
      const loaded = this.rooms.cached(id);
      if (loaded) found.set(id, outlineOf(loaded));
      const known = loaded ? undefined : this.known.get(id);
      return known ? { id, epoch: known.epoch, seq: known.seq } : [];
    });
    const usedAt = this.rooms.clock.now();
    for (const { id, seq } of await this.log.withNothingBut(conversation, positions)) {
      const known = this.known.get(id);
      if (known) found.set(id, Object.assign(known, { seq, usedAt }).outline);
    }
    for (const id of ids) {
      const outline = found.get(id) ?? (await this.read(id));
      if (outline) found.set(id, outline);
    }
    return found;
  }

  /** Forgets the rooms that nobody asks about any more. */
  expire(): void {
    const usedSince = this.rooms.clock.now() - unusedMs;
    for (const [id, { usedAt }] of this.known) if (usedAt < usedSince) this.known.delete(id);
    if (this.known.size === 0) this.setups.clear();
  }

  private async read(id: string): Promise<Outline | undefined> {
    const stored = await this.log.read(id, beginning);
    if (!stored) return undefined;
    const state = replayLog(stored.events);
    const key = JSON.stringify(state.setup);
    const setup = this.setups.get(key) ?? state.setup;
    this.setups.set(key, setup);
    const outline = outlineOf({ id, state: { ...state, setup } });
    const { epoch, seq } = stored;
    this.known.set(id, { outline, epoch, seq, usedAt: this.rooms.clock.now() });
    return outline;
  }
}
