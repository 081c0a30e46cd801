import { oneLine } from "@/core/basics/text";
import type { Bar, Barred, Phrase, Post, RoomState, Words } from "./state";
import { barKinds, indexFrom, postAt } from "./state";

// Who may read a room's words. A scripted line points at the labels that it quotes, so whatever
// bars a label reaches those lines too.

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

/** The strongest bar on these words, whether or not a researcher has cleared it. */
export function strongestBar({ bars }: Words): Bar["kind"] | undefined {
  return bars && barKinds.find((kind) => bars.some((bar) => bar.kind === kind));
}

export const isAdopted = ({ bars = [] }: Words): boolean =>
  bars.some(({ kind }) => kind === "adopted");

export const isEdited = ({ bars = [] }: Words): boolean =>
  bars.some(({ kind }) => kind === "edited");

/** Whether a label is part of the group's decision. */
export function isDecided({ options, decision }: RoomState, label: number): boolean {
  return options.some(({ id, labelSeq }) => labelSeq === label && decision?.options.includes(id));
}

export function kindOf(words: Post | Phrase): "post" | "option" | "reason" | "instruction" {
  return "at" in words ? "post" : words.kind === "label" ? "option" : words.kind;
}

/** Why participants and the model may not read these words. Clearing never shows what staff hid. */
export function whyBarred(words: Words): Barred | undefined {
  if (strongestBar(words) === "hidden") return "hidden";
  if (isEdited(words)) return "edited";
  return words.bars?.some(({ kind, cleared }) => kind === "review" && !cleared)
    ? "review"
    : undefined;
}

/** Whether these words stay out of exports until a researcher clears them. The group's decision does not wait. */
export function awaitsReview(room: RoomState, { seq, bars = [] }: Words): boolean {
  return bars.some(
    ({ kind, cleared }) => !cleared && !(kind === "adopted" && isDecided(room, seq)),
  );
}

/** The text of event `seq`, if participants and the model may read it. */
export function shownText(room: RoomState, seq: number | undefined): string | undefined {
  const words = wordsAt(room, seq);
  return words && !whyBarred(words) ? words.text : undefined;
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
    return text === undefined ? gap : oneLine(text);
  });
}

/**
 * Whether a model or a researcher wrote these words after reading the room, so that they may quote
 * anything earlier.
 */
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
