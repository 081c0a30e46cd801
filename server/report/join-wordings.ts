import { z } from "zod";
import { limits } from "@/core/basics/limits";
import { firstChars } from "@/core/basics/text";
import {
  type Ask,
  charsInACall,
  dataNotInstructions,
  splitByChars,
} from "@/server/analysis/coding-job";
import { newId } from "@/server/platform/tokens";
import type { QuestionRecord } from "./gather";
import type { Wording } from "./grouping";

const system = `Several groups discussed one question, and each wrote down its own options. Find the options that \
propose the same thing in other words. Options that are only related, or that differ in something on which a group \
could choose between them, are not the same. ${dataNotInstructions} Reply with JSON: "same", a list of sets, each \
with the numbers of two or more "options". Leave out any option that has no match.`;

const reply = z.object({ same: z.array(z.object({ options: z.array(z.number()) })) });

const textOf = ({ label = "" }: Wording): string => firstChars(label, limits.optionChars);
const inHalfACall = (wordings: Wording[]): Wording[][] =>
  splitByChars(wordings, textOf, charsInACall / 2);

/** A group that put both into its decision has said that they are different things. */
function chosenTogether(one: Wording, other: Wording): boolean {
  const rooms = new Set(one.items.filter(({ chosen }) => chosen).map(({ roomId }) => roomId));
  return other.items.some(({ chosen, roomId }) => chosen && rooms.has(roomId));
}

const mayBeRead = ({ items }: Wording): boolean => items.some(({ forModel }) => forModel);

export const isUnplaced = (wording: Wording): boolean => mayBeRead(wording) && !wording.sets.model;

/**
 * Gives each of these wordings a set. A call compares a few new ones with each other and with the
 * most used of the sets so far, so calls grow with the wordings, and not with their pairs.
 */
export async function joinWordings(
  { text: question, options }: QuestionRecord,
  unplaced: Wording[],
  ask: Ask,
): Promise<Map<Wording, string>> {
  const setOf = new Map<Wording, string>();
  const members = new Map<string, Wording[]>();
  const place = (wording: Wording, set: string): void => {
    setOf.set(wording, set);
    members.set(set, [...(members.get(set) ?? []), wording]);
  };
  for (const wording of options.flatMap(({ wordings }) => wordings))
    if (wording.sets.model && mayBeRead(wording)) place(wording, wording.sets.model);

  for (const part of inHalfACall(unplaced)) {
    const uses = (set: Wording[]): number => set.flatMap(({ items }) => items).length;
    const leaders = [...members.values()]
      .sort((a, b) => uses(b) - uses(a))
      .flatMap((set) => set.slice(0, 1));
    const listed = [...(inHalfACall(leaders)[0] ?? []), ...part];
    const numbered = listed.map((wording, index) => ({ option: index + 1, text: textOf(wording) }));
    const { same } =
      listed.length > 1 ? await ask(system, { question, options: numbered }, reply) : { same: [] };
    for (const { options: numbers } of same) {
      const alike = numbers.flatMap((number) => listed[number - 1] ?? []);
      const set = alike.map((wording) => setOf.get(wording)).find(Boolean) ?? newId();
      for (const wording of alike)
        if (!setOf.has(wording) && !members.get(set)?.some((had) => chosenTogether(had, wording)))
          place(wording, set);
    }
    for (const wording of part) if (!setOf.has(wording)) place(wording, newId());
  }
  return new Map(unplaced.map((wording) => [wording, setOf.get(wording) as string]));
}
