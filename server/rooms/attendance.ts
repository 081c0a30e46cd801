import type { ClockCommand } from "@/core/room/commands";
import { byClock } from "@/core/room/events";
import { awaited, openGoRound } from "@/core/room/go-rounds";
import { logFault } from "@/server/platform/log";
import type { Presence } from "./presence";
import type { Rooms } from "./rooms";

/**
 * In a single discussion, logs that someone has left once their grace period is over, and that they
 * are back if they return. A study keeps its own attendance, and tells its rooms. In any room, a
 * go-round does not wait for someone without a connection.
 */
export class AttendanceKeeper {
  /** For each room, since when each seat has been missing. */
  private missing = new Map<string, Map<string, number>>();
  /** The rooms whose go-round was waiting only for missing people at the last check. */
  private deserted = new Set<string>();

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
    const deserted = new Set<string>();
    for await (const ids of this.rooms.sweep())
      for (const id of ids) {
        if (!this.isTiming(id) && !answersFor(id)) continue;
        this.checkRoom(id, stillMissing);
        if (this.checkGoRound(id)) deserted.add(id);
      }
    this.missing = stillMissing;
    this.deserted = deserted;
  }

  /** Ends a go-round that waits only for people without a connection. It takes two checks in a row, which allows for a reload. */
  private checkGoRound(roomId: string): boolean {
    const room = this.rooms.toRun(roomId)?.state;
    const goRound = room && !room.pausedAt && !room.setup.inSlack && openGoRound(room);
    if (!goRound || Object.keys(goRound.answers).length === 0) return false;
    const here = this.presence.here(roomId);
    if (awaited(room, goRound).some((seat) => here.includes(seat))) return false;
    if (this.deserted.has(roomId)) this.tell(roomId, { type: "end-go-round", goRound: goRound.id });
    return true;
  }

  private checkRoom(roomId: string, stillMissing: typeof this.missing): void {
    const loaded = this.rooms.toRun(roomId);
    if (!loaded || loaded.inStudy || loaded.state.closed || loaded.state.setup.inSlack) return;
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
    this.tell(roomId, { type: "attend", seat, attendance });
  }

  private tell(roomId: string, command: ClockCommand): void {
    this.rooms.submit(roomId, byClock, command).catch(logFault("Attendance could not be stored"));
  }
}
