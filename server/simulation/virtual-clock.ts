import { setImmediate as nextLoop } from "node:timers/promises";
import { type Clock, sleepUntil } from "@/server/platform/clock";

interface Timer {
  time: number;
  action?: () => void;
}

/** Jumps from one timer to the next, and stands still while real work is under way. */
export class VirtualClock implements Clock {
  /** Latest first, so that the next timer is at the end. Equal times run in the order set. */
  private readonly timers: Timer[] = [];
  private readonly working = new Set<Promise<unknown>>();

  /** Without `modelLatencyMs`, a model call lasts as long as it really took. */
  constructor(
    private time: number,
    private readonly modelLatencyMs?: number,
  ) {}

  now(): number {
    return this.time;
  }

  at(time: number, action: () => void): () => void {
    const timer: Timer = { time: Math.max(Math.ceil(time), this.time), action };
    this.timers.splice(this.timers.findLastIndex((t) => t.time > timer.time) + 1, 0, timer);
    return () => {
      timer.action = undefined;
    };
  }

  during<T>(work: Promise<T>): Promise<T> {
    const forget = (): boolean => this.working.delete(work);
    this.working.add(work);
    work.then(forget, forget);
    return work;
  }

  charge(realMs: number, signal: AbortSignal): Promise<void> {
    return sleepUntil(this, this.time + (this.modelLatencyMs ?? realMs), signal);
  }

  /** Runs every timer up to `time`, or until none is left. */
  async advanceTo(time: number): Promise<void> {
    await this.settle();
    for (let next = this.timers.at(-1); next && next.time <= time; next = this.timers.at(-1)) {
      const due = this.timers.splice(this.timers.findLastIndex((t) => t.time > next.time) + 1);
      if (!due.some((timer) => timer.action)) continue;
      this.time = next.time;
      for (const timer of due.reverse()) timer.action?.();
      await this.settle();
    }
    if (Number.isFinite(time)) this.time = Math.max(this.time, time);
  }

  private async settle(): Promise<void> {
    do {
      await Promise.allSettled(this.working);
      await nextLoop();
    } while (this.working.size > 0);
  }
}
