import pg from "pg";
import { tolerateBreak } from "./tolerant";

/**
 * Stands in for the pool before Socket.IO's adapter, which takes a connection to listen on and
 * never gives a lost one back. That connection is therefore made outside the pool.
 */
export function listeningPool(pool: pg.Pool): pg.Pool {
  let latest: pg.Client | undefined;
  async function connect(): Promise<pg.PoolClient> {
    const client = new pg.Client(pool.options);
    tolerateBreak(client);
    await client.connect();
    // After a loss during LISTEN the adapter reconnects twice, and would hear every signal twice.
    void latest?.removeAllListeners("end").end();
    latest = client;
    return Object.assign(client, { release: () => void client.end() });
  }
  return { connect, query: pool.query.bind(pool) } as pg.Pool;
}
