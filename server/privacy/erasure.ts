import { setImmediate } from "node:timers/promises";
import { byClock } from "@/core/room/events";
import type { Database } from "@/server/platform/database/database";
import type { Identity, Prisma } from "@/server/platform/database/generated/client";
import { json } from "@/server/platform/database/json";
import type { Rooms } from "@/server/rooms/rooms";
import { forgottenSeat } from "@/server/studies/forgotten";
import { everIn } from "@/server/studies/lifecycle/membership";
import { isToldAnswers } from "@/server/studies/screens/briefing";
import { forget } from "./masks/forgotten-terms";
import { Masker } from "./masks/masker";
import { nameParts } from "./masks/name-parts";
import { knownOf } from "./masks/rules";
import { simple, spellings } from "./masks/simplify";
import { mustBeLogged, mustBeUnchanged, purge } from "./purge";

// The steps that erase someone who withdrew. `free-text.ts` lists them in order. Each is safe to repeat.

export interface Leaver {
  database: Database;
  rooms: Rooms;
  id: string;
  studyId: string;
  /** Every group that they have been in. */
  groupIds: string[];
  /** They were in a class, whose people know each other by name, whatever their groups. */
  inClass: boolean;
  identity: Identity | null;
  /** An earlier try was cut off. */
  resumed: boolean;
}

/** Those who may have written their name. */
function acquaintances({ inClass, studyId, groupIds }: Leaver): Prisma.ParticipantWhereInput {
  return inClass ? { studyId } : everIn(groupIds);
}

/**
 * Part of a name may be an ordinary word, so in other people's text only exports mask it. In a
 * class it is what people call each other, so there it goes from storage too.
 */
function identityRemover({ identity, inClass }: Leaver): (text: string) => string {
  const { ids, names } = knownOf(identity ? [identity] : []);
  const added = names.filter((name) => name.includes(" "));
  return new Masker({ ids, added, names: inClass ? names : [] }, "known").mask;
}

/** A mask is a copy of their words. Others may have typed the same, so it lives on as a hash. */
export async function eraseMasks({
  database: { db },
  id,
  studyId,
  groupIds,
  identity,
}: Leaver): Promise<void> {
  const rules = await db.maskRule.findMany({ where: { studyId } });
  if (rules.length === 0) return;
  const events = await db.roomEvent.findMany({
    where: {
      room: { groupId: { in: groupIds } },
      OR: [{ by: id }, { data: { path: ["raisedBy"], equals: id } }],
    },
    select: { text: true },
  });
  const responses = await db.response.findMany({ where: { participantId: id } });
  const written = [
    ...events.map(({ text }) => text),
    ...responses.flatMap(({ answers }) => Object.values(answers as object)),
    ...Object.values(identity ?? {}),
  ];
  let everything = "";
  for (const text of written.filter((each) => typeof each === "string")) {
    everything += `${simple(text)}\n`;
    await setImmediate();
  }
  const theirs = rules.filter(({ text }) => everything.includes(simple(text)));
  const masks = theirs.filter(({ keep }) => !keep).flatMap(({ text }) => spellings(text));
  await db.forgotten.createMany({ data: forget(studyId, "masked", masks), skipDuplicates: true });
  await db.maskRule.deleteMany({ where: { id: { in: theirs.map((rule) => rule.id) } } });
}

export async function eraseFromRooms(leaver: Leaver): Promise<void> {
  const { database, rooms, id: seat, studyId, groupIds } = leaver;
  const { db } = database;
  const theirs = await db.room.findMany({
    where: { groupId: { in: groupIds } },
    select: { id: true },
  });
  for (const { id: roomId } of theirs) {
    const done = { roomId, type: "words-erased", data: { path: ["seat"], equals: seat } };
    const from = (await isToldAnswers(db, roomId)) ? 1 : undefined;
    if ((await db.roomEvent.count({ where: done })) === 0)
      mustBeLogged(await rooms.submit(roomId, byClock, { type: "erase-words", seat, from }));
    await purge(database, rooms, roomId, identityRemover(leaver));
  }
  if (!leaver.inClass || !leaver.identity) return;
  const withoutIdentity = identityRemover(leaver);
  const where = { studyId, groupId: { notIn: groupIds } };
  for (const { id: roomId } of await db.room.findMany({ where, select: { id: true } })) {
    const texts = await db.roomEvent.findMany({
      where: { roomId, text: { not: null } },
      select: { text: true },
    });
    // A purge that was cut off may have taken the name out of storage, and not yet out of nodes' copies.
    if (leaver.resumed || texts.some(({ text }) => text && withoutIdentity(text) !== text))
      await purge(database, rooms, roomId, withoutIdentity);
  }
}

export async function eraseAnswers(leaver: Leaver): Promise<void> {
  const { database, id, groupIds, identity } = leaver;
  const { db } = database;
  await db.response.deleteMany({ where: { participantId: id } });
  await db.lastRoundVote.deleteMany({ where: { participantId: id } });
  // A check of whether the group's ballots agreed would, beside the other ballots, give away the erased one.
  const room = { groupId: { in: groupIds } };
  await db.ballotCheck.deleteMany({ where: { room } });
  // The options under which a report counted the erased ballot would give it away too.
  await db.optionPlacement.deleteMany({ where: { room, item: { startsWith: id } } });
  if (!identity) return;
  const withoutIdentity = identityRemover(leaver);
  for (const row of await db.response.findMany({ where: { participant: acquaintances(leaver) } })) {
    const { participantId, step, answers } = row;
    const left = Object.fromEntries(
      Object.entries(answers as object).map(([name, answer]) => [
        name,
        typeof answer === "string" ? withoutIdentity(answer) : answer,
      ]),
    );
    if (JSON.stringify(left) === JSON.stringify(answers)) continue;
    const { count } = await db.response.updateMany({
      where: { participantId, step, answers: { equals: json(answers) } },
      data: { answers: json(left) },
    });
    mustBeUnchanged(count > 0);
  }
}

export async function eraseCalls(leaver: Leaver): Promise<void> {
  const { database, id } = leaver;
  const { db } = database;
  await db.call.deleteMany({ where: { participantId: id } });
  const withoutIdentity = identityRemover(leaver);
  for (const call of await db.call.findMany({ where: { participant: acquaintances(leaver) } })) {
    const text = call.text && withoutIdentity(call.text);
    if (text === call.text) continue;
    const where = { id: call.id, text: call.text };
    mustBeUnchanged((await db.call.updateMany({ where, data: { text } })).count > 0);
  }
}

export async function eraseIdentity({
  database: { db },
  studyId,
  identity,
}: Leaver): Promise<void> {
  if (!identity) return;
  const { ids, names } = knownOf([identity]);
  await db.forgotten.createMany({
    data: [
      ...forget(studyId, "id", ids),
      ...forget(studyId, "name", nameParts(names)),
      ...names.map((name) => forgottenSeat(studyId, name)),
    ],
    skipDuplicates: true,
  });
  await db.identity.deleteMany({ where: { id: identity.id } });
}
