import type { Clock } from "@/server/platform/clock";

/** A page that is older than this when its socket opens is drawn again in any case. */
const rememberedMs = 10_000;
/** Allows for the time that a page takes to read, and for the clocks of two nodes to differ. */
const marginMs = 2_000;

/** Remembers who has just had news, so that a page is not drawn a second time only because its socket has opened. */
export class RecentNews {
  /** Oldest first. */
  private readonly heardAt = new Map<string, number>();
  private readonly startedAt: number;

  constructor(private readonly clock: Clock) {
    this.startedAt = clock.now();
  }

  add(participantIds: string[]): void {
    const now = this.clock.now();
    for (const [id, at] of this.heardAt) {
      if (at > now - rememberedMs) break;
      this.heardAt.delete(id);
    }
    for (const id of participantIds) {
      this.heardAt.delete(id);
      this.heardAt.set(id, now);
    }
  }

  mayHaveMissed(participantId: string, drawnAt: number): boolean {
    const knownFrom = Math.max(this.startedAt, this.clock.now() - rememberedMs);
    return drawnAt - marginMs <= Math.max(knownFrom, this.heardAt.get(participantId) ?? 0);
  }
}
