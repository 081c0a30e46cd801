export interface Clock {
  now(): number;
  /** Runs `action` at `time`, or at once if that has passed. Returns a function that cancels it. */
  at(time: number, action: () => void): () => void;
  /** Marks real input or output, which a virtual clock must not run past. */
  during<T>(work: Promise<T>): Promise<T>;
  /** Accounts for a model call that took `realMs`. Real time has passed already. */
  charge(realMs: number, signal: AbortSignal): Promise<void>;
}

/** For each pending timer, the function that sets it again by the wall clock. */
const pending = new Set<() => void>();
let wallAhead = Date.now() - performance.now();

// Node's timers stand still while a laptop sleeps and ignore a change of the time, so that a deadline
// would be noticed late by as much. When the two clocks part, every timer is set again.
setInterval(() => {
  const ahead = Date.now() - performance.now();
  if (Math.abs(ahead - wallAhead) < 500) return;
  wallAhead = ahead;
  for (const arm of pending) arm();
}, 1_000).unref();

export const systemClock: Clock = {
  now: () => Date.now(),
  at(time, action) {
    let timer: NodeJS.Timeout | undefined;
    const cancel = (): void => {
      clearTimeout(timer);
      pending.delete(arm);
    };
    const ring = (): void => {
      // A timer can fire a millisecond before the wall clock reaches its time.
      if (Date.now() < time) arm();
      else {
        cancel();
        action();
      }
    };
    const arm = (): void => {
      clearTimeout(timer);
      timer = setTimeout(ring, Math.max(0, time - Date.now())).unref();
    };
    pending.add(arm);
    arm();
    return cancel;
  },
  during: (work) => work,
  charge: () => Promise.resolve(),
};

/** Resolves at `time`, or early when the signal aborts. */
export function sleepUntil(clock: Clock, time: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal?.aborted) return resolve();
    const wake = (): void => {
      cancel();
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const cancel = clock.at(time, wake);
    signal?.addEventListener("abort", wake);
  });
}

/**
 * Keeps one timer for each key, at the earliest time asked for. A later time can be ignored, because
 * `ring` works out the next time again whenever it is called.
 */
export class Alarms {
  private readonly armed = new Map<string, { time: number; cancel: () => void }>();
  private stopped = false;

  constructor(
    private readonly clock: Clock,
    private readonly ring: (key: string) => void,
  ) {}

  set(key: string, time: number): void {
    const current = this.armed.get(key);
    if (this.stopped || time >= (current?.time ?? Infinity)) return;
    current?.cancel();
    const cancel = this.clock.at(time, () => {
      this.armed.delete(key);
      this.ring(key);
    });
    this.armed.set(key, { time, cancel });
  }

  clear(key: string): void {
    this.armed.get(key)?.cancel();
    this.armed.delete(key);
  }

  stop(): void {
    this.stopped = true;
    for (const { cancel } of this.armed.values()) cancel();
  }
}
