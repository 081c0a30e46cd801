import { byClock } from "@/core/room/events";
import { personAt } from "@/core/room/state";
import type { Database } from "@/server/platform/database/database";
import { seatNamesIn } from "@/server/rooms/own-names";
import type { Rooms } from "@/server/rooms/rooms";
import { Masker } from "./masks/masker";
import { simple, spellings } from "./masks/simplify";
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
  const written = async (where: { by?: string }): Promise<string> => {
    const events = await db.roomEvent.findMany({
      where: { roomId, ...where },
      select: { text: true },
    });
    return simple(events.map(({ text }) => text).join("\n"));
  };
  const theirs = await written({ by: seat });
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

  // A mask is a copy of the words that it masks, so it goes too unless someone else wrote them.
  const left = simple(room.state.setup.question) + (await written({}));
  for (const { id, text } of await db.maskRule.findMany({ where: { roomId } })) {
    const isIn = (all: string): boolean =>
      spellings(text).some((each) => all.includes(simple(each)));
    if (isIn(theirs) && !isIn(left)) await db.maskRule.deleteMany({ where: { id } });
  }
  await db.seatName.deleteMany({ where: { roomId, seat } });
}
