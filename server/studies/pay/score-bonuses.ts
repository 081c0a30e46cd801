import type { RoomState } from "@/core/room/state";
import type { GroupState } from "@/core/study/lifecycle/state";
import type { AskedPage } from "@/core/study/pages";
import { meetingStep, roundOf } from "@/core/study/plan";
import { bonusCents, scoreOf } from "@/core/study/scoring";
import type { Answers } from "@/core/study/survey";
import { decisionScore } from "@/core/study/task";
import type { Db, Tx } from "@/server/platform/database/database";
import { fingerprint } from "@/server/platform/tokens";
import { type Study, withStudyLock } from "@/server/studies/study";

/** An entry's id follows from the person and the step, so nothing is ever entered twice. */
async function enter(
  tx: Tx,
  studyId: string,
  people: string[],
  step: number,
  cents: number,
): Promise<void> {
  const data = people.map((participantId) => ({
    id: fingerprint([participantId, step]),
    studyId,
    participantId,
    cents,
    reason: "score",
  }));
  if (cents > 0) await tx.ledgerEntry.createMany({ data, skipDuplicates: true });
}

/** For a page that someone has just finished, in the same commit. */
export async function recordOwnBonus(
  tx: Tx,
  studyId: string,
  key: { participantId: string; step: number },
  { questions }: AskedPage,
): Promise<void> {
  if (!questions.some(({ bonus }) => bonus)) return;
  const row = await tx.response.findUnique({ where: { participantId_step: key } });
  const answers = new Map(Object.entries((row?.answers ?? {}) as Answers));
  const cents = questions.reduce(
    (sum, each) => sum + bonusCents(each.bonus, scoreOf(each, answers.get(each.name))),
    0,
  );
  await enter(tx, studyId, [key.participantId], key.step, cents);
}

/** For everyone who was in the room when it decided or when it closed, unless they have been removed. */
export async function recordGroupBonus(
  db: Db,
  { id, plan }: Study,
  group: GroupState,
  room: RoomState,
): Promise<void> {
  const task = roundOf(plan, meetingStep(plan, group.meeting), group.cell)?.task;
  const cents = task ? bonusCents(task.bonus, decisionScore(task, room)) : 0;
  if (cents === 0) return;
  const seats = room.people
    .filter(({ seat, attendance }) => attendance === "in" || room.decision?.among.includes(seat))
    .map(({ seat }) => seat);
  await withStudyLock(db, id, async (tx) => {
    const owed = await tx.participant.findMany({
      where: { id: { in: seats }, status: { notIn: ["withdrawn", "removed"] } },
      select: { id: true },
    });
    await enter(
      tx,
      id,
      owed.map((person) => person.id),
      plan.meetings[group.meeting - 1] as number,
      cents,
    );
  });
}
