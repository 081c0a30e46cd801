import { namePattern } from "@/core/basics/text";
import type { RoomEvent } from "@/core/room/events";
import { quoteMark } from "@/core/room/words";

/** A script's own sentences end plainly, since what it quotes is stored apart. */
const sentences = /.*?(?:[.?!][”」]?(?:\s+|$)|[。？！]\s*|\n+|$)/gsu;

/**
 * A scripted post without its sentences that name any of these people. Such a sentence may say or
 * imply where they stood, and so would a gap in place of their name.
 */
export function withoutSentencesAbout(names: string[], event: RoomEvent): RoomEvent {
  if (event.type !== "posted" || !event.text || names.length === 0) return event;
  if (event.voice?.engine !== "script" && event.voice?.engine !== "rules") return event;
  const pattern = namePattern(names);
  const unread = [...(event.quotes ?? [])];
  const all = (event.text.match(sentences) ?? []).map((text) => ({
    text,
    quotes: unread.splice(0, text.split(quoteMark).length - 1),
  }));
  const left = all.filter(({ text }) => text.search(pattern) < 0);
  if (left.length === all.length) return event;
  const text = left
    .map((sentence) => sentence.text)
    .join("")
    .trim();
  const quotes = left.flatMap((sentence) => sentence.quotes);
  return { ...event, text: text || undefined, quotes: quotes.length > 0 ? quotes : undefined };
}
