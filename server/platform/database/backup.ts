import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { mkdir, readdir, rename, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { PassThrough } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import type pg from "pg";
import { UserFault } from "@/server/platform/fault";
import { appliedMigrations, type Migration } from "./migrate";

/** A backup is gzipped JSON lines: this header, batches of `{ table, rows }`, and `{ end: true }`. */
interface Header {
  format: "milliner-backup";
  version: 1;
  migrations: string[];
}

export const keptDays = 30;

/** Sign-ins, API tokens, one-time links and what nodes tell each other are not worth keeping, or not safe to. */
const notBackedUp = new Set([
  "sessions",
  "api_tokens",
  "invitations",
  "throttles",
  "socket_io_attachments",
  "nodes",
  "holdings",
  "study_ticks",
]);

/** The tables that these migrations made, each after those that it refers to. */
export async function ownTables(client: pg.PoolClient, migrations: Migration[]): Promise<string[]> {
  const named = migrations.flatMap(({ sql }) =>
    [...sql.matchAll(/CREATE TABLE "(\w+)"/g)].map(([, name]) => name),
  );
  const { rows } = await client.query<{ name: string; parents: string[] }>(
    `SELECT name, ARRAY(SELECT confrelid::regclass::text FROM pg_constraint WHERE conrelid = to_regclass(name) AND contype = 'f') AS parents
     FROM unnest($1::text[]) AS name WHERE to_regclass(name) IS NOT NULL`,
    [named],
  );
  const ordered = new Set<string>();
  const add = (name: string): void => {
    for (const parent of rows.find((row) => row.name === name)?.parents ?? [])
      if (parent !== name) add(parent);
    ordered.add(name);
  };
  for (const { name } of rows) add(name);
  return [...ordered];
}

export function refuseToOverwrite(file: string): void {
  if (existsSync(file)) throw new UserFault(`${file} exists already. Name a new file.`);
}

/** Call it inside one transaction, which is what makes the tables agree with each other. */
export async function writeBackup(
  client: pg.PoolClient,
  known: Migration[],
  file: string,
): Promise<void> {
  const migrations = await appliedMigrations(client, known);
  async function* lines(): AsyncGenerator<string> {
    yield `${JSON.stringify({ format: "milliner-backup", version: 1, migrations } satisfies Header)}\n`;
    for (const table of await ownTables(
      client,
      known.filter(({ name }) => migrations.includes(name)),
    )) {
      if (notBackedUp.has(table)) continue;
      await client.query(
        `DECLARE backup NO SCROLL CURSOR FOR SELECT row_to_json(t)::text AS row FROM "${table}" t`,
      );
      for (;;) {
        const { rows } = await client.query<{ row: string }>("FETCH 1000 FROM backup");
        if (rows.length === 0) break;
        const line = `{"table":"${table}","rows":[${rows.map(({ row }) => row).join(",")}]}\n`;
        // JSON allows U+2028 and U+2029 in a string, but Node 24 ends a line at them.
        yield line.replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
      }
      await client.query("CLOSE backup");
    }
    yield '{"end":true}\n';
  }
  await mkdir(dirname(file), { recursive: true });
  const unfinished = `${file}.unfinished`;
  try {
    await pipeline(
      lines,
      createGzip({ level: 1 }),
      createWriteStream(unfinished, { mode: 0o600, flush: true }),
    );
    await rename(unfinished, file);
  } finally {
    await rm(unfinished, { force: true });
  }
}

export async function* readBackup(
  file: string,
): AsyncGenerator<Partial<Header> & { table?: string; rows?: object[]; end?: true }> {
  await stat(file);
  const text = new PassThrough();
  pipeline(createReadStream(file), createGunzip(), text).catch(() => undefined);
  try {
    for await (const line of createInterface({ input: text })) yield JSON.parse(line);
  } catch {
    throw new UserFault(`${file} is not a Milliner backup, or it is damaged. Nothing was changed.`);
  }
}

export function automaticBackup(dataFolder: string, occasion: string): string {
  return join(
    dataFolder,
    "backups",
    `${occasion}-${new Date().toISOString().replaceAll(":", "")}.jsonl.gz`,
  );
}

/** Removes automatic backups past their time, and any export that a crash left behind. */
export async function expireFiles(dataFolder: string, now: number): Promise<void> {
  for (const [name, days] of [
    ["backups", keptDays],
    ["exports", 1 / 24],
  ] as const) {
    const folder = join(dataFolder, name);
    for (const entry of existsSync(folder) ? await readdir(folder) : []) {
      const path = join(folder, entry);
      const ours = /^(before-|download-)/.test(entry);
      if (ours && now - (await stat(path)).mtimeMs > days * 86_400_000)
        await rm(path, { recursive: true });
    }
  }
}
