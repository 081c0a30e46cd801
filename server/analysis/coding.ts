import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { Model } from "@/server/models/model";
import type { Clock } from "@/server/platform/clock";
import type { Database } from "@/server/platform/database/database";
import type { Idea } from "@/server/platform/database/generated/client";
import { newId } from "@/server/platform/tokens";
import { ballotChecking } from "./ballot-checks";
import { codebookCoding } from "./codebook";
import { askerOf, type CodingJob, failuresIn, roomsAtOnce } from "./coding-job";
import { asLabel, ideaCoding } from "./idea-coding";
import type { ModelJobs, Place, Progress } from "./model-jobs";
import { readBallots } from "./responses";
import { findCodebook } from "./scope";
import { readStoredDiscussion } from "./stored-discussions";

const unfinished = (studyId: string, { waiting }: CodingJob, { again, after = "" }: Place) => ({
  ...(again ? {} : waiting),
  studyId,
  status: "closed",
  id: { gt: after },
});

/** Takes a model through a study's finished discussions, a few at a time. */
export class Coding {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    modelJobs: ModelJobs,
  ) {
    const jobs: Record<string, (studyId: string) => Promise<CodingJob | undefined>> = {
      ideas: async () => ideaCoding,
      ballots: async () => ballotChecking,
      codebook: async (studyId) => {
        const codebook = await findCodebook(database.db, studyId);
        return codebook && codebookCoding(codebook);
      },
    };
    for (const [name, jobFor] of Object.entries(jobs))
      modelJobs.define(name, {
        purpose: "coding",
        step: async (studyId, model, place) => {
          const job = await jobFor(studyId);
          return job ? this.step(studyId, job, model, place) : { left: 0, failures: [] };
        },
      });
  }

  remaining(studyId: string, job = ideaCoding, place: Place = { again: false }): Promise<number> {
    return this.database.db.room.count({ where: unfinished(studyId, job, place) });
  }

  ideas(roomId: string): Promise<Idea[]> {
    return this.database.db.idea.findMany({
      where: { roomId },
      orderBy: [{ postSeq: "asc" }, { id: "asc" }],
    });
  }

  /** A researcher's correction. Without a label it removes the idea, and without an id it adds one. */
  async correct(
    roomId: string,
    { id = newId(), label = "", postSeq, top }: Partial<Idea>,
  ): Promise<Outcome> {
    const { db } = this.database;
    const data = {
      label: asLabel(label),
      postSeq: Number(postSeq) | 0,
      top: Boolean(top),
      source: "researcher",
    };
    if (
      data.label &&
      (await db.roomEvent.count({ where: { roomId, seq: data.postSeq, type: "posted" } })) === 0
    ) {
      return fail("Choose the post that raised the idea.");
    }
    await db.$transaction([
      db.idea.deleteMany({ where: { id, roomId } }),
      db.idea.createMany({ data: data.label ? [{ ...data, id: newId(), roomId }] : [] }),
    ]);
    return succeed();
  }

  /** A discussion that the model cannot do is passed over, and keeps whatever it had. */
  private async step(
    studyId: string,
    job: CodingJob,
    model: Model,
    place: Place,
  ): Promise<Progress> {
    const { again } = place;
    const rooms = await this.database.db.room.findMany({
      where: unfinished(studyId, job, place),
      select: { id: true },
      orderBy: { id: "asc" },
      take: roomsAtOnce,
    });
    const tried = await Promise.allSettled(rooms.map(({ id }) => this.code(id, job, model, again)));
    const after = rooms.at(-1)?.id ?? place.after;
    const left = await this.remaining(studyId, job, { again, after });
    return { after, left, failures: failuresIn(tried) };
  }

  private async code(roomId: string, job: CodingJob, model: Model, again: boolean): Promise<void> {
    const { db } = this.database;
    const read = await readStoredDiscussion(this.database, roomId);
    if (!read) return;
    const { scope, discussion } = read;
    const ballots = await readBallots(db, scope);
    const store = await job.decide(
      discussion,
      ballots.get(roomId),
      askerOf(model, this.clock),
      again,
    );
    if (!store) return;
    await db.$transaction(async (tx) => {
      // This locks the room. An erasure in the meantime has changed its epoch, and voids the reply.
      const { epoch } = discussion;
      const { count } = await tx.room.updateMany({ where: { id: roomId, epoch }, data: { epoch } });
      if (count > 0) await store(tx);
    });
  }
}
