import type { Head } from "@/core/contract/protocol";
import { logFault } from "@/server/platform/log";
import type { Peers } from "@/server/platform/peers";
import type { RoomLog } from "./room-log";
import { headOf, type Rooms } from "./rooms";

/**
 * A hint tells other nodes that a room has grown, so that they read it. A quiet node sends each at
 * once, and a busy one gathers them for this long, since each costs a commit.
 */
const hintEveryMs = 20;
/** Keeps a hint under the 8,000 bytes that one Postgres notification can carry. */
const headsInAHint = 100;
const idleMs = 180_000;

/** Keeps this node's rooms up to date with what other nodes write. */
export class OtherNodes {
  private readonly unhinted = new Map<string, Head & { id: string }>();
  private hintedAt = 0;

  constructor(
    private readonly rooms: Rooms,
    private readonly log: RoomLog,
    private readonly peers: Peers,
  ) {
    peers.on("heads", (heads) => {
      for (const head of heads) if (rooms.cached(head.id)) this.follow(head);
    });
    rooms.onChange(({ room, source }) => {
      if (source !== "written" || !peers.linked) return;
      if (this.unhinted.size === 0)
        setTimeout(() => this.hint(), Math.max(0, this.hintedAt + hintEveryMs - Date.now()));
      this.unhinted.set(room.id, { id: room.id, ...headOf(room) });
    });
  }

  /** The backstop for lost hints. It also loads the rooms that were running before a restart. */
  async poll(hasSockets: (roomId: string) => boolean): Promise<void> {
    const { rooms } = this;
    for await (const ids of rooms.sweep()) {
      const heads = new Map((await this.log.heads(ids)).map((head) => [head.id, head]));
      for (const id of ids) {
        const head = heads.get(id);
        if (head) this.follow(head);
        else await rooms.refresh(id);
        if (rooms.toRun(id)?.state.status !== "running" && !hasSockets(id))
          rooms.release(id, rooms.clock.now() - idleMs);
      }
    }
    for (const id of await this.log.watched()) if (!rooms.cached(id)) this.read(id);
  }

  private follow({ id, epoch, seq, turnCount }: Head & { id: string }): void {
    const room = this.rooms.cached(id);
    if (room?.epoch === epoch && room.state.seq >= seq && room.turnCount >= turnCount) return;
    this.read(id);
  }

  private read(id: string): void {
    this.rooms.refresh(id).catch(logFault("A room could not be read"));
  }

  private hint(): void {
    const heads = [...this.unhinted.values()];
    this.unhinted.clear();
    this.hintedAt = Date.now();
    while (heads.length > 0) this.peers.tellOthers("heads", heads.splice(0, headsInAHint));
  }
}
