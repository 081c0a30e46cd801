import type { Db } from "@/server/platform/database/database";
import type { Prisma } from "@/server/platform/database/generated/client";
import type { Account } from "./accounts";

/** Each level includes those before it. Editors run a study; its owner also shares and deletes it. */
const levels = ["view", "edit", "own"] as const;
export type Access = (typeof levels)[number];

export function allows(granted: Access | undefined, needed: Access): boolean {
  return granted !== undefined && levels.indexOf(granted) >= levels.indexOf(needed);
}

/** An admin owns everything. A study's discussions and rehearsals are as open as the study. */
export async function accessTo(
  db: Db,
  account: Account,
  { ownerId, studyId }: { ownerId: string | null; studyId: string | null },
): Promise<Access | undefined> {
  if (account.role === "admin" || ownerId === account.id) return "own";
  if (!studyId) return undefined;
  const study = await db.study.findUnique({
    where: { id: studyId },
    select: { ownerId: true, rehearsalOf: true, members: { where: { accountId: account.id } } },
  });
  if (study?.rehearsalOf)
    return accessTo(db, account, { ownerId: null, studyId: study.rehearsalOf });
  return study?.ownerId === account.id ? "own" : (study?.members[0]?.access as Access | undefined);
}

/** Picks out the studies that an account owns or is a member of, with their rehearsals. */
export function studiesOf(id: string, access?: "edit"): Prisma.StudyWhereInput {
  const own = { OR: [{ ownerId: id }, { members: { some: { accountId: id, access } } }] };
  return { OR: [own, { rehearsed: own }] };
}

/** Picks out the studies that an account may view. */
export function studiesOpenTo({ id, role }: Account): Prisma.StudyWhereInput {
  return role === "admin" ? {} : studiesOf(id);
}
