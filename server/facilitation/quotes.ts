import { escapeRegExp, oneLine } from "@/core/basics/text";
import type { Quote } from "@/core/room/events";
import type { RoomState } from "@/core/room/state";
import { quoteMark } from "@/core/room/words";
import type { Language } from "@/server/platform/language";

/**
 * Cuts the labels that a scripted draft quotes out of its text, and says where each comes from.
 * The post is put into words again when it is read, so it never outlives what it quotes.
 */
export function pointAtQuotes(
  text: string,
  /** The room when the turn began, and now. A cover is written from the second. */
  rooms: RoomState[],
  { say }: Language,
): { text: string; quotes?: Quote[] } {
  const sources = new Map<string, Quote>();
  for (const { label, labelSeq } of rooms.flatMap(({ options }) => options))
    if (label) sources.set(say("quote", { label: oneLine(label) }), { of: labelSeq });

  const quoted = [...sources.keys()]
    .filter((each) => text.includes(each))
    .sort((a, b) => b.length - a.length);
  if (quoted.length === 0) return { text: text.trim() };
  const quotes: Quote[] = [];
  const template = text
    .trim()
    .replace(new RegExp(quoted.map(escapeRegExp).join("|"), "g"), (found) => {
      quotes.push(sources.get(found) as Quote);
      return say("quote", { label: quoteMark });
    });
  return { text: template, quotes };
}
