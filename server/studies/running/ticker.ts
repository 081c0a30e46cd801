import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import type { RoomEvent } from "@/core/room/events";
import type { Db } from "@/server/platform/database/database";
import { outageAfterMs } from "@/server/platform/database/uptime";
import { logFault } from "@/server/platform/log";
import type { Peers } from "@/server/platform/peers";
import type { Presence } from "@/server/rooms/presence";
import type { Rooms } from "@/server/rooms/rooms";
import { type Claim, claimDue, release, wake, wakeAllRunning } from "@/server/studies/due-studies";
import { findStudies, type Study } from "@/server/studies/study";
import type { Conductor } from "./conductor";

export const tickEveryMs = 500;
/** Long enough for browsers to reconnect, and for every other node to say who is with it. */
const warmUpMs = 7_000;
/** A tick that takes longer than this makes way for the next study's, and carries on beside it. */
const makesWayAfterMs = 250;

/** The events of a room that its study must follow. */
const followed: RoomEvent["type"][] = ["joined", "attendance-changed", "started", "closed"];

interface Parts {
  db: Db;
  rooms: Rooms;
  peers: Peers;
  presence: Presence;
  conductor: Conductor;
}

/** Ticks the live studies that are due, side by side, and makes a study due when it has news. */
export class Ticker {
  /** The participants and rooms that have had news since the last round. */
  private news = new Set<string>();
  private readonly underWay = new Map<string, Promise<void>>();
  /** Hundreds of studies can be due at once, as after a start, and posts need connections too. */
  private readonly starts = new PQueue({ concurrency: 4 });
  /** When this node last reached the database, and since when it has done so without a gap. */
  private lookedAt = 0;
  private awakeSince = 0;

  constructor(private readonly parts: Parts) {
    const { rooms, peers, presence } = parts;
    presence.onPageChange = (id) => this.news.add(id);
    peers.on("moved", (ids) => {
      for (const id of ids) this.news.add(id);
    });
    rooms.onChange(({ room, events, source }) => {
      const matters = source !== "read" && events.some(({ type }) => followed.includes(type));
      if (room.inStudy && matters) this.news.add(room.id);
    });
  }

  /** Starts the ticks that are due, and waits for none of them. */
  async round(): Promise<void> {
    const { db, rooms } = this.parts;
    // Any news that this node had not stored when it stopped is lost.
    if (this.lookedAt === 0) await wakeAllRunning(db);
    await this.storeNews();
    const claims = await claimDue(db);
    if (this.hasBeenAway()) this.awakeSince = rooms.clock.now();
    this.lookedAt = rooms.clock.now();

    if (claims.length === 0) return;
    const byId = new Map(claims.map((claim) => [claim.studyId, claim]));
    for (const study of await findStudies(db, { id: { in: [...byId.keys()] } }))
      this.start(study, byId.get(study.id) as Claim);
  }

  /** Resolves when the ticks that have been started have ended. */
  async idle(): Promise<void> {
    await Promise.all(this.underWay.values());
  }

  private async storeNews(): Promise<void> {
    const ids = [...this.news];
    if (ids.length === 0) return;
    this.news = new Set();
    await wake(this.parts.db, ids).catch((error) => {
      for (const id of ids) this.news.add(id);
      throw error;
    });
  }

  private start(study: Study, claim: Claim): void {
    const { db, rooms } = this.parts;
    // A slow tick has outlasted its hold. The study is due again as soon as that tick ends.
    const dueAt = this.underWay.get(study.id)?.then(() => 0) ?? this.tick(study);
    const ended: Promise<void> = dueAt
      .then((time) => release(db, claim, Math.max(0, time - rooms.clock.now())))
      .catch(logFault("A study's next tick could not be stored"))
      .finally(() => this.underWay.get(study.id) === ended && this.underWay.delete(study.id));
    this.underWay.set(study.id, ended);
  }

  /** Resolves to when the study is next due, which after a fault is at once. */
  private tick(study: Study): Promise<number> {
    return new Promise((resolve) => {
      void this.starts.add(() => {
        const ticked = this.parts.conductor.tick(study, this.isWarmingUp).then(resolve, (error) => {
          logFault("A study could not be moved on")(error);
          resolve(0);
        });
        return Promise.race([ticked, sleep(makesWayAfterMs)]);
      });
    });
  }

  private hasBeenAway(): boolean {
    const gapMs = this.parts.rooms.clock.now() - this.lookedAt;
    return gapMs < 0 || gapMs > outageAfterMs;
  }

  /** After a start, a sleep or a lost database, this node's idea of who is connected is out of date. */
  private readonly isWarmingUp = (): boolean =>
    this.hasBeenAway() || this.parts.rooms.clock.now() - this.awakeSince < warmUpMs;
}
