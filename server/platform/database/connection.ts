import { join } from "node:path";
import pg from "pg";
import type { Config } from "@/server/platform/config";
import { lockFolder } from "@/server/platform/data-folder";
import { UserFault } from "@/server/platform/fault";
import { logFault } from "@/server/platform/log";
import { EmbeddedDatabase } from "./embedded";
import { embeddedPool } from "./embedded-pool";

export interface Connection {
  pool: pg.Pool;
  embedded: boolean;
  close(): Promise<void>;
}

export function connect({ DATABASE_URL, MILLINER_DATA }: Config): Promise<Connection> {
  return DATABASE_URL ? connectToServer(DATABASE_URL) : connectInProcess(MILLINER_DATA);
}

/** A connection that breaks emits an error whether idle or in use, and would end the process. */
function tolerant(pool: pg.Pool): pg.Pool {
  pool.on("error", () => undefined);
  return pool.on("connect", (client) =>
    client.on("error", logFault("A database connection broke")),
  );
}

async function connectToServer(connectionString: string): Promise<Connection> {
  const pool = tolerant(
    new pg.Pool({ connectionString, max: 16, connectionTimeoutMillis: 15_000 }),
  );
  try {
    await pool.query("SELECT 1");
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    throw new UserFault(`Cannot reach the database in DATABASE_URL: ${message || code}.`);
  }
  return { pool, embedded: false, close: () => pool.end() };
}

async function connectInProcess(folder: string): Promise<Connection> {
  const unlock = lockFolder(folder);
  const database = new EmbeddedDatabase(join(folder, "postgres"));
  await database.session().catch((error) => {
    unlock();
    throw new UserFault(
      `Cannot open the database in ${folder}. Is the disk full? ${error.message}`,
    );
  });
  const pool = tolerant(embeddedPool(() => database.session()));
  const close = async (): Promise<void> => {
    await pool.end();
    await database.close();
    unlock();
  };
  return { pool, embedded: true, close };
}
