import { setTimeout as sleep } from "node:timers/promises";
import type { Head } from "@/core/contract/protocol";
import { logFault } from "@/server/platform/log";
import type { Peers } from "@/server/platform/peers";
import type { AttendanceKeeper } from "./attendance";
import type { Holdings } from "./holdings";
import type { Presence } from "./presence";
import type { RoomLog } from "./room-log";
import { headOf, type Rooms } from "./rooms";

/**
 * A hint tells other nodes that a room has grown, so that they read it. A quiet node sends each at
 * once, and a busy one gathers them for this long, since each costs a commit.
 */
const hintEveryMs = 20;

/**
 * How long a room stays loaded once this node has no use for it. Among others, that is long enough
 * for its keeper to take over, and for a page's socket to follow the page.
 */
const idleMs = { alone: 180_000, amongOthers: 3_000 };

interface Parts {
  rooms: Rooms;
  roomLog: RoomLog;
  peers: Peers;
  presence: Presence;
  attendance: AttendanceKeeper;
  hasSockets(roomId: string): boolean;
  /** Absent on the embedded database, which has only one node. */
  holdings?: Holdings;
}

/**
 * Decides which rooms this node holds, and keeps them up to date with what other nodes write.
 * A node holds the rooms that are attended through it, those in which it is taking a turn or timing
 * an absence, and, as their keeper, its share of the running rooms that nobody attends.
 */
export class OtherNodes {
  private readonly unhinted = new Map<string, Head>();
  private hintedAt = 0;
  private readonly unannounced = new Set<string>();
  private announcing = false;
  private kept = new Set<string>();
  private alone = false;

  constructor(private readonly parts: Parts) {
    const { rooms, peers, presence } = parts;
    peers.on("head", (id, head) => this.follow(id, head));
    rooms.onReleased((id) => presence.forget(id));
    rooms.onChange(({ room, source }) => {
      if (!peers.linked) return;
      if (source === "loaded") void this.announce(room.id);
      if (source !== "written") return;
      if (this.unhinted.size === 0)
        setTimeout(() => this.hint(), Math.max(0, this.hintedAt + hintEveryMs - Date.now()));
      this.unhinted.set(room.id, headOf(room));
    });
  }

  /** Whether this node takes the room's attendance. One that has loaded a running room only in passing does not. */
  answersFor(id: string): boolean {
    const waiting = this.parts.rooms.cached(id)?.state.status === "waiting";
    return this.alone || waiting || this.isNeeded(id);
  }

  /** Loads the rooms that fall to this node, lets go of others, and is the backstop for lost hints. */
  async poll(): Promise<void> {
    const { rooms, roomLog, holdings, attendance } = this.parts;
    const held = () => rooms.loadedIds().map((id) => ({ id, attended: this.isAttended(id) }));
    this.alone = (await holdings?.report(held)) ?? true;
    this.kept = new Set(await (holdings && !this.alone ? holdings.toKeep() : roomLog.watched()));
    for await (const ids of rooms.sweep()) {
      const idleSince = rooms.clock.now() - (this.alone ? idleMs.alone : idleMs.amongOthers);
      for (const id of ids) {
        if (this.isNeeded(id) || attendance.isTiming(id)) rooms.touch(id);
        else rooms.release(id, idleSince);
      }
      await this.compareHeads(ids);
    }
    for (const id of this.kept) rooms.cached(id) ?? rooms.open(id).catch(couldNotRead);
  }

  /** Whether anyone is in the room through this node. Simulated people count, though they have no sockets. */
  private isAttended(id: string): boolean {
    return this.parts.hasSockets(id) || this.parts.presence.hasOwn(id);
  }

  private isNeeded(id: string): boolean {
    return this.kept.has(id) || this.isAttended(id);
  }

  private async compareHeads(ids: string[]): Promise<void> {
    const heads = new Map((await this.parts.roomLog.heads(ids)).map((head) => [head.id, head]));
    for (const id of ids) this.follow(id, heads.get(id));
  }

  /** Reads a loaded room again if it is behind `head`. No head means that it was deleted, which the read discovers. */
  private follow(id: string, head: Head | undefined): void {
    const { rooms } = this.parts;
    const room = rooms.cached(id);
    const isCurrent =
      head &&
      room?.epoch === head.epoch &&
      room.state.seq >= head.seq &&
      room.turnCount >= head.turnCount;
    if (room && !isCurrent) rooms.follow(id).catch(couldNotRead);
  }

  /** Lists a room that has just been loaded, so that its signals come here, and fetches what was missed. */
  private async announce(roomId: string): Promise<void> {
    const { peers, holdings, presence } = this.parts;
    this.unannounced.add(roomId);
    if (this.announcing) return;
    this.announcing = true;
    while (this.unannounced.size > 0) {
      const ids = [...this.unannounced];
      this.unannounced.clear();
      try {
        if (await peers.alone()) continue;
        await holdings?.add(ids);
        for (const id of ids) presence.ask(id);
        await this.compareHeads(ids);
      } catch (error) {
        logFault("A room could not be listed")(error);
      }
      await sleep(hintEveryMs);
    }
    this.announcing = false;
  }

  private hint(): void {
    for (const [id, head] of this.unhinted) this.parts.peers.tellOthers("head", id, head);
    this.unhinted.clear();
    this.hintedAt = Date.now();
  }
}

const couldNotRead = logFault("A room could not be read");
