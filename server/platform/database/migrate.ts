import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type pg from "pg";
import { UserFault } from "@/server/platform/fault";
import { packageRoot } from "@/server/platform/package-root";
import { sha256 } from "@/server/platform/tokens";
import { inLongTransaction } from "./transaction";

export interface Migration {
  name: string;
  sql: string;
}

export const migrationsFolder = join(packageRoot, "prisma", "migrations");

export function readMigrations(): Migration[] {
  return readdirSync(migrationsFolder)
    .filter((name) => /^\d/.test(name))
    .sort()
    .map((name) => ({
      name,
      sql: readFileSync(join(migrationsFolder, name, "migration.sql"), "utf8"),
    }));
}

/** Prisma's own ledger and lock, so that its command line agrees with what is done here. */
const prepareLedger = `
  SELECT pg_advisory_xact_lock(72707369);
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`;

/** The names of the migrations applied so far. Holds the migration lock until the commit. */
export async function appliedMigrations(
  client: pg.PoolClient,
  known: Migration[],
): Promise<string[]> {
  await client.query(prepareLedger);
  const { rows } = await client.query<{ name: string; checksum: string }>(
    `SELECT migration_name AS name, checksum FROM _prisma_migrations
     WHERE finished_at IS NOT NULL AND rolled_back_at IS NULL ORDER BY 1`,
  );
  for (const { name, checksum } of rows) {
    const migration = known.find((candidate) => candidate.name === name);
    if (!migration) {
      throw new UserFault("This data was written by a newer Milliner. Upgrade to open it.");
    }
    if (sha256(migration.sql) !== checksum) {
      throw new UserFault(`The migration ${name} differs from the one that made this database.`);
    }
  }
  return rows.map(({ name }) => name);
}

export async function applyMigrations(client: pg.PoolClient, pending: Migration[]): Promise<void> {
  for (const { name, sql } of pending) {
    await client.query(sql);
    await client.query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, now(), 1)`,
      [randomUUID(), sha256(sql), name],
    );
  }
}

/** Applies what is pending, all or nothing. `beforeUpgrade` runs first if there is data to change. */
export function migrate(
  pool: pg.Pool,
  known: Migration[],
  beforeUpgrade?: (client: pg.PoolClient) => Promise<void>,
): Promise<void> {
  return inLongTransaction(pool, async (client) => {
    const applied = await appliedMigrations(client, known);
    const pending = known.filter(({ name }) => !applied.includes(name));
    if (applied.length > 0 && pending.length > 0) await beforeUpgrade?.(client);
    await applyMigrations(client, pending);
  });
}
