import { words } from "@/core/basics/text";
import { postAt } from "@/core/room/state";
import { wordLimit } from "@/server/facilitation/toolkit/controls";
import type { DraftPost } from "@/server/facilitation/toolkit/draft";
import type { Check, DraftRule } from "@/server/facilitation/toolkit/facilitator";
import { likenessToEarlier } from "@/server/facilitation/toolkit/reading";
import { isUnprompted } from "@/server/facilitation/toolkit/trigger";

/** The count of characters catches a run of letters with no breaks, which counts as one word. */
export function fitsWords(text: string, most: number): boolean {
  return text.length <= most * 25 && words(text).length <= most;
}

/** A long draft that nobody asked for is dropped whole. One that is owed has been shortened by now. */
export function withinWords<S>(
  limit: (settings: S, move: string, unprompted: boolean) => number,
): DraftRule<S> {
  const mostWords = ({ room, settings, trigger }: Check<S>, { move }: DraftPost): number =>
    wordLimit(room, limit(settings, move, isUnprompted(trigger)));
  return {
    name: "word-limit",
    mostWords,
    blocks: (check, draft) =>
      draft.engine === "model" && !fitsWords(draft.text, mostWords(check, draft)),
  };
}

export const onePoint: DraftRule = {
  name: "one-point",
  blocks: ({ trigger, room }, { text, move }) => {
    if (!isUnprompted(trigger) || move === "summarise") return false;
    const listItems = text.match(/^\s*(?:[-*•]|\d+[.)])\s/gm)?.length ?? 0;
    const questions = text.match(/[?？]/g)?.length ?? 0;
    return questions > 2 || (listItems > 1 && room.controls.format !== "lists");
  },
};

export const noRepeat: DraftRule = {
  name: "no-repeat",
  blocks: ({ trigger, room }, { text }) =>
    isUnprompted(trigger) && text !== "" && likenessToEarlier(room, text) >= 0.85,
};

export const citeSummary: DraftRule = {
  name: "cite-summary",
  blocks: ({ room }, { move, marks, engine }) =>
    engine === "model" && move === "summarise" && !marks?.cites?.some((seq) => postAt(room, seq)),
};
