import { byKey } from "@/core/basics/collections";
import { typingMs } from "@/core/contract/protocol";
import type { Clock } from "@/server/platform/clock";
import type { Peers } from "@/server/platform/peers";

/** What another node reports about its sockets is forgotten after this long, unless it is repeated. */
const trustedForMs = 15_000;
export const repeatPresenceMs = 5_000;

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
  /** Until when each id counts as cut off. */
  private readonly cutOffUntil = new Map<string, number>();
  /** The channels that other nodes are to be told about, and whether each is a study's page. */
  private readonly unshared = new Map<string, boolean>();
  onChange: (channel: string) => void = () => undefined;

  constructor(
    private readonly peers: Peers,
    private readonly clock: Clock,
  ) {
    peers.on("typing", (roomId) => this.noteTyping(roomId, clock.now() + typingMs));
    peers.on("presence", (node, channels) => {
      for (const [channel, ids] of channels) this.hear(channel, node, ids);
    });
    peers.on("seated", (roomId, node, seats) => this.hear(roomId, node, seats));
    peers.on("who-is-seated", (roomId) => this.shareOwn(roomId));
  }

  enter(channel: string, id: string): void {
    this.update(channel, id, (this.local.get(channel) ?? []).concat(id));
  }

  leave(channel: string, id: string): void {
    const ids = this.local.get(channel) ?? [];
    this.update(channel, id, ids.toSpliced(ids.indexOf(id), 1));
  }

  here(channel: string): string[] {
    const elsewhere = [...(this.remote.get(channel)?.values() ?? [])].flatMap(({ ids }) => ids);
    return [...new Set([...(this.local.get(channel) ?? []), ...elsewhere])];
  }

  /** Whether anyone is connected through this node. */
  hasOwn(channel: string): boolean {
    return this.local.has(channel);
  }

  /** Exchanges news with the other nodes that hold a room, once this one has begun to. */
  ask(roomId: string): void {
    this.peers.tellOthers("who-is-seated", roomId);
    this.shareOwn(roomId);
  }

  /** For a room that this node has let go of, and so will hear no more about. */
  forget(roomId: string): void {
    this.remote.delete(roomId);
  }

  /** Whether they were on a node that went silent a moment ago, and that nobody has come over from. */
  isCutOff(id: string): boolean {
    return this.cutOffUntil.has(id);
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
    for (const [id, until] of this.cutOffUntil) if (until < now) this.cutOffUntil.delete(id);
    const silent: { node: string; channel: string; id: string }[] = [];
    for (const [channel, nodes] of this.remote) {
      const lapsed = [...nodes].filter(([, { until }]) => until < now);
      for (const [node, { ids }] of lapsed) {
        nodes.delete(node);
        for (const id of ids) if (isStudyPage(channel, id)) silent.push({ node, channel, id });
      }
      if (nodes.size === 0) this.remote.delete(channel);
      if (lapsed.length > 0) this.onChange(channel);
    }
    // A node that has died sends its people to the others. One that has lost its link keeps them.
    for (const seats of byKey(silent, ({ node }) => node).values()) {
      if (seats.some(({ channel, id }) => this.here(channel).includes(id))) continue;
      for (const { id } of seats) this.cutOffUntil.set(id, now + trustedForMs);
    }
  }

  private hear(channel: string, node: string, ids: string[]): void {
    const nodes = this.remote.get(channel) ?? new Map();
    const changed = String(nodes.get(node)?.ids ?? "") !== String(ids);
    this.remote.set(channel, nodes.set(node, { ids, until: this.clock.now() + trustedForMs }));
    if (changed) this.onChange(channel);
  }

  private update(channel: string, changed: string, ids: string[]): void {
    if (ids.length > 0) this.local.set(channel, ids);
    else this.local.delete(channel);
    this.onChange(channel);
    this.share(channel, changed);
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
    const pages: [string, string[]][] = [];
    for (const [channel, isPage] of this.unshared) {
      const ids = [...new Set(this.local.get(channel))];
      if (isPage) pages.push([channel, ids]);
      else peers.tellOthers("seated", channel, peers.node, ids);
    }
    this.unshared.clear();
    if (pages.length > 0) peers.tellOthers("presence", peers.node, pages);
  }
}
