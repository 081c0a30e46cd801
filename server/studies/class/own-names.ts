import type { Agent } from "@/core/room/events";
import type { RoomState } from "@/core/room/state";
import type { Library } from "@/server/facilitation/library";
import { setupFor } from "@/server/facilitation/treatment";
import type { Tx } from "@/server/platform/database/database";
import { type NameRefusal, nameKey, nameRefusal } from "@/server/rooms/own-names";
import type { Study } from "@/server/studies/study";

// The names that the people of a class give themselves. They are stored only in `identities`.

/** Why nobody in this class may go by a name. */
export async function unfitName(
  library: Library,
  { design, treatments }: Study,
  name: string,
): Promise<NameRefusal | undefined> {
  const { language } = design;
  const agents: Agent[] = [];
  for (const hash of Object.values(treatments)) {
    const setup = setupFor(await library.frozen(hash), { question: "", expected: 1, language });
    agents.push(...setup.agents);
  }
  return nameRefusal(name, { language, agents });
}

/** As `nameKey` writes them. */
export async function takenNames(tx: Tx, studyId: string): Promise<Set<string>> {
  const known = await tx.identity.findMany({ where: { studyId }, select: { name: true } });
  return new Set(known.flatMap(({ name }) => (name ? nameKey(name) : [])));
}

/** The participant who goes by this name. */
export async function bearerOf(db: Tx, studyId: string, name: string): Promise<string | undefined> {
  const select = { name: true, participantId: true };
  const known = await db.identity.findMany({ where: { studyId }, select });
  return (
    known.find((each) => each.name && nameKey(each.name) === nameKey(name))?.participantId ??
    undefined
  );
}

/** By participant. Someone who gave no name, has withdrawn, or whose name the host has hidden, is missing. */
export async function ownNamesOf(db: Tx, ids: string[]): Promise<Record<string, string>> {
  const rows = await db.identity.findMany({
    where: { participantId: { in: ids }, name: { not: null }, NOT: { flag: { status: "hidden" } } },
    select: { participantId: true, name: true },
  });
  return Object.fromEntries(rows.map(({ participantId, name }) => [participantId, name]));
}

/** A name for every seat in a class's room: the person's own, or else their pseudonym. */
export async function namesInRoom(db: Tx, { people }: RoomState): Promise<Record<string, string>> {
  const pseudonyms = Object.fromEntries(people.map(({ seat, name }) => [seat, name]));
  return { ...pseudonyms, ...(await ownNamesOf(db, Object.keys(pseudonyms))) };
}
