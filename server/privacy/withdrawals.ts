import PQueue from "p-queue";
import type { Database } from "@/server/platform/database/database";
import { logFault } from "@/server/platform/log";
import type { Interventions } from "@/server/studies/interventions";
import type { Lifecycle } from "@/server/studies/lifecycle";
import { everIn, groupIdsOf } from "@/server/studies/membership";
import { forfeit, keepForPay } from "@/server/studies/pay/withdrawn";
import { findStudy, type StudyParts, withStudyLock } from "@/server/studies/study";
import { eraseEverything } from "./free-text";
import type { WithdrawalLists } from "./withdrawal-lists";

/** Ends a person's part in a study and erases them. A withdrawal is on record before anything else is tried. */
export class Withdrawals {
  /** Two erasures in one room would each put back words that the other had blanked. */
  private readonly erasing = new PQueue({ concurrency: 1 });

  constructor(
    private readonly database: Database,
    private readonly parts: StudyParts,
    private readonly lifecycle: Lifecycle,
    private readonly interventions: Interventions,
    private readonly lists: WithdrawalLists,
  ) {}

  /** Someone who has withdrawn can call this again to give up their pay. */
  async withdraw(id: string, { giveUpPay = false } = {}): Promise<void> {
    await this.lists.add([{ id, keepsPay: !giveUpPay }]);
    await this.parts.db.withdrawal.createMany({
      data: { participantId: id },
      skipDuplicates: true,
    });
    try {
      await this.carryOut(id, giveUpPay);
    } finally {
      await this.lists.update();
    }
  }

  /** Erases anyone whom a restored backup, or a crash midway, has left in the data. */
  async finish(): Promise<{ erased: number; failed: number }> {
    const { db } = this.parts;
    const listed = await this.lists.read();
    await db.withdrawal.createMany({
      data: listed.map(({ id }) => ({ participantId: id })),
      skipDuplicates: true,
    });
    const gaveUpPay = new Set(listed.filter(({ keepsPay }) => !keepsPay).map(({ id }) => id));
    const left = await db.$queryRaw<{ id: string }[]>`
      SELECT id FROM participants JOIN withdrawals ON "participantId" = id WHERE NOT erased`;
    let failed = 0;
    for (const { id } of left) {
      await this.carryOut(id, gaveUpPay.has(id)).catch((error) => {
        failed++;
        logFault("A withdrawal could not be finished, and will be tried again")(error);
      });
    }
    await forfeit(db, [...gaveUpPay]);
    return { erased: left.length - failed, failed };
  }

  private async carryOut(id: string, giveUpPay: boolean): Promise<void> {
    const { db, rooms, notify } = this.parts;
    const { studyId } = (await db.participant.findUnique({ where: { id } })) ?? {};
    const study = studyId && (await findStudy(db, { id: studyId }));
    if (!study) return;
    // First out of any room, so that they can write nothing more.
    await this.interventions.remove(study, id);
    await withStudyLock(db, study.id, async (tx) => {
      await keepForPay(tx, study, id);
      if (giveUpPay) await forfeit(tx, [id]);
      await this.lifecycle.happenIn(tx, study, { type: "ended", id, ending: "withdrawn" });
    });
    const groupIds = await groupIdsOf(db, [id]);
    const inClass = Boolean(study.design.lobby.hosted);
    await this.erasing.add(async () => {
      const where = { participantId: id };
      const person = await db.participant.findUnique({
        where: { id },
        include: { identity: true },
      });
      if (!person || (await db.withdrawal.findUnique({ where }))?.erased) return;
      await eraseEverything({ ...person, groupIds, inClass, database: this.database, rooms });
      await db.withdrawal.updateMany({ where, data: { erased: true } });
    });
    // Their name goes from their companions' screens too.
    const others = inClass
      ? await db.participant.findMany({ where: everIn(groupIds), select: { id: true } })
      : [];
    notify([id, ...others.map((other) => other.id)]);
  }
}
