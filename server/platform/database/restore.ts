import { setTimeout as sleep } from "node:timers/promises";
import type pg from "pg";
import { UserFault } from "@/server/platform/fault";
import { automaticBackup, ownTables, readBackup, writeBackup } from "./backup";
import type { Connection } from "./connection";
import { appliedMigrations, applyMigrations, type Migration } from "./migrate";
import { inLongTransaction } from "./transaction";

async function one<T>(client: pg.PoolClient, sql: string): Promise<T> {
  return (await client.query(sql)).rows[0].value;
}

async function refuseIfServing(client: pg.PoolClient): Promise<void> {
  const beat = (): Promise<string> =>
    one(client, 'SELECT max("seenAt")::text AS value FROM uptimes');
  const before = await beat();
  await sleep(3_000);
  if ((await beat()) !== before)
    throw new UserFault("A server is using this database. Stop every server and worker first.");
}

interface Target {
  connection: Connection;
  known: Migration[];
  dataFolder: string;
  replace: boolean;
  /** Who the list beside the backup says has withdrawn, and whether it can be relied on to name everyone. */
  listed: { ids: string[]; current: boolean };
}

/** Empties the database. Resolves to what must outlive that: who withdrew, from which studies, and the latest epoch. */
async function clear(
  client: pg.PoolClient,
  { connection, known, dataFolder, replace }: Target,
): Promise<{ withdrawn: string[]; studies: string[]; epoch: number }> {
  const applied = await appliedMigrations(client, known);
  if (applied.length === 0) return { withdrawn: [], studies: [], epoch: 0 };
  const used = await one(
    client,
    "SELECT EXISTS (SELECT FROM accounts) OR EXISTS (SELECT FROM studies) OR EXISTS (SELECT FROM rooms) AS value",
  );
  if (used && !replace)
    throw new UserFault(
      "This database holds data. Restore into an empty one, or add --replace to overwrite it.",
    );
  if (!connection.embedded) await refuseIfServing(client);
  if (used) await writeBackup(client, known, automaticBackup(dataFolder, "before-restore"));
  const kept = {
    withdrawn: await one<string[]>(
      client,
      'SELECT ARRAY(SELECT "participantId" FROM withdrawals) AS value',
    ),
    // Read as JSON, because the database may be from before this column.
    studies: await one<string[]>(
      client,
      "SELECT ARRAY(SELECT id FROM studies WHERE to_jsonb(studies)->>'unsureSince' IS NULL) AS value",
    ),
    epoch: await one<number>(client, "SELECT coalesce(max(epoch), 0) AS value FROM rooms"),
  };
  const tables = await ownTables(
    client,
    known.filter(({ name }) => applied.includes(name)),
  );
  await client.query(
    `DROP TABLE ${tables.map((table) => `"${table}"`).join()} CASCADE; DELETE FROM _prisma_migrations`,
  );
  return kept;
}

/** Loads a backup under the schema that wrote it, and then migrates it. All of it happens, or none. */
export async function restore(file: string, target: Target): Promise<void> {
  const { connection, known, listed } = target;
  const lines = readBackup(file);
  const { format, version, migrations = [] } = (await lines.next()).value ?? {};
  if (format !== "milliner-backup") throw new UserFault(`${file} is not a Milliner backup.`);
  const then = known.filter(({ name }) => migrations.includes(name));
  if (version !== 1 || then.length < migrations.length)
    throw new UserFault("This backup was made by a newer Milliner. Upgrade to restore it.");

  await inLongTransaction(connection.pool, async (client) => {
    const { withdrawn, studies, epoch } = await clear(client, target);
    await applyMigrations(client, then);
    const tables = await ownTables(client, then);
    // A rehearsal can come before its study.
    await client.query("SET CONSTRAINTS ALL DEFERRED");
    let ended = false;
    for await (const { table = "", rows, end = false } of lines) {
      ended = end;
      if (end) continue;
      if (!tables.includes(table))
        throw new UserFault(`${file} holds an unknown table. Nothing was changed.`);
      await client.query(
        `INSERT INTO "${table}" SELECT * FROM json_populate_recordset(NULL::"${table}", $1)`,
        [JSON.stringify(rows)],
      );
    }
    if (!ended) throw new UserFault(`${file} is cut short. Nothing was changed.`);
    await client.query("SET CONSTRAINTS ALL IMMEDIATE");
    await applyMigrations(client, known.slice(then.length));
    await client.query(
      "SELECT setval(pg_get_serial_sequence('uptimes', 'id'), max(id)) FROM uptimes",
    );
    await client.query("INSERT INTO withdrawals SELECT unnest($1::text[]) ON CONFLICT DO NOTHING", [
      [...withdrawn, ...listed.ids],
    ]);
    if (!listed.current)
      await client.query(
        `UPDATE studies SET "unsureSince" = now() AT TIME ZONE 'UTC'
         WHERE "unsureSince" IS NULL AND NOT simulated AND id <> ALL($1)
           AND EXISTS (SELECT FROM participants WHERE "studyId" = studies.id)`,
        [studies],
      );
    // Every room gets an epoch that no browser has seen, so that each browser drops its copy.
    // Count from the clock as well, because a lost database takes its last epoch with it.
    const unseen = Math.max(epoch + 1, Math.floor(Date.now() / 60_000));
    await client.query("UPDATE rooms SET epoch = greatest(epoch + 1, $1)", [unseen]);
    await client.query("ANALYZE");
  });
}
