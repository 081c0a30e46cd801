import pg from "pg";
import { tolerateBreak } from "./tolerant";

/**
 * Stands in for the pool before Socket.IO's adapter, which takes a connection to listen on and
 * never gives a lost one back. That connection is therefore made outside the pool. `prepare` is
 * called with each such connection, before the adapter has it.
 */
export function listeningPool(
  pool: pg.Pool,
  prepare: (client: pg.Client) => Promise<void>,
): pg.Pool {
  let latest: pg.Client | undefined;
  async function connect(): Promise<pg.PoolClient> {
    const client = new pg.Client(pool.options);
    tolerateBreak(client);
    await client.connect();
    // After a loss during LISTEN the adapter reconnects twice, and would hear every signal twice.
    void latest?.removeAllListeners("end").end();
    latest = client;
    await prepare(client);
    return Object.assign(client, { release: () => void client.end() });
  }
  return { connect, query: pool.query.bind(pool) } as pg.Pool;
}
