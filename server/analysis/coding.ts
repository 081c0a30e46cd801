import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { CodingProgress } from "@/core/contract/coding";
import type { Endpoints } from "@/server/models/endpoints";
import type { Model } from "@/server/models/model";
import type { Clock } from "@/server/platform/clock";
import type { Database } from "@/server/platform/database/database";
import type { Idea } from "@/server/platform/database/generated/client";
import { newId } from "@/server/platform/tokens";
import {
  askerOf,
  type CodingJob,
  failuresIn,
  needsModel,
  roomsAtOnce,
  stoppedBy,
} from "./coding-job";
import { asLabel, ideaCoding } from "./idea-coding";
import { readBallots } from "./responses";
import { readStoredDiscussion } from "./stored-discussions";

const unfinished = (studyId: string, { waiting }: CodingJob, after = "") => ({
  ...waiting,
  studyId,
  status: "closed",
  id: { gt: after },
});

/** Takes a model through a study's finished discussions, a few at a time. */
export class Coding {
  constructor(
    private readonly database: Database,
    private readonly endpoints: Endpoints,
    private readonly clock: Clock,
  ) {}

  remaining(studyId: string, job = ideaCoding, after?: string): Promise<number> {
    return this.database.db.room.count({ where: unfinished(studyId, job, after) });
  }

  /**
   * Codes the next few discussions, from `after` on, or starts `again`. One that the model cannot
   * do is passed over, and stays uncoded.
   */
  async next(
    studyId: string,
    job = ideaCoding,
    { after, again }: { after?: string; again?: boolean } = {},
  ): Promise<Outcome<CodingProgress>> {
    const ref = await this.endpoints.choose();
    if (!ref) return needsModel;
    if (again) await job.forget(this.database.db, studyId);
    const model = this.endpoints.model(ref, this.clock, { purpose: "coding", studyId });
    const rooms = await this.database.db.room.findMany({
      where: unfinished(studyId, job, after),
      select: { id: true },
      orderBy: { id: "asc" },
      take: roomsAtOnce,
    });
    const tried = await Promise.allSettled(rooms.map(({ id }) => this.code(id, job, model)));
    const failures = failuresIn(tried);
    const last = rooms.at(-1)?.id ?? after;
    const left = await this.remaining(studyId, job, last);
    return stoppedBy(failures) ?? succeed({ after: last, left, failures });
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

  private async code(roomId: string, job: CodingJob, model: Model): Promise<void> {
    const { db } = this.database;
    const read = await readStoredDiscussion(this.database, roomId);
    if (!read) return;
    const { scope, discussion } = read;
    const ballots = await readBallots(db, scope);
    const store = await job.decide(discussion, ballots.get(roomId), askerOf(model, this.clock));
    if (!store) return;
    await db.$transaction(async (tx) => {
      // This locks the room. An erasure in the meantime has changed its epoch, and voids the reply.
      const { epoch } = discussion;
      const { count } = await tx.room.updateMany({ where: { id: roomId, epoch }, data: { epoch } });
      if (count > 0) await store(tx);
    });
  }
}
