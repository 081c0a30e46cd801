import { constants } from "node:fs";
import { copyFile, mkdir, mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import type pg from "pg";
import { UserFault } from "@/server/platform/fault";
import { EmbeddedDatabase } from "./embedded";
import { embeddedPool } from "./embedded-pool";
import { inLongTransaction } from "./transaction";

/** Gives `read` a connection on which all tables stay as they were at one moment. */
export type Snapshot = (read: (client: pg.PoolClient) => Promise<void>) => Promise<void>;

/** On the embedded database, this holds the only connection until it is done. */
export function snapshotInPlace(pool: pg.Pool): Snapshot {
  return (read) => inLongTransaction(pool, read, "ISOLATION LEVEL REPEATABLE READ");
}

const writeAheadLog = "pg_wal";
const copyAttempts = 3;

async function copyFolder(from: string, to: string): Promise<void> {
  await mkdir(to);
  for (const entry of await readdir(from, { withFileTypes: true })) {
    if (entry.name === writeAheadLog) continue;
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    const copying = entry.isDirectory()
      ? copyFolder(source, target)
      : copyFile(source, target, constants.COPYFILE_FICLONE);
    // Postgres removes files as it works, and no longer needs one that has gone.
    await copying.catch((error) => {
      if (error.code !== "ENOENT") throw error;
    });
  }
}

/**
 * The tables change while they are copied, but the log is copied after them and holds every page
 * changed since the last checkpoint. So opening the copy mends it, as after a crash. A new
 * checkpoint discards the start of that log, and then the copy must be made again.
 */
async function copyWhileRunning(from: string, to: string): Promise<void> {
  const lastCheckpoint = (): Promise<Buffer> => readFile(join(from, "global", "pg_control"));
  for (let attempt = 0; attempt < copyAttempts; attempt++) {
    const before = await lastCheckpoint();
    await copyFolder(from, to);
    await copyFolder(join(from, writeAheadLog), join(to, writeAheadLog));
    if (before.equals(await lastCheckpoint())) return;
    await rm(to, { recursive: true });
  }
  throw new UserFault("The database is too busy to be copied. Try again in a moment.");
}

/** Reads a copy of the embedded database on another thread, so that no post waits for the reader. */
export function snapshotOfCopy(folder: string, copies: string): Snapshot {
  return async (read) => {
    await mkdir(copies, { recursive: true });
    const scratch = await mkdtemp(join(copies, "copy-"));
    const copy = new EmbeddedDatabase({ folder: join(scratch, "postgres"), durable: false });
    const pool = embeddedPool(() => copy.session());
    try {
      await copyWhileRunning(folder, join(scratch, "postgres"));
      await snapshotInPlace(pool)(read);
    } finally {
      await pool.end();
      await copy.close();
      await rm(scratch, { recursive: true, force: true });
    }
  };
}
