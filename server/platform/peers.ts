import { EventEmitter } from "node:events";
import type { Head } from "@/core/contract/protocol";
import type { Parting } from "@/core/study/lifecycle/state";
import { newId } from "./tokens";

/** What nodes tell each other. Each is only a hint: the database stays the truth. */
export interface Signals {
  /** The room has grown. */
  head: [roomId: string, head: Head];
  typing: [roomId: string, seat: string];
  /** Who is connected to the room through this node. */
  seated: [roomId: string, node: string, seats: string[]];
  /** A node has just loaded the room, and does not know who is in it. */
  "who-is-seated": [roomId: string];
  /** Who has a study open through this node and, for a page that has gone, how it left. */
  presence: [node: string, channels: [channel: string, ids: string[], parting: Parting | null][]];
  /** Someone has lost access, so the sockets of those who are signed in, or of this seat, must prove theirs again. */
  revoked: [seat?: string];
  /** These participants of a study have something new to see. */
  moved: [participantIds: string[]];
  /** The Slack app's tokens have been saved or removed. */
  "slack-tokens": [];
}

type Name = keyof Signals;

/** These reach only the nodes that hold the room, whose id comes first. */
const aboutOneRoom = new Set<Name>(["head", "typing", "seated", "who-is-seated"]);

export interface Link {
  carry(name: Name, payload: unknown[]): void;
  carryToHolders: Link["carry"];
  /** Whether no other node is known. It can be wrong for some seconds after a fault. */
  alone(): Promise<boolean>;
}

/** Carries signals within this process and, once linked, to the others. */
export class Peers {
  /** This process's name among the others. */
  readonly node = newId();
  private readonly local = new EventEmitter();
  private others?: Link;

  get linked(): boolean {
    return this.others !== undefined;
  }

  async alone(): Promise<boolean> {
    return this.others?.alone() ?? true;
  }

  link(others: Link): void {
    this.others = others;
  }

  /** Call it with each signal that arrives from another node. */
  receive(name: Name, payload: unknown[]): void {
    this.local.emit(name, ...payload);
  }

  on<N extends Name>(name: N, listener: (...payload: Signals[N]) => void): void {
    this.local.on(name, listener as (...payload: unknown[]) => void);
  }

  tellOthers<N extends Name>(name: N, ...payload: Signals[N]): void {
    const { others } = this;
    if (aboutOneRoom.has(name)) others?.carryToHolders(name, payload);
    // A signal is a Postgres notification, which costs a commit, so a node that is alone sends none.
    else void others?.alone().then((alone) => alone || others.carry(name, payload));
  }

  tellAll<N extends Name>(name: N, ...payload: Signals[N]): void {
    this.receive(name, payload);
    this.tellOthers(name, ...payload);
  }
}
