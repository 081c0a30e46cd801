import type { Tx } from "@/server/platform/database/database";
import type { Identity } from "@/server/platform/database/generated/client";

/** An id is stored as its roster wrote it, and compared in this form. */
export const idKey = (id: string | null | undefined): string => id?.toLowerCase() ?? "";

/** Prisma's own match without case would read the _ of an id as a wildcard. */
export async function holderOfId(
  tx: Tx,
  studyId: string,
  id: string,
): Promise<Pick<Identity, "id" | "participantId"> | undefined> {
  const all = await tx.identity.findMany({
    where: { studyId, outsideId: { not: null } },
    select: { id: true, participantId: true, outsideId: true },
  });
  return all.find(({ outsideId }) => idKey(outsideId) === idKey(id));
}
