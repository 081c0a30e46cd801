import { byClock } from "@/core/room/events";
import { personAt } from "@/core/room/state";
import type { Database } from "@/server/platform/database/database";
import { seatNamesIn } from "@/server/rooms/own-names";
import type { Rooms } from "@/server/rooms/rooms";
import { Masker } from "./masks/masker";
import { simple } from "./masks/simplify";
import { mustBeLogged, purge } from "./purge";

/** Takes someone out of a single discussion, and erases their words, votes and name. It is safe to repeat. */
export async function eraseSeat(
  database: Database,
  rooms: Rooms,
  roomId: string,
  seat: string,
): Promise<void> {
  const { db } = database;
  const room = await rooms.refresh(roomId);
  const person = room && personAt(room.state, seat);
  if (!person) return;
  mustBeLogged(
    await rooms.submit(roomId, byClock, { type: "attend", seat, attendance: "removed" }),
  );
  if (!person.withdrawn)
    mustBeLogged(await rooms.submit(roomId, byClock, { type: "erase-words", seat }));
  // Once the name is gone no export can mask it, so it goes from other people's words too.
  const name = (await seatNamesIn(db, roomId))[seat];
  await purge(
    database,
    rooms,
    roomId,
    new Masker({ ids: [], added: [], names: name ? [name] : [] }, "known").mask,
  );

  // A mask is a copy of someone's words. One that has nothing left to mask was a copy of theirs.
  const events = await db.roomEvent.findMany({ where: { roomId }, select: { text: true } });
  const left = simple(
    [JSON.stringify(room.state.setup), ...events.map(({ text }) => text)].join("\n"),
  );
  for (const { id, text } of await db.maskRule.findMany({ where: { roomId } }))
    if (!left.includes(simple(text))) await db.maskRule.deleteMany({ where: { id } });
  await db.seatName.deleteMany({ where: { roomId, seat } });
}
