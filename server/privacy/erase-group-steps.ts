import type { Leaver } from "./erasure";

/** What a model wrote from a group's answers may repeat any of them. Rankings stay, since they hold only numbers. */
export async function eraseGroupSteps({ database: { db }, groupId }: Leaver): Promise<void> {
  if (!groupId) return;
  await db.groupResult.updateMany({
    where: { groupId, outcome: "written" },
    data: { outcome: "erased", texts: [] },
  });
}
