import { AsyncLocalStorage } from "node:async_hooks";
import { setImmediate } from "node:timers/promises";
import type { Head, Receipt } from "@/core/contract/protocol";
import type { Command } from "@/core/room/commands";
import { decide, type Request } from "@/core/room/decide";
import type { Actor, RoomEvent } from "@/core/room/events";
import type { Cursor } from "@/core/room/lanes";
import { reduce, replayLog } from "@/core/room/reduce";
import type { RoomState } from "@/core/room/state";
import type { TurnRecord } from "@/core/room/turn";
import type { Clock } from "@/server/platform/clock";
import { logFault } from "@/server/platform/log";
import { beginning, type RoomStore } from "./store";

/** A room as last stored. Never changed in place. */
export interface Room {
  id: string;
  epoch: number;
  turnCount: number;
  treatmentHash: string;
  inRehearsal: boolean;
  inStudy: boolean;
  cursor: Cursor;
  state: RoomState;
}

/** A command to decide on, and what else to store with its events. */
interface Write extends Request {
  /** A turn to store in the same commit as the events that it led to. */
  record?(events: RoomEvent[]): { turn: TurnRecord; cursor: Cursor };
}

export interface Change {
  room: Room;
  /** What is new. The whole log if the room was just loaded or its epoch changed. */
  events: RoomEvent[];
  source: "written" | "read" | "loaded";
}

interface Job {
  /** Runs again whenever another writer gets in first, so it must have no effects. */
  prepare(room: Room, now: number): Write | undefined;
  resolve(receipt: Receipt): void;
  reject(error: unknown): void;
}

interface Entry {
  room?: Room;
  /** The sequence number that each command led to, so that a repeat gets the first result. */
  done: Map<string, number>;
  queue: Job[];
  busy: boolean;
  /** How many pieces of work, such as turns, need it to stay loaded. */
  users: number;
  loadedAt: number;
  usedAt: number;
}

/**
 * Runs work outside any request's async context. A timer set inside one would keep the whole
 * request in memory until it fired.
 */
const outsideRequest = AsyncLocalStorage.snapshot();

const commandKey = ({ by, commandId }: Pick<Request, "by" | "commandId">): string =>
  `${by} ${commandId}`;

export const headOf = ({ epoch, turnCount, state }: Room): Head => ({
  epoch,
  seq: state.seq,
  turnCount,
});

/** Keeps rooms in memory, and appends to each only if nobody else has since it was read. */
export class Rooms {
  private readonly entries = new Map<string, Entry>();
  private readonly listeners = new Set<(change: Change) => void>();
  private readonly deletionListeners = new Set<(roomId: string) => void>();
  private readonly releaseListeners = new Set<(roomId: string) => void>();

  constructor(
    readonly store: RoomStore,
    readonly clock: Clock,
    /** Which rooms run on this clock. A live server can load a rehearsal's room, but never runs it. */
    private readonly runs: (room: Room) => boolean = () => true,
  ) {}

  onChange(listener: (change: Change) => void): void {
    this.listeners.add(listener);
  }

  /** Called when a loaded room turns out to have been deleted. */
  onDeleted(listener: (roomId: string) => void): void {
    this.deletionListeners.add(listener);
  }

  /** Called when a room is no longer loaded, so that whatever is kept about it can go too. */
  onReleased(listener: (roomId: string) => void): void {
    this.releaseListeners.add(listener);
  }

  loadedIds(): string[] {
    return [...this.entries.keys()];
  }

  loadedForMs(id: string): number {
    return this.clock.now() - (this.entries.get(id)?.loadedAt ?? Infinity);
  }

  cached(id: string): Room | undefined {
    return this.entries.get(id)?.room;
  }

  /** The loaded room, if it runs here. Deadlines, turns and attendance look at no others. */
  toRun(id: string): Room | undefined {
    const room = this.cached(id);
    return room && this.runs(room) ? room : undefined;
  }

  /** The loaded rooms, a few at a time, so that a sweep over thousands holds up no post. */
  async *sweep(): AsyncGenerator<string[]> {
    const ids = this.loadedIds();
    for (let from = 0; from < ids.length; from += 200) {
      yield ids.slice(from, from + 200);
      await setImmediate();
    }
  }

  async open(id: string): Promise<Room | undefined> {
    this.touch(id);
    return this.cached(id) ?? this.refresh(id);
  }

  async refresh(id: string): Promise<Room | undefined> {
    await this.transact(id, () => undefined);
    return this.cached(id);
  }

  /**
   * Reads what other nodes have appended to a loaded room. Unlike `refresh`, it does not put off
   * the room's release.
   */
  async follow(id: string): Promise<void> {
    const entry = this.entries.get(id);
    if (entry) await this.enqueue(id, entry, () => undefined);
  }

  /** Marks a loaded room as just used, which puts off its release. */
  touch(id: string): void {
    const entry = this.entries.get(id);
    if (entry) entry.usedAt = this.clock.now();
  }

  /** Keeps a loaded room from being released until the work is done. */
  async keptFor<T>(id: string, work: Promise<T>): Promise<T> {
    const entry = this.entries.get(id) ?? { users: 0 };
    entry.users++;
    return work.finally(() => entry.users--);
  }

  /** Frees the room's memory, unless it has been in use since `idleSince`. */
  release(id: string, idleSince: number): void {
    const entry = this.entries.get(id);
    if (entry && !entry.busy && entry.users === 0 && entry.usedAt < idleSince) this.drop(id);
  }

  /** Resolves when everything that is queued now has been stored or refused. */
  async drained(): Promise<void> {
    const busy = [...this.entries].filter(([, entry]) => entry.busy);
    await Promise.allSettled(busy.map(([id]) => this.refresh(id)));
  }

  submit(id: string, by: Actor, command: Command, commandId?: string): Promise<Receipt> {
    return this.transact(id, () => ({ by, command, commandId }));
  }

  /** Resolves after the commit, and rejects if the store fails. */
  transact(id: string, prepare: Job["prepare"]): Promise<Receipt> {
    const now = this.clock.now();
    const entry: Entry = this.entries.get(id) ?? {
      done: new Map(),
      queue: [],
      busy: false,
      users: 0,
      loadedAt: now,
      usedAt: now,
    };
    this.entries.set(id, entry);
    entry.usedAt = now;
    return this.enqueue(id, entry, prepare);
  }

  private drop(id: string): void {
    this.entries.delete(id);
    for (const listener of this.releaseListeners) listener(id);
  }

  private enqueue(id: string, entry: Entry, prepare: Job["prepare"]): Promise<Receipt> {
    return new Promise((resolve, reject) => {
      entry.queue.push({ prepare, resolve, reject });
      if (!entry.busy) void this.clock.during(outsideRequest(() => this.drain(id, entry)));
    });
  }

  private async drain(id: string, entry: Entry): Promise<void> {
    entry.busy = true;
    while (entry.queue.length > 0) {
      const jobs = entry.queue.splice(0, 100);
      try {
        const receipts = await this.commit(id, entry, jobs);
        for (const [index, job] of jobs.entries()) job.resolve(receipts[index] as Receipt);
      } catch (error) {
        for (const job of jobs) job.reject(error);
      }
    }
    entry.busy = false;
    if (!entry.room) this.drop(id);
  }

  private async commit(id: string, entry: Entry, jobs: Job[]): Promise<Receipt[]> {
    for (let fresh = !entry.room; ; fresh = true) {
      if (fresh) await this.catchUp(id, entry);
      const before = entry.room;
      if (!before) return jobs.map(() => ({ ok: false, refusal: "gone" }));
      const { room, events, turns, receipts } = this.decideAll(before, entry.done, jobs);
      // With nothing to store, no head check would show that the cached room was out of date.
      if (events.length + turns.length === 0) {
        if (fresh) return receipts;
        continue;
      }
      const { cursor, state } = room;
      const append = { roomId: id, expected: headOf(before), events, turns, cursor };
      if (await this.store.append({ status: state.status, ...append })) {
        this.publish(entry, { room, events, source: "written" });
        return receipts;
      }
    }
  }

  private decideAll(
    start: Room,
    done: Entry["done"],
    jobs: Job[],
  ): { room: Room; events: RoomEvent[]; turns: TurnRecord[]; receipts: Receipt[] } {
    const now = this.clock.now();
    const events: RoomEvent[] = [];
    const turns: TurnRecord[] = [];
    const doneNow = new Map<string, number>();
    let room = start;
    const receipts = jobs.map((job): Receipt => {
      const write = job.prepare(room, now);
      if (!write) return { ok: true, seq: room.state.seq };
      const key = write.commandId && commandKey(write);
      const earlier = key && (done.get(key) ?? doneNow.get(key));
      if (earlier) return { ok: true, seq: earlier };

      const decided = decide(room.state, write, now);
      if ("refusal" in decided) return { ok: false, refusal: decided.refusal };
      const seq = decided.events[0]?.seq ?? room.state.seq;
      if (key) doneNow.set(key, seq);
      events.push(...decided.events);
      room = { ...room, state: decided.state };
      const recorded = write.record?.(decided.events);
      if (recorded) {
        turns.push(recorded.turn);
        room = { ...room, cursor: recorded.cursor, turnCount: room.turnCount + 1 };
      }
      return { ok: true, seq };
    });
    return { room, events, turns, receipts };
  }

  private async catchUp(id: string, entry: Entry): Promise<void> {
    const known = entry.room;
    const stored = await this.store.read(id, known ? headOf(known) : beginning);
    if (!stored) {
      entry.room = undefined;
      if (known) for (const listener of this.deletionListeners) listener(id);
      return;
    }
    const { epoch, turnCount, treatmentHash, inRehearsal, inStudy, cursor, events } = stored;
    const continues = known?.epoch === epoch;
    if (continues && events.length === 0 && known.turnCount === turnCount) return;
    const state = continues ? reduce(known.state, events) : replayLog(events);
    const room = { id, epoch, turnCount, treatmentHash, inRehearsal, inStudy, cursor, state };
    this.publish(entry, { room, events, source: known ? "read" : "loaded" });
  }

  private publish(entry: Entry, change: Change): void {
    entry.room = change.room;
    for (const event of change.events) {
      if (event.commandId) entry.done.set(commandKey(event), event.seq);
    }
    for (const listener of this.listeners) {
      try {
        listener(change);
      } catch (error) {
        logFault("A room listener failed")(error);
      }
    }
  }
}
