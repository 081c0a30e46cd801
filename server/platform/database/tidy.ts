import type pg from "pg";

/** Tables whose rows are rewritten all the time, and which stay small. */
const churning = "rooms, participants, groups, uptimes, study_ticks, throttles";

/** Does autovacuum's work a little at a time. A table is analysed again once it has doubled. */
export function tidier(pool: pg.Pool): () => Promise<void> {
  return async () => {
    await pool.query(`VACUUM ${churning}`);
    const { rows } = await pool.query<{ name: string }>(
      `SELECT oid::regclass::text AS name FROM pg_class
       WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace AND pg_relation_size(oid) / 8192 > 2 * relpages + 10`,
    );
    for (const { name } of rows)
      await pool.query(`SET default_statistics_target = 10; ANALYZE ${name}`);
  };
}
