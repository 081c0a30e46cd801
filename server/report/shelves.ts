import type { Db } from "@/server/platform/database/database";

/** Where a model's work on a report is stored. Both lie in the same tables, so that an erasure reaches both. */
export interface Shelf {
  /** Begins the key of each question's findings. */
  prefix: string;
  /** The source of its placements of options. */
  source: string;
}

export const inUse: Shelf = { prefix: "", source: "model" };
export const aside: Shelf = { prefix: "aside ", source: "model aside" };

const findingsAside = (studyId: string) => ({
  studyId,
  questionHash: { startsWith: aside.prefix },
});
const placedAside = (studyId: string) => ({ source: aside.source, room: { studyId } });

export async function clearAside(db: Db, studyId: string): Promise<void> {
  await db.reportFindings.deleteMany({ where: findingsAside(studyId) });
  await db.optionPlacement.deleteMany({ where: placedAside(studyId) });
}

/** Puts each question's new work in place of the old, unless the old had read a discussion that the new could not. */
export async function adoptAside(db: Db, studyId: string): Promise<void> {
  await db.$transaction(async (tx) => {
    for (const { questionHash: key, read } of await tx.reportFindings.findMany({
      where: findingsAside(studyId),
    })) {
      const current = { studyId, questionHash: key.slice(aside.prefix.length) };
      const rooms = Object.keys(read as object);
      const old = await tx.reportFindings.findFirst({ where: current });
      if (Object.keys(old?.read ?? {}).some((id) => !rooms.includes(id))) continue;
      await tx.reportFindings.deleteMany({ where: current });
      await tx.reportFindings.updateMany({ where: { studyId, questionHash: key }, data: current });
      const roomId = { in: rooms };
      await tx.optionPlacement.deleteMany({ where: { roomId, source: inUse.source } });
      await tx.optionPlacement.updateMany({
        where: { roomId, source: aside.source },
        data: { source: inUse.source },
      });
    }
  });
  await clearAside(db, studyId);
}
