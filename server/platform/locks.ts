import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import type pg from "pg";
import type { Connection } from "./database/connection";
import { logFault } from "./log";

const askAgainMs = 100;
const pingMs = 2_000;

/** Postgres ends a session that has been silent this long, so a frozen node loses its locks. Before release 14 it has no such setting. */
const setSilenceLimit = (value: string): string =>
  `SELECT set_config(name, ${value}, false) FROM pg_settings WHERE name = 'idle_session_timeout'`;

/** One connection, on which a node holds all of its advisory locks for as long as it holds any. */
class Session {
  users = 0;
  private readonly client: Promise<pg.PoolClient>;
  private readonly ping: NodeJS.Timeout;
  /** A connection takes one query at a time. */
  private readonly queries = new PQueue({ concurrency: 1 });

  constructor(pool: pg.Pool) {
    this.client = pool.connect();
    this.ping = setInterval(() => this.ask("SELECT true").catch(() => undefined), pingMs).unref();
    this.ask(setSilenceLimit("'10s'")).catch(() => undefined);
  }

  ask(sql: string, ...values: string[]): Promise<boolean> {
    return this.queries.add(async () => {
      const { rows } = await (await this.client).query({ text: sql, values, rowMode: "array" });
      return rows[0]?.[0] === true;
    });
  }

  /** A connection that cannot be put back as it was is not used again. */
  async close(): Promise<void> {
    clearInterval(this.ping);
    const failed = await this.ask(
      `SELECT pg_advisory_unlock_all(); ${setSilenceLimit("reset_val")}`,
    ).then(
      () => false,
      () => true,
    );
    await this.client.then((client) => client.release(failed)).catch(() => undefined);
  }
}

/** Locks by name, across all nodes. Postgres frees those of a node that dies. */
export class Locks {
  private readonly queues = new Map<string, PQueue>();
  private session?: Session;

  constructor(private readonly database: Pick<Connection, "pool" | "embedded">) {}

  /** Waits for the lock, and holds it until `work` ends. */
  async hold<T>(name: string, work: () => Promise<T>): Promise<T> {
    const queue = this.queues.get(name) ?? new PQueue({ concurrency: 1 });
    this.queues.set(name, queue);
    try {
      // Only one process can open the embedded database, so there the queue is the lock.
      return await queue.add(() => (this.database.embedded ? work() : this.amongNodes(name, work)));
    } finally {
      if (queue.size + queue.pending === 0) this.queues.delete(name);
    }
  }

  private async amongNodes<T>(name: string, work: () => Promise<T>): Promise<T> {
    this.session ??= new Session(this.database.pool);
    const { session } = this;
    const call = (sql: string): Promise<boolean> =>
      session.ask(`SELECT ${sql}(hashtextextended($1, 0))`, name).catch((error) => {
        // A failed connection has lost its locks, so the next user gets a new one.
        if (this.session === session) this.session = undefined;
        throw error;
      });
    session.users++;
    try {
      // Waiting in Postgres would hold up the session's other locks.
      while (!(await call("pg_try_advisory_lock"))) await sleep(askAgainMs);
      return await work().finally(() =>
        call("pg_advisory_unlock").catch(logFault("A lock was lost before its work ended")),
      );
    } finally {
      if (--session.users === 0) {
        if (this.session === session) this.session = undefined;
        await session.close();
      }
    }
  }
}
