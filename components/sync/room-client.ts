import {
  type CatchUp,
  type ClientCommand,
  type Position,
  type Receipt,
  typingMs,
  type Unseated,
} from "@/core/contract/protocol";
import type { RoomEvent } from "@/core/room/events";
import type { NumberedOffer } from "@/core/room/offers";
import { reduce, replayLog } from "@/core/room/reduce";
import type { Refusal } from "@/core/room/refusal";
import type { RoomState } from "@/core/room/state";
import { reveals } from "@/core/room/view";
import type { Outbox, Outgoing } from "./outbox";

/** The client's requests. Each rejects if no answer comes. */
export interface Wire {
  sync(from: Position): Promise<CatchUp | null>;
  command(id: string, command: ClientCommand): Promise<Receipt>;
  offer(): Promise<NumberedOffer | null>;
  typing(): void;
}

export type Link = "connecting" | "online" | "offline" | Unseated;

export interface Snapshot {
  room: RoomState;
  outbox: Outgoing[];
  link: Link;
  /** Why sending is held up, while it is being retried. */
  stalled?: Refusal;
  here: string[];
  typing: string[];
  /** The latest offer to this seat. The log tells only that one was made to someone. */
  offer?: NumberedOffer | null;
}

/** Keeps a browser's copy of a room: confirmed state, and an outbox that is sent once and in order. */
export class RoomClient {
  snapshot: Snapshot;
  private epoch: number;
  private readonly listeners = new Set<() => void>();
  private readonly typists = new Map<string, ReturnType<typeof setTimeout>>();
  private serverAhead: number;
  private wire?: Wire;
  private outbox?: Outbox;
  private sending = false;
  private syncing = false;
  private syncAgain = false;
  private wantsAll = false;
  private typedAt = -Infinity;

  constructor(
    initial: CatchUp,
    private readonly retryMs = 1_500,
  ) {
    this.epoch = initial.epoch;
    this.serverAhead = initial.now - performance.now();
    this.snapshot = {
      room: replayLog(initial.events),
      outbox: [],
      link: "connecting",
      here: [],
      typing: [],
    };
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  /** The server's time. The device's own clock is never read, so it may be as wrong as it likes. */
  readonly now = (): number => performance.now() + this.serverAhead;

  attach(wire: Wire, outbox: Outbox): void {
    this.wire = wire;
    this.outbox = outbox;
    this.update({});
  }

  linked(link: Link): void {
    this.update({ link });
    if (link === "online")
      void this.sync().then(() => Promise.all([this.flush(), this.fetchOffer()]));
  }

  readonly send = (command: ClientCommand): void => {
    this.outbox?.add(command, this.now());
    this.typedAt = -Infinity;
    this.update({});
    void this.flush();
  };

  readonly discard = (id: string): void => {
    this.outbox?.remove(id);
    this.update({});
  };

  readonly typed = (): void => {
    if (this.snapshot.link !== "online" || this.now() - this.typedAt < typingMs / 2) return;
    this.typedAt = this.now();
    this.wire?.typing();
  };

  received(epoch: number, events: RoomEvent[]): void {
    const { room } = this.snapshot;
    const fresh = events.filter(({ seq }) => seq > room.seq);
    const follows = epoch === this.epoch && (fresh[0]?.seq ?? room.seq + 1) === room.seq + 1;
    if (follows) this.adopt(reduce(room, fresh), fresh);
    // Text that was barred when this copy was loaded comes only with the whole log.
    const lacksText = follows && fresh.some(reveals);
    if (lacksText) this.wantsAll = true;
    if (lacksText || !follows) void this.sync();
  }

  present(here: string[]): void {
    this.update({ here });
  }

  sawTyping(seat: string): void {
    clearTimeout(this.typists.get(seat));
    const expire = (): void => {
      this.typists.delete(seat);
      this.update({ typing: [...this.typists.keys()] });
    };
    this.typists.set(seat, setTimeout(expire, typingMs));
    this.update({ typing: [...this.typists.keys()] });
  }

  private adopt(room: RoomState, events: RoomEvent[]): void {
    for (const { commandId, type, by } of events) {
      this.outbox?.remove(commandId);
      if (type === "posted") this.typists.delete(by);
    }
    this.update({ room, typing: [...this.typists.keys()] });
    if (events.some(({ type }) => type === "offered")) void this.fetchOffer();
  }

  private async fetchOffer(): Promise<void> {
    if (this.snapshot.room.offers.length === 0) return;
    const offer = await this.wire?.offer().catch(() => undefined);
    if (offer !== undefined) this.update({ offer });
  }

  private update(change: Partial<Snapshot>): void {
    this.snapshot = { ...this.snapshot, outbox: this.outbox?.items ?? [], ...change };
    for (const listener of this.listeners) listener();
  }

  private pause(): Promise<void> {
    return new Promise((resolve) => setTimeout(resolve, this.retryMs));
  }

  private async sync(): Promise<void> {
    this.syncAgain = true;
    if (this.syncing) return;
    this.syncing = true;
    while (this.syncAgain && this.snapshot.link === "online") {
      this.syncAgain = false;
      const all = this.wantsAll;
      this.wantsAll = false;
      const from = { epoch: this.epoch, seq: all ? 0 : this.snapshot.room.seq };
      const result = await this.wire?.sync(from).catch(() => null);
      if (!result) {
        this.wantsAll ||= all;
        this.syncAgain = true;
        await this.pause();
        continue;
      }
      this.serverAhead = result.now - performance.now();
      if (result.epoch === this.epoch && !all) this.received(result.epoch, result.events);
      else {
        // Events that arrived meanwhile are not in the answer, and are asked for again.
        if (result.events.length < this.snapshot.room.seq) this.syncAgain = true;
        this.epoch = result.epoch;
        this.adopt(replayLog(result.events), result.events);
      }
    }
    this.syncing = false;
  }

  private async flush(): Promise<void> {
    const { wire, outbox } = this;
    if (this.sending || !wire || !outbox) return;
    this.sending = true;
    while (this.snapshot.link === "online") {
      const next = outbox.items.find(({ refusal }) => !refusal);
      if (!next) break;
      const receipt = await wire.command(next.id, next.command).catch(() => undefined);
      const refusal = receipt && !receipt.ok ? receipt.refusal : undefined;
      const temporary = refusal === "too-fast" || refusal === "unavailable";
      if (receipt?.ok) {
        if (receipt.seq > this.snapshot.room.seq) await this.sync();
        outbox.remove(next.id);
      } else if (refusal && !temporary) outbox.refuse(next, refusal);
      this.update({ stalled: temporary ? refusal : undefined });
      if (!receipt || temporary) await this.pause();
    }
    this.sending = false;
  }
}
