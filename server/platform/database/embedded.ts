import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { packageRoot } from "@/server/platform/package-root";
import type { Exchange } from "./embedded-pool";

/**
 * How Postgres's protocol marks a fatal error, as when its log cannot be written. A row of data
 * cannot imitate it, because stored text never holds a NUL.
 */
const panic = "SPANIC\0VPANIC\0";
const restartAfterMs = 2_000;

export interface Storage {
  folder: string;
  /** Whether commits are synced to the disk. A copy that will be thrown away has no need. */
  durable: boolean;
}

/** The thread that runs the embedded database, from its start until it stops or crashes. */
class Thread {
  readonly ready: Promise<unknown>;
  readonly ended: Promise<void>;
  private readonly worker: Worker;
  private readonly waiting: { resolve(answer: Buffer): void; reject(error: Error): void }[] = [];
  failure?: Error;

  constructor(storage: Storage) {
    this.worker = new Worker(join(packageRoot, "dist", "database-thread.js"), {
      workerData: storage,
    });
    this.ready = this.answer();
    this.ended = new Promise((resolve) => {
      this.worker.on("error", (error) => this.fail(error.message));
      this.worker.on("exit", () => resolve(this.fail("The embedded database has stopped.")));
    });
    this.worker.on("message", ({ buffer }: Uint8Array) => {
      const answer = Buffer.from(buffer);
      // After a panic, PGlite would spin for ever on its next query.
      if (answer.includes(panic)) this.fail("The embedded database could not write its log.");
      else this.waiting.shift()?.resolve(answer);
    });
  }

  readonly exchange: Exchange = (request) => {
    if (this.failure) return Promise.reject(this.failure);
    // A small Buffer is a view of a shared pool, all of which would be copied.
    const own = new Uint8Array(request);
    this.worker.postMessage(own, [own.buffer]);
    return this.answer();
  };

  close(): Promise<void> {
    this.worker.postMessage("close");
    return this.ended;
  }

  private answer(): Promise<Buffer> {
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  private fail(message: string): void {
    this.failure ??= new Error(message);
    for (const { reject } of this.waiting.splice(0)) reject(this.failure);
    void this.worker.terminate();
  }
}

/** Runs PGlite beside the event loop, so that a query or an fsync holds up no socket. */
export class EmbeddedDatabase {
  private thread?: Thread;
  private startedAt = 0;

  constructor(private readonly storage: Storage) {}

  /** After a crash it is started again, and recovers from its log as any Postgres does. */
  async session(): Promise<Exchange> {
    if (this.thread?.failure) await this.thread.ended;
    if (!this.thread || (this.thread.failure && Date.now() - this.startedAt > restartAfterMs)) {
      this.thread = new Thread(this.storage);
      await this.thread.ready.finally(() => {
        this.startedAt = Date.now();
      });
    }
    return this.thread.exchange;
  }

  async close(): Promise<void> {
    await this.thread?.close();
  }
}
