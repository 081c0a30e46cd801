import { rm } from "node:fs/promises";
import { join } from "node:path";
import type pg from "pg";
import type { Config } from "@/server/platform/config";
import { lockFolder } from "@/server/platform/data-folder";
import { UserFault } from "@/server/platform/fault";
import { EmbeddedDatabase } from "./embedded";
import { embeddedPool } from "./embedded-pool";
import { serverPool } from "./postgres-server";
import { type Snapshot, snapshotInPlace, snapshotOfCopy } from "./snapshot";

export interface Connection {
  pool: pg.Pool;
  embedded: boolean;
  /** For a long read of everything, which must not hold up a live room. */
  snapshot: Snapshot;
  close(): Promise<void>;
}

export function connect({ DATABASE_URL, MILLINER_DATA }: Config): Promise<Connection> {
  return DATABASE_URL ? connectToServer(DATABASE_URL) : connectInProcess(MILLINER_DATA);
}

async function connectToServer(url: string): Promise<Connection> {
  const pool = await serverPool(url);
  return { pool, embedded: false, snapshot: snapshotInPlace(pool), close: () => pool.end() };
}

async function connectInProcess(dataFolder: string): Promise<Connection> {
  const unlock = lockFolder(dataFolder);
  const [folder, copies] = [join(dataFolder, "postgres"), join(dataFolder, "postgres-copies")];
  // A copy left by a crash would keep the words of people who withdraw later.
  await rm(copies, { recursive: true, force: true });
  const database = new EmbeddedDatabase({ folder, durable: true });
  await database.session().catch((error) => {
    unlock();
    throw new UserFault(
      `Cannot open the database in ${dataFolder}. Is the disk full? ${error.message}`,
    );
  });
  const pool = embeddedPool(() => database.session());
  const close = async (): Promise<void> => {
    await pool.end();
    await database.close();
    unlock();
  };
  return { pool, embedded: true, snapshot: snapshotOfCopy(folder, copies), close };
}
