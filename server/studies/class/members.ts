import type { ClassMember } from "@/core/contract/class";
import { isMovable } from "@/core/study/lifecycle/host";
import type { Study, StudyParts } from "@/server/studies/study";

/** Matches the status of everyone who has come, and has not been sent away or withdrawn. */
export const attending = { in: ["active", "completed", "left-behind"] };

/** Everyone in a class, in order of arrival, as they sit for a question. Only editors are given their own names. */
export async function classMembers(
  { db, isHere }: Pick<StudyParts, "db" | "isHere">,
  { id: studyId, design }: Study,
  question: number,
  identify: boolean,
): Promise<ClassMember[]> {
  const rows = await db.participant.findMany({
    where: { studyId, status: attending },
    select: {
      id: true,
      status: true,
      groupId: true,
      pseudonym: true,
      identity: { select: { name: true } },
    },
    orderBy: { arrivedAt: "asc" },
  });
  const seats = await db.$queryRaw<{ groupId: string; seat: string; name: string }[]>`
    SELECT "groupId", data->>'seat' AS seat, data->>'name' AS name
    FROM rooms JOIN room_events ON "roomId" = rooms.id AND type = 'joined'
    WHERE "studyId" = ${studyId} AND round = ${question}`;
  const animals = new Map(seats.map(({ groupId, seat, name }) => [`${groupId} ${seat}`, name]));
  return rows.map(({ id, status, groupId, pseudonym, identity }) => {
    const name = (identify && identity?.name) || undefined;
    // The animal that they were in another room may be someone else's in this one. It is shown only for want of a name.
    const earlier = name ? undefined : (pseudonym ?? undefined);
    return {
      id,
      name,
      pseudonym: animals.get(`${groupId} ${id}`) ?? earlier,
      groupId: groupId ?? undefined,
      here: isHere(id),
      active: status === "active",
      movable: isMovable(design, { status }),
    };
  });
}
