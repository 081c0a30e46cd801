import { EventEmitter } from "node:events";
import type { Head } from "@/core/contract/protocol";

/** What nodes tell each other. Each is only a hint: the database stays the truth. */
export interface Signals {
  heads: [heads: (Head & { id: string })[]];
  typing: [roomId: string, seat: string];
  presence: [node: string, channels: [channel: string, ids: string[]][]];
  /** Someone has lost access, so sockets must prove theirs again. */
  revoked: [];
  /** These participants of a study have something new to see. */
  moved: [participantIds: string[]];
}

type Name = keyof Signals;

export interface Link {
  carry(name: Name, payload: unknown[]): void;
  /** Whether no other node is known. It can be wrong for some seconds after a fault. */
  alone(): Promise<boolean>;
}

/** Carries signals within this process and, once linked, to the others. */
export class Peers {
  private readonly local = new EventEmitter();
  private others?: Link;

  get linked(): boolean {
    return this.others !== undefined;
  }

  async alone(): Promise<boolean> {
    return this.others?.alone() ?? true;
  }

  /** Returns the function to call with each signal that arrives from another node. */
  link(others: Link): Link["carry"] {
    this.others = others;
    return (name, payload) => this.local.emit(name, ...payload);
  }

  on<N extends Name>(name: N, listener: (...payload: Signals[N]) => void): void {
    this.local.on(name, listener as (...payload: unknown[]) => void);
  }

  tellOthers<N extends Name>(name: N, ...payload: Signals[N]): void {
    // A signal is a Postgres notification, which costs a commit, so a node that is alone sends none.
    void this.others?.alone().then((alone) => alone || this.others?.carry(name, payload));
  }

  tellAll<N extends Name>(name: N, ...payload: Signals[N]): void {
    this.local.emit(name, ...payload);
    this.tellOthers(name, ...payload);
  }
}
