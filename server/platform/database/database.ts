import { PrismaPg } from "@prisma/adapter-pg";
import type { Config } from "@/server/platform/config";
import { automaticBackup, writeBackup } from "./backup";
import { type Connection, connect } from "./connection";
import { type Prisma, PrismaClient } from "./generated/client";
import { type Migration, migrate, readMigrations } from "./migrate";

export type Db = PrismaClient;
export type Tx = Prisma.TransactionClient;

export interface Database extends Connection {
  db: Db;
}

export function withPrisma(connection: Connection): Database {
  // On the embedded database a burst of transactions queues for the one connection.
  const transactionOptions = { maxWait: 60_000, timeout: 120_000 };
  const db = new PrismaClient({ adapter: new PrismaPg(connection.pool), transactionOptions });
  return { ...connection, db };
}

/** Applies pending migrations, after a backup if there is data for them to change. */
export function upgrade(
  pool: Connection["pool"],
  known: Migration[],
  dataFolder: string,
): Promise<void> {
  return migrate(pool, known, (client) =>
    writeBackup(client, known, automaticBackup(dataFolder, "before-upgrade")),
  );
}

export async function openDatabase(config: Config): Promise<Database> {
  const connection = await connect(config);
  try {
    await upgrade(connection.pool, readMigrations(), config.MILLINER_DATA);
  } catch (error) {
    await connection.close();
    throw error;
  }
  return withPrisma(connection);
}
