import { typingMs } from "@/core/contract/protocol";
import type { Parting } from "@/core/study/lifecycle/state";
import type { Clock } from "@/server/platform/clock";
import type { Peers, Signals } from "@/server/platform/peers";

/** What another node reports about its sockets is forgotten after this long, unless it is repeated. */
const trustedForMs = 15_000;
export const repeatPresenceMs = 5_000;
/** How long to remember how a page left. A study's tick compares partings for half a minute. */
const partingKeptMs = 60_000;

/** A study's page enters the channel that has its participant's own id. Any other channel is a room. */
const isStudyPage = (channel: string, id: string | undefined): boolean => channel === id;

/**
 * Who is connected, on any node, and who is typing. Every node knows who has a study open, but only
 * the nodes that hold a room know about that room. Nothing here is stored.
 */
export class Presence {
  /** For each channel, one entry a socket, so that a second tab counts twice. */
  private readonly local = new Map<string, string[]>();
  private readonly remote = new Map<string, Map<string, { ids: string[]; until: number }>>();
  private readonly typing = new Map<string, number>();
  /** By participant, how their study's page has just left. */
  private readonly partings = new Map<string, { parting: Parting; until: number }>();
  /** The channels that other nodes are to be told about, and whether each is a study's page. */
  private readonly unshared = new Map<string, boolean>();
  onChange: (roomId: string) => void = () => undefined;
  onPageChange: (participantId: string) => void = () => undefined;

  constructor(
    private readonly peers: Peers,
    private readonly clock: Clock,
  ) {
    peers.on("typing", (roomId) => this.noteTyping(roomId, clock.now() + typingMs));
    peers.on("presence", (node, channels) => {
      for (const [id, ids, parting] of channels) {
        this.noteParting(id, ids.length > 0 ? undefined : parting);
        if (this.hear(id, node, ids)) this.onPageChange(id);
      }
    });
    peers.on("seated", (roomId, node, seats) => {
      if (this.hear(roomId, node, seats)) this.onChange(roomId);
    });
    peers.on("who-is-seated", (roomId) => this.shareOwn(roomId));
  }

  enter(channel: string, id: string): void {
    this.update(channel, id, (this.local.get(channel) ?? []).concat(id));
  }

  leave(channel: string, id: string, parting?: Parting): void {
    const ids = this.local.get(channel) ?? [];
    this.update(channel, id, ids.toSpliced(ids.indexOf(id), 1), parting);
  }

  here(channel: string): string[] {
    const elsewhere = [...(this.remote.get(channel)?.values() ?? [])].flatMap(({ ids }) => ids);
    return [...new Set([...(this.local.get(channel) ?? []), ...elsewhere])];
  }

  /** Whether anyone is connected through this node. */
  hasOwn(channel: string): boolean {
    return this.local.has(channel);
  }

  /** Swaps lists of who is seated with the other nodes that hold a room. Call it when this node loads the room. */
  ask(roomId: string): void {
    this.peers.tellOthers("who-is-seated", roomId);
    this.shareOwn(roomId);
  }

  /** Drops what other nodes said about a room that this node has released, since no updates will come. */
  forget(roomId: string): void {
    this.remote.delete(roomId);
  }

  /** How a participant's page left. If no node saw it go, its node died or lost its link, so they were cut off. */
  partingOf(participantId: string): Parting {
    return this.partings.get(participantId)?.parting ?? "cut-off";
  }

  typingUntil(roomId: string): number {
    return this.typing.get(roomId) ?? 0;
  }

  noteTyping(roomId: string, until: number): void {
    if (until > this.typingUntil(roomId)) this.typing.set(roomId, until);
  }

  /** Repeats who is on this node, and forgets what has lapsed. */
  renew(): void {
    const now = this.clock.now();
    for (const channel of this.local.keys()) this.shareOwn(channel);
    for (const [roomId, until] of this.typing) if (until < now) this.typing.delete(roomId);
    for (const [id, { until }] of this.partings) if (until < now) this.partings.delete(id);
    for (const [channel, nodes] of this.remote) {
      for (const [node, { ids, until }] of nodes) {
        if (until >= now) continue;
        nodes.delete(node);
        if (ids.length > 0) this.announce(channel, ids[0]);
      }
      if (nodes.size === 0) this.remote.delete(channel);
    }
  }

  /** Records who another node says is in a channel, and returns whether that has changed. */
  private hear(channel: string, node: string, ids: string[]): boolean {
    const nodes = this.remote.get(channel) ?? new Map();
    const changed = String(nodes.get(node)?.ids ?? "") !== String(ids);
    this.remote.set(channel, nodes.set(node, { ids, until: this.clock.now() + trustedForMs }));
    return changed;
  }

  private noteParting(id: string, parting: Parting | null | undefined): void {
    if (parting) this.partings.set(id, { parting, until: this.clock.now() + partingKeptMs });
    else this.partings.delete(id);
  }

  private update(channel: string, changed: string, ids: string[], parting?: Parting): void {
    if (ids.length > 0) this.local.set(channel, ids);
    else this.local.delete(channel);
    if (isStudyPage(channel, changed)) this.noteParting(changed, parting);
    this.announce(channel, changed);
    this.share(channel, changed);
  }

  private announce(channel: string, id: string | undefined): void {
    if (isStudyPage(channel, id)) this.onPageChange(channel);
    else this.onChange(channel);
  }

  private shareOwn(channel: string): void {
    const ids = this.local.get(channel);
    if (ids) this.share(channel, ids[0]);
  }

  private share(channel: string, id: string | undefined): void {
    if (!this.peers.linked) return;
    if (this.unshared.size === 0) this.clock.at(this.clock.now() + 50, () => this.tell());
    this.unshared.set(channel, isStudyPage(channel, id));
  }

  private tell(): void {
    const { peers } = this;
    const pages: Signals["presence"][1] = [];
    for (const [channel, isPage] of this.unshared) {
      const ids = [...new Set(this.local.get(channel))];
      if (isPage) pages.push([channel, ids, ids.length > 0 ? null : this.partingOf(channel)]);
      else peers.tellOthers("seated", channel, peers.node, ids);
    }
    this.unshared.clear();
    if (pages.length > 0) peers.tellOthers("presence", peers.node, pages);
  }
}
