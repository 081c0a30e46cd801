import { endFor, type Study, type StudyParts } from "./study";

/** Someone who closed the page and stayed away gives their place back after this long. */
const abandonedMs = 30 * 60_000;
const noteEveryMs = 60_000;

/** Looks after the people who are neither in the lobby nor in a group that is under way. */
export async function settleStragglers(
  { db, rooms, isHere, notify }: StudyParts,
  { id: studyId, plan }: Study,
): Promise<void> {
  const now = rooms.clock.now();
  const idle = { movedAt: { lt: new Date(now - noteEveryMs) } };
  const people = await db.participant.findMany({
    where: {
      studyId,
      status: "active",
      OR: [
        { ...idle, step: { lt: plan.lobbyStep } },
        { ...idle, group: { status: "finished" } },
        { group: { status: "failed" } },
      ],
    },
    include: { group: true },
  });
  const [stranded, seen, gone] = [[], [], []] as [string[], string[], string[]];
  for (const { id, step, group, movedAt } of people) {
    const awayMs = now - Number(movedAt);
    // When a group fails, its members still finish the pages about the rounds that it held.
    const outOfRounds = group?.status === "failed" && (plan.steps[step]?.round ?? 0) >= group.round;
    if (outOfRounds) stranded.push(id);
    else if (!isHere(id)) {
      if (awayMs >= abandonedMs) (group?.status === "failed" ? stranded : gone).push(id);
    } else if (awayMs > noteEveryMs) seen.push(id);
  }
  await endFor(db, stranded, "group-ended", now);
  await endFor(db, gone, "dropped", now);
  if (seen.length > 0)
    await db.participant.updateMany({
      where: { id: { in: seen } },
      data: { movedAt: new Date(now) },
    });
  notify(stranded);
}
