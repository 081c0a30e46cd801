import { PrismaPg } from "@prisma/adapter-pg";
import type { Config } from "../config";
import { automaticBackup, writeBackup } from "./backup";
import { type Connection, connect } from "./connection";
import { type Prisma, PrismaClient } from "./generated/client";
import { migrate, readMigrations } from "./migrate";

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

export async function openDatabase(config: Config): Promise<Database> {
  const connection = await connect(config);
  try {
    const known = readMigrations();
    await migrate(connection.pool, known, (client) =>
      writeBackup(client, known, automaticBackup(config.MILLINER_DATA, "before-upgrade")),
    );
  } catch (error) {
    await connection.close();
    throw error;
  }
  return withPrisma(connection);
}
