import type pg from "pg";
import { UserFault } from "@/server/platform/fault";

/** Refusals that come from how the database was set up, by Postgres's code for each. */
const remedies: Record<string, string> = {
  42501: "Use the role that owns Milliner's tables.",
  25006: "Use a database that takes writes, not a read-only replica.",
};

const noTimeouts = `
  SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL lock_timeout = 0; SET LOCAL tcp_user_timeout = 0`;

/** For a migration, a backup or a restore, which may wait as long as it must for a file or for another of them. */
export async function inLongTransaction<T>(
  pool: pg.Pool,
  work: (client: pg.PoolClient) => Promise<T>,
  mode = "",
): Promise<T> {
  const client = await pool.connect();
  try {
    await client.query(`BEGIN ${mode}; ${noTimeouts}`);
    const result = await work(client);
    await client.query("COMMIT");
    return result;
  } catch (error) {
    await client.query("ROLLBACK").catch(() => undefined);
    const { code = "", message } = error as pg.DatabaseError;
    if (!remedies[code]) throw error;
    throw new UserFault(`The database in DATABASE_URL refused: ${message}. ${remedies[code]}`);
  } finally {
    client.release();
  }
}
