import { limits } from "@/core/basics/limits";
import { comparable, longerThan } from "@/core/basics/text";
import type { Setup } from "@/core/room/events";
import type { RoomState } from "@/core/room/state";
import type { Tx } from "@/server/platform/database/database";
import { languageOf } from "@/server/platform/language";

// The names that people give themselves, in a class or a single discussion. No room's log holds them.

export type NameRefusal = "name-taken" | "name-reserved" | "name-unfit";

/** Removes invisible characters, with which two different names could look the same. */
export function tidyName(typed = ""): string {
  return typed
    .normalize("NFC")
    .replace(/\s+/g, " ")
    .replace(/(?![\u200c\u200d])\p{C}/gu, "")
    .trim();
}

/** A key that is equal for two names that a reader would take for one. */
export const nameKey = (name: string): string => comparable(name.replace(/[\p{C}@_*-]/gu, " "));

/** Why this name cannot be used in a room with these agents, if it cannot. */
export function nameRefusal(
  name: string,
  { language, agents }: Pick<Setup, "language" | "agents">,
): NameRefusal | undefined {
  // A one-letter name could not be masked in other people's posts. Initials can be, and so can 李.
  const maskable = /\p{L}[ .]*[\p{L}\p{M}]|\p{sc=Han}|\p{sc=Hangul}/u.test(name);
  if (longerThan(name, limits.nameChars) || !maskable) return "name-unfit";
  const { ui, say } = languageOf(language);
  const reserved = [
    ui("room.researcher"),
    ui("room.someone"),
    say("names.facilitator"),
    ...agents.flatMap((agent) => [agent.name, ...(agent.aliases ?? [])]),
  ];
  return reserved.map(nameKey).includes(nameKey(name)) ? "name-reserved" : undefined;
}

/** The own names in a single discussion, by seat. Someone who gave none is missing. */
export async function seatNamesIn(db: Tx, roomId: string): Promise<Record<string, string>> {
  const rows = await db.seatName.findMany({ where: { roomId } });
  return Object.fromEntries(rows.map(({ seat, name }) => [seat, name]));
}

/** By seat, what to call those who withdrew. Among real names, a pseudonym would look like one more person. */
export function leaversNames({ people, setup }: RoomState): Record<string, string> {
  const name = languageOf(setup.language).ui("room.withdrew");
  return Object.fromEntries(
    people.flatMap(({ seat, withdrawn }) => (withdrawn ? [[seat, name]] : [])),
  );
}
