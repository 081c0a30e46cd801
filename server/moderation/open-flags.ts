import type { FlagSource, OpenFlag } from "@/core/contract/moderation";
import { nameOf, type RoomState } from "@/core/room/state";
import { kindOf, shownText, wordsAt } from "@/core/room/words";
import { studiesOf } from "@/server/accounts/access";
import type { Account } from "@/server/accounts/accounts";
import type { Db } from "@/server/platform/database/database";
import type { Prisma } from "@/server/platform/database/generated/client";
import { readRoom } from "@/server/rooms/reader";
import type { Rooms } from "@/server/rooms/rooms";

const mostShown = 50;

function hostedBy({ id, role }: Account): Prisma.FlagWhereInput {
  if (role === "admin") return {};
  const study = studiesOf(id, "edit");
  return { OR: [{ room: { OR: [{ ownerId: id }, { study }] } }, { identity: { study } }] };
}

/** What waits for this researcher, the newest first. */
export async function openFlags(
  { db, rooms }: { db: Db; rooms: Rooms },
  account: Account,
): Promise<OpenFlag[]> {
  const study = { select: { id: true, title: true } };
  const rows = await db.flag.findMany({
    where: { status: "open", ...hostedBy(account) },
    include: {
      room: { select: { id: true, question: true, study, group: { select: { number: true } } } },
      identity: { select: { name: true, study } },
      seatName: true,
    },
    orderBy: [{ at: "desc" }, { seq: "desc" }],
    take: mostShown,
  });
  const states = new Map<string, RoomState | undefined>();
  const flags: OpenFlag[] = [];
  for (const { id, seq, room, identity, seatName, ...row } of rows) {
    const source = row.source as FlagSource;
    if (identity?.name) {
      const { name: text, study: named } = identity;
      flags.push({ id, source, kind: "name", text, about: [named.title], dataset: named.id });
    }
    if (room && seatName) {
      const { name: text } = seatName;
      flags.push({ id, source, kind: "name", text, about: [room.question], dataset: room.id });
    }
    if (!room || seq === null) continue;
    if (!states.has(room.id)) states.set(room.id, await readRoom(rooms, room.id));
    const state = states.get(room.id);
    const [words, text] = state ? [wordsAt(state, seq), shownText(state, seq)] : [];
    if (!state || !words || text === undefined) continue;
    const own = await (room.study
      ? db.identity.findUnique({ where: { participantId: words.by } })
      : db.seatName.findFirst({ where: { roomId: room.id, seat: words.by } }));
    flags.push({
      id,
      source,
      kind: kindOf(words),
      text,
      about: [
        own?.name ?? nameOf(state, words.by),
        room.group && `Group ${room.group.number}`,
        room.study?.title ?? room.question,
      ].flatMap((part) => part ?? []),
      dataset: room.study?.id ?? room.id,
      event: { discussion: room.id, seq },
    });
  }
  return flags;
}
