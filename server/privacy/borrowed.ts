import { byStaff, type Source } from "@/core/room/events";
import { replayLog } from "@/core/room/reduce";
import { phraseAt, shownText } from "@/core/room/words";
import type { Db } from "@/server/platform/database/database";
import type { Rooms } from "@/server/rooms/rooms";
import { beginning } from "@/server/rooms/store";

/**
 * An option from another group is a copy of someone's words. This hides or erases each copy of a
 * label that has gone from this room. It resolves to the rooms that must now be purged.
 */
export async function followBorrowed(db: Db, rooms: Rooms, roomId: string): Promise<string[]> {
  const copies = await db.$queryRaw<{ roomId: string; seq: number; text: string; from: Source }[]>`
    SELECT e."roomId", e.seq, e.text, e.data->'from' AS "from" FROM rooms source
    JOIN studies ON studies.id = source."studyId" AND design->'shareOptions' = 'true'
    JOIN rooms target ON target."studyId" = studies.id AND target.question = source.question
    JOIN room_events e ON e."roomId" = target.id
    WHERE source.id = ${roomId} AND e.type = 'option-added' AND e.text IS NOT NULL AND e.data->'from'->>'room' = ${roomId}`;
  const stored = copies.length > 0 ? await rooms.store.read(roomId, beginning) : undefined;
  if (!stored) return [];
  const source = replayLog(stored.events);
  const erased: string[] = [];
  for (const { roomId: id, seq, text, from } of copies) {
    // A label that has had a withdrawn person's name taken out of it no longer matches its copy.
    if (phraseAt(source, from.label)?.text !== text) {
      await rooms.submit(id, byStaff(""), { type: "review", target: seq, verdict: "erase" });
      erased.push(id);
    } else if (shownText(source, from.label) === undefined)
      await rooms.submit(id, byStaff(""), { type: "hide-phrase", phrase: seq }, `follow ${seq}`);
  }
  return erased;
}
