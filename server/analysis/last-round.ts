import { byKey } from "@/core/basics/collections";
import type { LastRoundChoice, LastRoundQuestion } from "@/core/contract/last-round";
import { chosenOptions, decisionInWords } from "@/core/room/board";
import { replayLog } from "@/core/room/reduce";
import type { RoomState } from "@/core/room/state";
import type { Database } from "@/server/platform/database/database";
import { RoomLog } from "@/server/rooms/room-log";
import { beginning } from "@/server/rooms/store";

interface StoredLastRound {
  open: boolean;
  questions: (Omit<LastRoundQuestion, "choices"> & {
    choices: (LastRoundChoice & { roomId: string; room?: RoomState })[];
  })[];
}

const wholeDecision = (room: RoomState): string | undefined =>
  chosenOptions(room).every(({ label }) => label) ? decisionInWords(room) : undefined;

/** A study's last round, unmasked. Its words are read from the rooms, so hiding or erasing them there reaches it. */
export async function readLastRound(
  { db, pool }: Database,
  studyId: string,
): Promise<StoredLastRound | undefined> {
  const stored = await db.lastRound.findUnique({
    where: { studyId },
    // The order of their random ids says nothing of which leads.
    include: {
      choices: { include: { _count: true }, orderBy: [{ question: "asc" }, { id: "asc" }] },
    },
  });
  if (!stored) return undefined;
  const log = new RoomLog(pool);
  const questions: StoredLastRound["questions"] = [];
  for (const [number, rows] of byKey(stored.choices, ({ question }) => question)) {
    const choices = [];
    let text = "";
    for (const { id, roomId, reached, _count } of rows) {
      const { events } = (await log.read(roomId, beginning)) ?? {};
      const room = events && replayLog(events);
      text = room?.setup.question ?? text;
      choices.push({
        id,
        roomId,
        room,
        reached,
        votes: _count.votes,
        text: room && wholeDecision(room),
      });
    }
    questions.push({ number, text, choices, leftOff: rows[0]?.leftOff ?? 0 });
  }
  return { open: stored.open, questions };
}
