import type { Db, Tx } from "./database/database";
import type { Job } from "./database/generated/client";
import { json } from "./database/json";
import type { Locks } from "./locks";
import { logFault } from "./log";

/** What a step leaves behind. Without `status` there is another step to take. */
export interface Stepped<State> {
  state: State;
  status?: "done" | "stopped";
}

export interface JobKind<State> {
  /** A study takes one step at a time in each lane, so that an erasure never waits for a model. */
  lane: "erasing" | "model";
  /** A crash can come before its result is stored, so taking the same step twice must do no harm. */
  step(state: State, job: Job): Promise<Stepped<State>>;
  /** Ends the job after a fault. Without it, the step is tried again each minute. */
  giveUp?(state: State): State;
}

interface NewJob<State> extends Partial<Pick<Job, "studyId" | "roomId">> {
  kind: string;
  /** Tells it from other jobs of its kind. */
  subject: string;
  state: State;
}

const retryMs = 60_000;

export const jobId = (kind: string, subject: string): string => `${kind} ${subject}`;

/** Work of several steps. Each is stored before it starts, and any node finishes what another has left. */
export class Jobs {
  private readonly kinds = new Map<string, JobKind<never>>();
  private readonly running = new Map<string, Promise<void>>();
  private stopping = false;

  constructor(
    private readonly db: Db,
    private readonly locks: Locks,
  ) {}

  define<State>(name: string, kind: JobKind<State>): void {
    this.kinds.set(name, kind as unknown as JobKind<never>);
  }

  /** Resolves to the job's id. If the same work is under way, that is the job. */
  async store<State>(job: NewJob<State>, tx: Tx = this.db): Promise<string> {
    const { kind, subject, studyId, roomId, state } = job;
    const id = jobId(kind, subject);
    await tx.job.deleteMany({ where: { id, status: { not: "waiting" } } });
    await tx.job.createMany({
      data: { id, kind, studyId, roomId, state: json(state), dueAt: new Date() },
      skipDuplicates: true,
    });
    return id;
  }

  /** Takes a job's steps until it ends. A fault is thrown, and leaves the job to be tried again. */
  async finish(id: string): Promise<void> {
    while (!this.stopping && (await this.takeStep(id)));
  }

  /** The same, without waiting for it. */
  start(id: string): void {
    if (this.running.has(id)) return;
    const run = this.finish(id).catch(logFault("A job failed, and will be tried again"));
    this.running.set(
      id,
      run.finally(() => this.running.delete(id)),
    );
  }

  /** Starts whatever is due. A node calls this as it starts, and every few seconds. */
  async resume(): Promise<void> {
    const where = { status: "waiting", dueAt: { lte: new Date() } };
    for (const { id } of await this.db.job.findMany({ where, select: { id: true } }))
      this.start(id);
  }

  /** Resolves when the jobs that this node has started are over. */
  async settled(): Promise<void> {
    await Promise.all(this.running.values());
  }

  /** Takes no further step. One that is cut off is taken again by the next node. */
  stop(): void {
    this.stopping = true;
  }

  /** Resolves to whether there is another. */
  private async takeStep(id: string): Promise<boolean> {
    const { db } = this;
    const waiting = { where: { id, status: "waiting" } };
    const found = await db.job.findFirst(waiting);
    const kind = found && this.kinds.get(found.kind);
    if (!kind) return false;
    return this.locks.hold(`${kind.lane} ${found.studyId ?? found.roomId}`, async () => {
      // Another node may have taken steps while this one waited for the lock.
      const job = await db.job.findFirst(waiting);
      if (!job) return false;
      const before = job.state as never;
      const { state, status } = await kind.step(before, job).catch(async (error) => {
        if (!kind.giveUp) {
          await db.job.updateMany({ ...waiting, data: { dueAt: new Date(Date.now() + retryMs) } });
          throw error;
        }
        logFault("A job failed")(error);
        return { state: kind.giveUp(before), status: "stopped" };
      });
      await db.job.updateMany({ ...waiting, data: { state: json(state), status } });
      return !status;
    });
  }
}
