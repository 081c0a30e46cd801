import { setImmediate } from "node:timers/promises";
import type pg from "pg";
import { logFault } from "@/server/platform/log";
import type { Link, Peers } from "@/server/platform/peers";

/** With a node's id, this names its channel and the connection on which it listens. */
export const nodePrefix = "milliner_";

/** One Postgres notification can carry 8,000 bytes. */
const bytesInAPart = 7_500;

/** One notification for each other node that holds any of the rooms, with only those rooms' signals. */
const sendSql = `
  SELECT pg_notify('${nodePrefix}' || "nodeId", body) FROM (
    WITH signals AS (
      SELECT * FROM unnest($2::text[], $3::int[], $4::text[]) WITH ORDINALITY AS s ("roomId", part, body, n)
    )
    SELECT "nodeId", '[' || string_agg(body, ',' ORDER BY n) || ']' AS body FROM (
      SELECT "nodeId", part, body, n FROM signals JOIN holdings USING ("roomId") WHERE "roomId" = ANY($2)
      UNION SELECT id, part, body, n FROM signals, nodes WHERE "holdsAll"
    ) routed WHERE "nodeId" <> $1 GROUP BY "nodeId", part ORDER BY part
  ) notifications`;

type Signal = Parameters<Link["carry"]>;

/**
 * Carries a room's signals to the nodes that hold it. Socket.IO's adapter can only tell every node,
 * so these go on a channel for each node, and arrive over the adapter's connection.
 */
export class RoomSignals {
  private waiting: Signal[] = [];
  private sending = false;

  constructor(
    private readonly pool: pg.Pool,
    private readonly peers: Peers,
  ) {}

  /** Call it with each new connection that the adapter listens on. */
  async listenOn(client: pg.Client): Promise<void> {
    const own = nodePrefix + this.peers.node;
    client.on("notification", ({ channel, payload = "[]" }) => {
      if (channel !== own) return;
      try {
        for (const signal of JSON.parse(payload) as Signal[]) this.peers.receive(...signal);
      } catch (error) {
        logFault("A signal from another node was lost")(error);
      }
    });
    await client.query(`LISTEN ${own}; SET application_name = '${own}'`);
  }

  /** Each statement costs a commit, so signals that come during one share the next. */
  send(...signal: Signal): void {
    this.waiting.push(signal);
    if (!this.sending) void this.drain();
  }

  private async drain(): Promise<void> {
    this.sending = true;
    await setImmediate();
    while (this.waiting.length > 0)
      await this.notify(this.waiting.splice(0)).catch(logFault("A signal to other nodes was lost"));
    this.sending = false;
  }

  private async notify(signals: Signal[]): Promise<void> {
    if (await this.peers.alone()) return;
    const bodies = signals.map((signal) => JSON.stringify(signal));
    let [part, bytes] = [0, 0];
    const parts = bodies.map((body) => {
      const size = Buffer.byteLength(body) + 1;
      if (bytes + size > bytesInAPart) [part, bytes] = [part + 1, 0];
      bytes += size;
      return part;
    });
    const roomIds = signals.map(([, [roomId]]) => roomId);
    await this.pool.query(sendSql, [this.peers.node, roomIds, parts, bodies]);
  }
}
