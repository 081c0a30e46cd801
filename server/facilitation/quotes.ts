import { escapeRegExp, plain } from "@/core/basics/text";
import type { Quote } from "@/core/room/events";
import type { RoomState } from "@/core/room/state";
import { postAt } from "@/core/room/state";
import { quoteMark } from "@/core/room/words";
import type { Language } from "@/server/platform/language";
import type { Draft } from "./toolkit/facilitator";
/**
 * Cuts the labels that a scripted draft quotes out of its text, and says where each comes from.
 * The post is put into words again when it is read, so it never outlives what it quotes.
 */
export function pointAtQuotes(
  { text, options = [] }: Draft & { text: string },
  room: RoomState,
  { say }: Language,
): { text: string; quotes?: Quote[] } {
  const sources = new Map<string, Quote>();
  const add = (label: string, quote: Quote): unknown =>
    sources.set(say("quote", { label: plain(label) }), quote);
  // What the rule engine has read in a post, and has not put on a board, is quoted from the post.
  for (const { label, post: of = 0 } of options) {
    const found = new RegExp(escapeRegExp(label), "i").exec(postAt(room, of)?.text ?? "");
    add(label, found ? { of, from: found.index, to: found.index + label.length } : { of });
  }
  for (const { label, labelSeq } of room.options) if (label) add(label, { of: labelSeq });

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
