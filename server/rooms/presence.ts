import { byKey } from "@/core/basics/collections";
import { typingMs } from "@/core/contract/protocol";
import type { Clock } from "@/server/platform/clock";
import type { Peers } from "@/server/platform/peers";
import { newId } from "@/server/platform/tokens";

/** What another node reports about its sockets is forgotten after this long, unless it is repeated. */
const trustedForMs = 15_000;
export const repeatPresenceMs = 5_000;

/** Who is connected to each room or lobby, on any node, and who is typing. Nothing here is stored. */
export class Presence {
  private readonly node = newId();
  /** For each channel, one entry a socket, so that a second tab counts twice. */
  private readonly local = new Map<string, string[]>();
  private readonly remote = new Map<string, Map<string, { ids: string[]; until: number }>>();
  private readonly typing = new Map<string, number>();
  /** Until when each id counts as cut off. */
  private readonly cutOffUntil = new Map<string, number>();
  private readonly unshared = new Set<string>();
  onChange: (channel: string) => void = () => undefined;

  constructor(
    private readonly peers: Peers,
    private readonly clock: Clock,
  ) {
    peers.on("typing", (roomId) => this.typing.set(roomId, clock.now() + typingMs));
    peers.on("presence", (node, channels) => {
      for (const [channel, ids] of channels) {
        const nodes = this.remote.get(channel) ?? new Map();
        const changed = String(nodes.get(node)?.ids ?? "") !== String(ids);
        this.remote.set(channel, nodes.set(node, { ids, until: clock.now() + trustedForMs }));
        if (changed) this.onChange(channel);
      }
    });
  }

  enter(channel: string, id: string): void {
    this.update(channel, [...(this.local.get(channel) ?? []), id]);
  }

  leave(channel: string, id: string): void {
    const ids = this.local.get(channel) ?? [];
    this.update(channel, ids.toSpliced(ids.indexOf(id), 1));
  }

  here(channel: string): string[] {
    const elsewhere = [...(this.remote.get(channel)?.values() ?? [])].flatMap(({ ids }) => ids);
    return [...new Set([...(this.local.get(channel) ?? []), ...elsewhere])];
  }

  /** Whether they were on a node that went silent a moment ago, and that nobody has come over from. */
  isCutOff(id: string): boolean {
    return this.cutOffUntil.has(id);
  }

  typingUntil(roomId: string): number {
    return this.typing.get(roomId) ?? 0;
  }

  /** Repeats who is on this node, and forgets what has lapsed. */
  renew(): void {
    const now = this.clock.now();
    for (const channel of this.local.keys()) this.share(channel);
    for (const [roomId, until] of this.typing) if (until < now) this.typing.delete(roomId);
    for (const [id, until] of this.cutOffUntil) if (until < now) this.cutOffUntil.delete(id);
    const silent: { node: string; channel: string; id: string }[] = [];
    for (const [channel, nodes] of this.remote) {
      const lapsed = [...nodes].filter(([, { until }]) => until < now);
      for (const [node, { ids }] of lapsed) {
        nodes.delete(node);
        for (const id of ids) silent.push({ node, channel, id });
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

  private update(channel: string, ids: string[]): void {
    if (ids.length > 0) this.local.set(channel, ids);
    else this.local.delete(channel);
    this.onChange(channel);
    this.share(channel);
  }

  private share(channel: string): void {
    if (!this.peers.linked) return;
    if (this.unshared.size === 0) {
      this.clock.at(this.clock.now() + 50, () => {
        const channels = [...this.unshared].map((c): [string, string[]] => [
          c,
          this.local.get(c) ?? [],
        ]);
        this.unshared.clear();
        this.peers.tellOthers("presence", this.node, channels);
      });
    }
    this.unshared.add(channel);
  }
}
