import { existsSync } from "node:fs";
import { appendFile, mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Monitor } from "@/server/studies/monitor";
import { type StudyParts, withStudyLock } from "@/server/studies/study";
import { erase } from "./erasure";

/** Withdrawals are also listed in the data folder, where they outlast the loss of the database. */
export class Withdrawals {
  private readonly ledger: string;

  constructor(
    private readonly parts: StudyParts,
    private readonly monitor: Monitor,
    private readonly dataFolder: string,
  ) {
    this.ledger = join(dataFolder, "withdrawals");
  }

  async withdraw(participantId: string): Promise<void> {
    await mkdir(this.dataFolder, { recursive: true, mode: 0o700 });
    await appendFile(this.ledger, `${participantId}\n`, { flush: true });
    await this.carryOut(participantId);
  }

  /** Erases anyone whom a restored backup, or a crash midway, has left in the data. Resolves to how many. */
  async enforce(): Promise<number> {
    const { db } = this.parts;
    const listed = existsSync(this.ledger)
      ? (await readFile(this.ledger, "utf8")).split("\n").filter(Boolean)
      : [];
    await db.withdrawal.createMany({
      data: listed.map((participantId) => ({ participantId })),
      skipDuplicates: true,
    });
    const back = await db.$queryRaw<{ id: string }[]>`
      SELECT id FROM participants JOIN withdrawals ON "participantId" = id WHERE status <> 'withdrawn'`;
    for (const { id } of back) await this.carryOut(id);
    return back.length;
  }

  private async carryOut(id: string): Promise<void> {
    const { db, rooms, notify } = this.parts;
    const person = await db.participant.findUnique({ where: { id } });
    if (!person) return;
    // First out of any room, so that they can write nothing more.
    await this.monitor.remove(person.studyId, id);
    const changed = await withStudyLock(db, person.studyId, (tx) =>
      erase(tx, id, new Date(rooms.clock.now())),
    );
    for (const roomId of changed) if (rooms.cached(roomId)) await rooms.refresh(roomId);
    notify([id]);
  }
}
