import { pacingOf } from "@/core/study/lifecycle/pacing";
import type { Database } from "@/server/platform/database/database";
import type { Jobs, Stepped } from "@/server/platform/jobs";
import { logFault } from "@/server/platform/log";
import type { Interventions } from "@/server/studies/lifecycle/interventions";
import type { Lifecycle } from "@/server/studies/lifecycle/lifecycle";
import { everIn, groupIdsOf } from "@/server/studies/lifecycle/membership";
import { forfeit, keepForPay } from "@/server/studies/pay/withdrawn";
import { findStudy, type Study, type StudyParts, withStudyLock } from "@/server/studies/study";
import { eraseSeat } from "./erase-seat";
import { eraseEverything } from "./free-text";
import type { Listed, WithdrawalLists } from "./withdrawal-lists";

interface Withdrawing {
  id: string;
  /** The study had not ended for them when they asked. */
  midway: boolean;
  /** They are out of the study, and can write nothing more. */
  left?: boolean;
}

/** How someone in a single discussion is listed among those who have withdrawn. */
export const seatInRoom = (roomId: string, seat: string): string => `${roomId}_${seat}`;

/** Ends a person's part in a study or a single discussion, and erases them. A withdrawal is on record before anything else is tried. */
export class Withdrawals {
  constructor(
    private readonly database: Database,
    private readonly parts: StudyParts,
    private readonly lifecycle: Lifecycle,
    private readonly interventions: Interventions,
    private readonly lists: WithdrawalLists,
    private readonly jobs: Jobs,
  ) {
    jobs.define<Withdrawing>("withdraw", {
      lane: "erasing",
      step: (state, { studyId }) => this.step(state, studyId as string),
    });
    jobs.define<{ seat: string }>("withdraw-seat", {
      lane: "erasing",
      step: async (state, job) => {
        const roomId = job.roomId as string;
        await eraseSeat(database, parts.rooms, roomId, state.seat);
        const where = { participantId: seatInRoom(roomId, state.seat) };
        await database.db.withdrawal.updateMany({ where, data: { erased: true } });
        return { state, status: "done" };
      },
    });
  }

  /** Someone who has withdrawn can call this again to give up their pay, or to erase their later calls for help. */
  async withdraw(id: string, { giveUpPay = false } = {}): Promise<void> {
    const person = { id, keepsPay: !giveUpPay };
    await this.lists.add([person]);
    await this.record([person]);
    try {
      for (const job of await this.storeJobs(id)) await this.jobs.finish(job);
      if (giveUpPay) await forfeit(this.parts.db, [id]);
      await this.parts.db.call.deleteMany({ where: { participantId: id } });
    } finally {
      await this.lists.update();
    }
  }

  /** Erases anyone whom a restored backup, or a crash midway, has left in the data. */
  async finish(): Promise<{ erased: number; failed: number }> {
    const { db } = this.parts;
    await this.record(await this.lists.read());
    const jobs = await this.storeJobs();
    let failed = 0;
    for (const job of jobs) {
      await this.jobs.finish(job).catch((error) => {
        failed++;
        logFault("A withdrawal could not be finished, and will be tried again")(error);
      });
    }
    const gaveUp = await db.withdrawal.findMany({ where: { givesUpPay: true } });
    await forfeit(
      db,
      gaveUp.map(({ participantId }) => participantId),
    );
    return { erased: jobs.length - failed, failed };
  }

  /** Everyone who has withdrawn and may still be in the data. It changes nothing. */
  async unerased(): Promise<Set<string>> {
    const recorded = await this.parts.db.withdrawal.findMany();
    const ids = new Set((await this.lists.read()).map(({ id }) => id));
    for (const { participantId, erased } of recorded)
      if (erased) ids.delete(participantId);
      else ids.add(participantId);
    return ids;
  }

  /** One statement, so that no node can learn of a withdrawal without learning what it does with its pay. */
  private async record(people: Listed[]): Promise<void> {
    await this.parts.db.$executeRaw`
      INSERT INTO withdrawals ("participantId", "givesUpPay")
      SELECT id, bool_or(NOT "keepsPay")
      FROM jsonb_to_recordset(${JSON.stringify(people)}::jsonb) AS listed (id text, "keepsPay" boolean) GROUP BY id
      ON CONFLICT ("participantId") DO UPDATE SET "givesUpPay" = true
      WHERE excluded."givesUpPay" AND NOT withdrawals."givesUpPay"`;
  }

  /** For one person, or for everyone who is yet to be erased. */
  private async storeJobs(only?: string): Promise<string[]> {
    const people = await this.parts.db.$queryRaw<(Withdrawing & { studyId: string })[]>`
      SELECT id, "studyId", status = 'active' AS midway FROM participants JOIN withdrawals ON "participantId" = id
      WHERE NOT erased AND id = coalesce(${only ?? null}, id)`;
    const ids = [];
    for (const { studyId, ...state } of people)
      ids.push(await this.jobs.store({ kind: "withdraw", subject: state.id, studyId, state }));
    const seats = await this.parts.db.$queryRaw<{ roomId: string; seat: string }[]>`
      SELECT rooms.id AS "roomId", split_part("participantId", '_', 2) AS seat
      FROM withdrawals JOIN rooms ON rooms.id = split_part("participantId", '_', 1)
      WHERE NOT erased AND "participantId" = coalesce(${only ?? null}, "participantId")`;
    for (const { roomId, seat } of seats)
      ids.push(
        await this.jobs.store({ kind: "withdraw-seat", subject: seat, roomId, state: { seat } }),
      );
    return ids;
  }

  private async step(state: Withdrawing, studyId: string): Promise<Stepped<Withdrawing>> {
    const { id, left } = state;
    const study = await findStudy(this.parts.db, { id: studyId });
    if (study) await (left ? this.erase(study, id) : this.leave(study, state));
    return { state: { ...state, left: true }, status: left || !study ? "done" : undefined };
  }

  private async leave(study: Study, { id, midway }: Withdrawing): Promise<void> {
    await this.interventions.remove(study, id);
    await withStudyLock(this.parts.db, study.id, async (tx) => {
      await keepForPay(tx, study, id, midway);
      if (await tx.withdrawal.count({ where: { participantId: id, givesUpPay: true } }))
        await forfeit(tx, [id]);
      await this.lifecycle.happenIn(tx, study, { type: "ended", id, ending: "withdrawn" });
    });
  }

  private async erase(study: Study, id: string): Promise<void> {
    const { db, rooms, notify } = this.parts;
    const groupIds = await groupIdsOf(db, [id]);
    const inClass = pacingOf(study.design).inOnePlace;
    const person = await db.participant.findUnique({ where: { id }, include: { identity: true } });
    if (!person) return;
    const begun = {
      room: { groupId: { in: groupIds } },
      type: "words-erased",
      data: { path: ["seat"], equals: id },
    };
    const resumed = inClass && (await db.roomEvent.count({ where: begun })) > 0;
    await eraseEverything({
      ...person,
      groupIds,
      inClass,
      resumed,
      database: this.database,
      rooms,
    });
    await db.withdrawal.updateMany({ where: { participantId: id }, data: { erased: true } });
    // Classmates' screens are drawn again, without the withdrawn person's name.
    const others = inClass
      ? await db.participant.findMany({ where: everIn(groupIds), select: { id: true } })
      : [];
    notify([id, ...others.map((other) => other.id)]);
  }
}
