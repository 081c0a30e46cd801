import { join } from "node:path";
import pg from "pg";
import type { Config } from "../config";
import { lockFolder } from "../data-folder";
import { UserFault } from "../fault";
import { logged } from "../log";

export interface Connection {
  pool: pg.Pool;
  embedded: boolean;
  close(): Promise<void>;
}

export function connect({ DATABASE_URL, MILLINER_DATA }: Config): Promise<Connection> {
  return DATABASE_URL ? connectToServer(DATABASE_URL) : connectInProcess(MILLINER_DATA);
}

async function connectToServer(connectionString: string): Promise<Connection> {
  const pool = new pg.Pool({ connectionString, max: 16, connectionTimeoutMillis: 15_000 });
  // A connection that breaks emits an error whether idle or in use, and would end the process.
  pool.on("error", () => undefined);
  pool.on("connect", (client) => client.on("error", logged("A database connection broke")));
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
  const { embeddedPool, openEmbedded } = await import("./embedded");
  const database = await openEmbedded(join(folder, "postgres"));
  const pool = embeddedPool(database);
  pool.on("error", logged("The embedded database failed"));
  const close = async (): Promise<void> => {
    await pool.end();
    await database.close();
    unlock();
  };
  return { pool, embedded: true, close };
}
