import type { Command } from "@/core/room/commands";
import { groupsLabels } from "@/core/room/derived-words";
import { byStaff, type Source } from "@/core/room/events";
import { replayLog } from "@/core/room/reduce";
import { phraseAt, shownText, strongestBar } from "@/core/room/words";
import type { Db } from "@/server/platform/database/database";
import type { Rooms } from "@/server/rooms/rooms";
import { beginning } from "@/server/rooms/store";

/** Stands for no researcher in particular. */
const follower = byStaff("");

/**
 * An option from another group is a copy of someone's words. This hides or erases each copy of a
 * label that has gone from this room, unless its own group has backed it, and brings back those whose
 * source is back. It resolves to the rooms that must now be purged.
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
    const { events } = (await rooms.store.read(id, beginning)) ?? {};
    const borrower = events && replayLog(events);
    const copy = borrower && phraseAt(borrower, seq);
    if (!events || !copy) continue;
    const tell = (command: Command): Promise<unknown> => rooms.submit(id, follower, command);
    // A label that has had a withdrawn person's name taken out of it no longer matches its copy.
    const isErased = phraseAt(source, from.label)?.text !== text;
    if (isErased) erased.push(id);
    if (!isErased && shownText(source, from.label) !== undefined) {
      const hide = events.findLast((each) => each.type === "phrase-hidden" && each.phrase === seq);
      if (hide?.by === follower) await tell({ type: "unhide", target: seq });
    } else if (groupsLabels(borrower, [copy]).length > 0) {
      if (!strongestBar(copy)) await tell({ type: "review", target: seq, verdict: "adopt" });
    } else if (isErased) await tell({ type: "review", target: seq, verdict: "erase" });
    else if (strongestBar(copy) !== "hidden") await tell({ type: "hide-phrase", phrase: seq });
  }
  return erased;
}
