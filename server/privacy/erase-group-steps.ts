import type { Leaver } from "./erasure";

/** What a model wrote from a group's answers may repeat any of them. Rankings stay, since they hold only numbers. */
export async function eraseGroupSteps({ database: { db }, groupIds }: Leaver): Promise<void> {
  await db.groupResult.updateMany({
    where: { groupId: { in: groupIds }, outcome: "written" },
    data: { outcome: "erased", texts: [] },
  });
}
