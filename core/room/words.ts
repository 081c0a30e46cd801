import { plain } from "@/core/basics/text";
import type { Phrase, Post, RoomState, Words } from "./state";
import { indexFrom, postAt } from "./state";
// What may be done with a room's words. Whatever is made from a post points at it, so hiding or
// erasing the post reaches the options raised from it and the scripted lines that quote those.

/** Stands in a stored scripted post for each thing that it quotes. */
export const quoteMark = "\uFFFC";
/** Stands where quoted words are no longer to be shown. */
export const gap = "[…]";

export function phraseAt({ phrases }: RoomState, seq: number | undefined): Phrase | undefined {
  const phrase = seq === undefined ? undefined : phrases[indexFrom(phrases, seq)];
  return phrase?.seq === seq ? phrase : undefined;
}

export function wordsAt(room: RoomState, seq: number | undefined): Post | Phrase | undefined {
  return postAt(room, seq) ?? phraseAt(room, seq);
}

const withSource = (room: RoomState, words: Words): Words[] => [
  words,
  postAt(room, (words as Phrase).source) ?? words,
];

/** Why participants and the model may not read these words. Clearing never shows what staff hid. */
export function barOn(room: RoomState, words: Words): Words["barred"] {
  const chain = withSource(room, words);
  if (chain.some(({ barred }) => barred === "hidden")) return "hidden";
  return awaitsReview(room, words) ? "review" : undefined;
}

/** Whether these words, or the post that they come from, stay out of exports until a researcher clears them. */
export function awaitsReview(room: RoomState, words: Words): boolean {
  return withSource(room, words).some(({ barred, cleared }) => barred && !cleared);
}

/** The text of event `seq`, if participants and the model may read it. */
export function shownText(room: RoomState, seq: number | undefined): string | undefined {
  const words = wordsAt(room, seq);
  return words && !barOn(room, words) ? words.text : undefined;
}

/** The text of event `seq`, if it may go into an export. */
export function publishedText(room: RoomState, seq: number | undefined): string | undefined {
  const words = wordsAt(room, seq);
  if (!words || awaitsReview(room, words)) return undefined;
  return "template" in words && words.template
    ? withQuotes(words, (of) => publishedText(room, of))
    : words.text;
}

/** Puts a scripted post into words. */
export function withQuotes(
  { template, quotes = [] }: Post,
  textOf: (seq: number) => string | undefined,
): string | undefined {
  let next = 0;
  return template?.replaceAll(quoteMark, () => {
    const text = textOf(quotes[next++]?.of ?? 0);
    return text === undefined ? gap : plain(text);
  });
}

/** Whether a model or a researcher wrote it, having read the room, so that it may quote anything before it. */
export function mayQuoteAnything(words: Post | Phrase): boolean {
  if (!("at" in words)) return Boolean(words.paraphrase);
  const { engine, copies } = words.voice ?? {};
  return engine === "model" || engine === "human" || Boolean(copies);
}

/** The number of the first words of someone who withdrew, or of this event if they wrote none. */
export function firstWordsOf(
  room: RoomState,
  { seat, seq, from = seq }: { seat: string; seq: number; from?: number },
): number {
  const first = (all: Words[]): number => all.find(({ by }) => by === seat)?.seq ?? from;
  return Math.min(from, first(room.posts), first(room.phrases));
}
