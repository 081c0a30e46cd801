import { groupsOf } from "@/core/study/lifecycle/state";
import type { Tx } from "@/server/platform/database/database";
import type { Prisma } from "@/server/platform/database/generated/client";

// In a class, someone can have been in several groups. `groupId` alone is only the latest.

/** Every group that these people are in or have been in. */
export async function groupIdsOf(db: Tx, participantIds: string[]): Promise<string[]> {
  const people = await db.participant.findMany({
    where: { id: { in: participantIds } },
    select: { groupId: true, memberships: true },
  });
  return [...new Set(people.flatMap(groupsOf))];
}

/** Matches everyone who is or has been in one of these groups. */
export function everIn(groupIds: string[]): Prisma.ParticipantWhereInput {
  const inOne = { groupId: { in: groupIds } };
  return { OR: [inOne, { memberships: { some: inOne } }] };
}
