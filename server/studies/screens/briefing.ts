import { roundOf } from "@/core/study/plan";
import { quotesIn, withQuoted } from "@/core/study/quotes";
import type { Task } from "@/core/study/task";
import type { Briefing } from "@/server/facilitation/toolkit/facilitator";
import type { Db } from "@/server/platform/database/database";
import { quotedIn, type Reader } from "@/server/studies/quoting";
import { findStudy, type StudyParts } from "@/server/studies/study";

/** A single discussion's task, as its room stores it. */
type RoomTask = Task & { readsMaterial?: boolean };

/** What a room's facilitator is to be told, and where in a study that is. */
async function told(db: Db, roomId: string): Promise<(Briefing & { reader?: Reader }) | undefined> {
  const room = await db.room.findUnique({
    where: { id: roomId },
    select: { task: true, round: true, group: { select: { id: true, cell: true, studyId: true } } },
  });
  const of = ({ material, facilitatorBrief }: Task, readsMaterial?: boolean): Briefing => ({
    material: (readsMaterial && material) || undefined,
    brief: facilitatorBrief || undefined,
  });
  if (room?.task) return of(room.task as RoomTask, (room.task as RoomTask).readsMaterial);
  const study = room?.group && (await findStudy(db, { id: room.group.studyId }));
  if (!room?.group || !study) return undefined;
  const step = study.plan.steps.findIndex(
    ({ kind, round }) => kind === "discussion" && round === room.round,
  );
  const planned = roundOf(study.plan, study.plan.steps[step], room.group.cell);
  return (
    planned && {
      ...of(planned.task, planned.condition.readsMaterial),
      reader: { study, step, group: room.group },
    }
  );
}

export async function briefingOf(
  parts: Pick<StudyParts, "db" | "rooms">,
  roomId: string,
): Promise<Briefing | undefined> {
  const { material, brief, reader } = (await told(parts.db, roomId)) ?? {};
  if (!reader) return { material, brief };
  const quoted = await quotedIn(parts, reader, [material ?? "", brief ?? ""]);
  return {
    material: material && withQuoted.plain(material, quoted),
    brief: brief && withQuoted.prompt(brief, quoted),
  };
}

/** Whether a room's facilitator is given people's answers, and so may repeat them from its first post on. */
export async function isToldAnswers(db: Db, roomId: string): Promise<boolean> {
  const { material = "", brief = "", reader } = (await told(db, roomId)) ?? {};
  return (
    Boolean(reader) && quotesIn(`${material}\n${brief}`).some(({ kind }) => kind !== "question")
  );
}
