import { existsSync } from "node:fs";
import { appendFile, mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Interventions } from "@/server/studies/interventions";
import type { Lifecycle } from "@/server/studies/lifecycle";
import { forfeit, keepForPay } from "@/server/studies/pay/withdrawn";
import { findStudy, type StudyParts, withStudyLock } from "@/server/studies/study";
import { erase } from "./erasure";

/** Marks a line of the list whose person is still to be paid. A later line without it takes that back. */
const keepsPay = "keeps-pay";

/** Withdrawals are also listed in the data folder, where they outlast the loss of the database. */
export class Withdrawals {
  private readonly list: string;

  constructor(
    private readonly parts: StudyParts,
    private readonly lifecycle: Lifecycle,
    private readonly interventions: Interventions,
    private readonly dataFolder: string,
  ) {
    this.list = join(dataFolder, "withdrawals");
  }

  /** Someone who has withdrawn can call this again to give up their pay. */
  async withdraw(participantId: string, { giveUpPay = false } = {}): Promise<void> {
    await mkdir(this.dataFolder, { recursive: true, mode: 0o700 });
    await appendFile(this.list, `${participantId}${giveUpPay ? "" : ` ${keepsPay}`}\n`, {
      flush: true,
    });
    await this.carryOut(participantId, giveUpPay);
  }

  /** Erases anyone whom a restored backup, or a crash midway, has left in the data. Resolves to how many. */
  async enforce(): Promise<number> {
    const { db } = this.parts;
    const lines = existsSync(this.list)
      ? (await readFile(this.list, "utf8")).split("\n").filter(Boolean)
      : [];
    const listed = lines.map((line) => line.split(" ") as [id: string, note?: string]);
    await db.withdrawal.createMany({
      data: listed.map(([participantId]) => ({ participantId })),
      skipDuplicates: true,
    });
    const gaveUpPay = new Set(listed.filter(([, note]) => note !== keepsPay).map(([id]) => id));
    const back = await db.$queryRaw<{ id: string }[]>`
      SELECT id FROM participants JOIN withdrawals ON "participantId" = id WHERE status <> 'withdrawn'`;
    for (const { id } of back) await this.carryOut(id, gaveUpPay.has(id));
    await forfeit(db, [...gaveUpPay]);
    return back.length;
  }

  private async carryOut(id: string, giveUpPay: boolean): Promise<void> {
    const { db, rooms, notify } = this.parts;
    const person = await db.participant.findUnique({ where: { id } });
    const study = person && (await findStudy(db, { id: person.studyId }));
    if (!study) return;
    // First out of any room, so that they can write nothing more.
    await this.interventions.remove(study, id);
    const changed = await withStudyLock(db, study.id, async (tx) => {
      await keepForPay(tx, study, id);
      if (giveUpPay) await forfeit(tx, [id]);
      await this.lifecycle.happenIn(tx, study, { type: "ended", id, ending: "withdrawn" });
      return erase(tx, id);
    });
    for (const roomId of changed) if (rooms.cached(roomId)) await rooms.refresh(roomId);
    notify([id]);
  }
}
