import type { Ending } from "@/core/study/endings";
import type { Db } from "@/server/platform/database/database";
import type { Peers } from "@/server/platform/peers";

/** Anyone else was turned away, has withdrawn, or may yet be let back into a discussion. */
const readers: Ending[] = ["completed", "group-ended", "left-behind", "no-group"];

/** The address of a study's report, while it is shared. */
export async function sharedReportPath(db: Db, studyId: string): Promise<string | undefined> {
  const share = await db.reportShare.findUnique({ where: { studyId } });
  return share ? `/r/${share.token}` : undefined;
}

/** Has the last pages of a study's people look again. */
export async function tellFinished(db: Db, peers: Peers, studyId: string): Promise<void> {
  const ended = await db.participant.findMany({
    where: { studyId, status: { not: "active" } },
    select: { id: true },
  });
  peers.tellAll(
    "moved",
    ended.map((person) => person.id),
  );
}

export async function reportPathAfter(
  db: Db,
  studyId: string,
  ending: Ending,
): Promise<string | undefined> {
  return readers.includes(ending) ? sharedReportPath(db, studyId) : undefined;
}
