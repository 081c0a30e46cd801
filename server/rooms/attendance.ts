import { byClock } from "@/core/room/events";
import { logFault } from "@/server/platform/log";
import type { Presence } from "./presence";
import type { Rooms } from "./rooms";

/**
 * In a single discussion, logs that someone has left once their grace period is over, and that they
 * are back if they return. A study keeps its own attendance, and tells its rooms.
 */
export class AttendanceKeeper {
  /** For each room, since when each seat has been missing. */
  private missing = new Map<string, Map<string, number>>();

  constructor(
    private readonly rooms: Rooms,
    private readonly presence: Pick<Presence, "here">,
  ) {}

  /** Nobody's absence counts while the server itself could not be reached. */
  forgive(): void {
    this.missing.clear();
  }

  /** Whether someone's grace period is running here. Another node would have to begin it again. */
  isTiming(roomId: string): boolean {
    return this.missing.has(roomId);
  }

  async check(answersFor: (roomId: string) => boolean = () => true): Promise<void> {
    const stillMissing: typeof this.missing = new Map();
    for await (const ids of this.rooms.sweep())
      for (const id of ids)
        if (this.isTiming(id) || answersFor(id)) this.checkRoom(id, stillMissing);
    this.missing = stillMissing;
  }

  private checkRoom(roomId: string, stillMissing: typeof this.missing): void {
    const loaded = this.rooms.toRun(roomId);
    if (!loaded || loaded.inStudy || loaded.state.closed) return;
    const room = loaded.state;
    const now = this.rooms.clock.now();
    const here = this.presence.here(roomId);
    for (const { seat, attendance } of room.people) {
      const connected = here.includes(seat);
      if (connected && attendance === "left") this.mark(roomId, seat, "in");
      // People step away during a pause, so their grace begins when it ends.
      if (connected || attendance !== "in" || room.pausedAt) continue;
      const since = this.missing.get(roomId)?.get(seat) ?? now;
      stillMissing.set(roomId, (stillMissing.get(roomId) ?? new Map()).set(seat, since));
      if (now - since >= room.setup.graceSec * 1000) this.mark(roomId, seat, "left");
    }
  }

  mark(roomId: string, seat: string, attendance: "in" | "left"): void {
    this.rooms
      .submit(roomId, byClock, { type: "attend", seat, attendance })
      .catch(logFault("Attendance could not be stored"));
  }
}
