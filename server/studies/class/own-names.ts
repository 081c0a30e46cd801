import { limits } from "@/core/basics/limits";
import { comparable, longerThan } from "@/core/basics/text";
import type { Library } from "@/server/facilitation/library";
import { setupFor } from "@/server/facilitation/treatment";
import type { Tx } from "@/server/platform/database/database";
import { languageOf } from "@/server/platform/language";
import type { Study } from "@/server/studies/study";

// The names that the people of a class give themselves. They are stored only in `identities`.

export type NameRefusal = "name-taken" | "name-reserved" | "name-unfit";

/** Without characters that cannot be seen, by which two names could look the same. */
export function tidyName(typed = ""): string {
  return typed
    .normalize("NFC")
    .replace(/\s+/g, " ")
    .replace(/(?![\u200c\u200d])\p{C}/gu, "")
    .trim();
}

/** The same for two names that a reader would take for one. */
export const nameKey = (name: string): string => comparable(name.replace(/[\p{C}@_*-]/gu, " "));

/** Why nobody in this class may go by a name. */
export async function unfitName(
  library: Library,
  { design, treatments }: Study,
  name: string,
): Promise<NameRefusal | undefined> {
  // One letter could not be masked where others write it.
  if (longerThan(name, limits.nameChars) || !/\p{L}[\p{L}\p{M}]/u.test(name)) return "name-unfit";
  const { language } = design;
  const { ui } = languageOf(language);
  const reserved = [ui("room.researcher"), ui("room.someone")];
  for (const hash of Object.values(treatments)) {
    const { agents } = setupFor(await library.frozen(hash), {
      question: "",
      expected: 1,
      language,
    });
    reserved.push(...agents.flatMap((agent) => [agent.name, ...(agent.aliases ?? [])]));
  }
  return reserved.map(nameKey).includes(nameKey(name)) ? "name-reserved" : undefined;
}

/** As `nameKey` writes them. */
export async function takenNames(tx: Tx, studyId: string): Promise<Set<string>> {
  const known = await tx.identity.findMany({ where: { studyId }, select: { name: true } });
  return new Set(known.flatMap(({ name }) => (name ? nameKey(name) : [])));
}

/** By participant. Someone who gave no name, has withdrawn, or whose name the host has hidden, is missing. */
export async function ownNamesOf(db: Tx, ids: string[]): Promise<Record<string, string>> {
  const rows = await db.identity.findMany({
    where: { participantId: { in: ids }, name: { not: null }, NOT: { flag: { status: "hidden" } } },
    select: { participantId: true, name: true },
  });
  return Object.fromEntries(rows.map(({ participantId, name }) => [participantId, name]));
}
