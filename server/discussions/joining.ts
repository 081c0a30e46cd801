import type { Receipt } from "@/core/contract/protocol";
import { byClock } from "@/core/room/events";
import { personAt } from "@/core/room/state";
import type { Account } from "@/server/accounts/accounts";
import { flagNames } from "@/server/moderation/flags";
import type { Db } from "@/server/platform/database/database";
import { pseudonyms } from "@/server/rooms/create";
import {
  leaversNames,
  type NameRefusal,
  nameKey,
  nameRefusal,
  seatNamesIn,
  tidyName,
} from "@/server/rooms/own-names";
import type { Room, Rooms } from "@/server/rooms/rooms";
import { asDevice, asHost, seatId } from "@/server/rooms/seats";

export type Holder = { device: string; name?: string } | { host: Account };
export type Joined = Receipt | { ok: false; refusal: NameRefusal };

/** The unique key settles a race for one name. A second click finds the name that the first one stored. */
async function keepName(
  db: Db,
  { id: roomId, state }: Room,
  seat: string,
  name: string,
): Promise<NameRefusal | undefined> {
  const refusal = nameRefusal(name, state.setup);
  if (refusal) return refusal;
  const key = nameKey(name);
  if (state.people.some((person) => nameKey(person.name) === key)) return "name-taken";
  await db.seatName.createMany({ data: { roomId, seat, name, key }, skipDuplicates: true });
  return (await db.seatName.count({ where: { roomId, seat } })) > 0 ? undefined : "name-taken";
}

/** Seats someone in a single discussion. Joining again with the same holder changes nothing. */
export async function join(db: Db, rooms: Rooms, room: Room, holder: Holder): Promise<Joined> {
  const host = "host" in holder;
  const { id: roomId, state } = room;
  const seat = seatId(host ? asHost(holder.host.id) : asDevice(holder.device), roomId);
  const asksName = state.setup.ownNames && !personAt(state, seat);
  const name = asksName ? tidyName(host ? holder.host.name : holder.name) : "";
  // The name is stored first, so that whoever hears of the newcomer can look it up.
  const refusal = name && (await keepName(db, room, seat, name));
  // A host is not asked for a name, so one whose own will not do gets a pseudonym.
  if (refusal && !host) return { ok: false, refusal };
  const taken = state.setup.ownNames
    ? Object.values(await seatNamesIn(db, roomId)).map(nameKey)
    : [];
  const receipt = await rooms.submit(roomId, byClock, {
    type: "join",
    seat,
    // Raven is a pseudonym, and may also be somebody's name.
    names: pseudonyms(state.setup, roomId).filter((each) => !taken.includes(nameKey(each))),
    host: host || undefined,
    byLink: !host,
  });
  if (name && !receipt.ok && receipt.refusal !== "unavailable")
    await db.seatName.deleteMany({ where: { roomId, seat } });
  if (name && receipt.ok && !host) await flagNames(db, [{ roomId, seat, name }]);
  return receipt;
}

/** What each of a room's people is called on screen, by seat, if it uses own names. */
export async function namesShown(
  db: Db,
  { id, state }: Pick<Room, "id" | "state">,
): Promise<Record<string, string> | undefined> {
  if (!state.setup.ownNames) return undefined;
  const own = await seatNamesIn(db, id);
  const hidden = await db.flag.findMany({ where: { roomId: id, seq: null, status: "hidden" } });
  for (const { seat } of hidden) delete own[seat ?? ""];
  const names = state.people.map(({ seat, name }) => [seat, own[seat] ?? name]);
  return { ...Object.fromEntries(names), ...leaversNames(state) };
}
