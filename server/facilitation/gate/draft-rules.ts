import { words } from "@/core/basics/text";
import { postAt } from "@/core/room/state";
import { wordLimit } from "@/server/facilitation/toolkit/controls";
import type { DraftRule } from "@/server/facilitation/toolkit/facilitator";
import { isUnprompted } from "@/server/facilitation/toolkit/facilitator";
import { likenessToEarlier } from "@/server/facilitation/toolkit/reading";
/** An over-long draft is dropped whole: cutting it could end it mid-sentence or lose its point. */
export function withinWords<S>(
  limit: (settings: S, move: string | undefined, unprompted: boolean) => number,
): DraftRule<S> {
  return {
    name: "word-limit",
    blocks: ({ room, settings, trigger }, { text, move, engine }) => {
      if (engine !== "model") return false;
      const most = wordLimit(room, limit(settings, move, isUnprompted(trigger)));
      return text.length > most * 25 || words(text).length > most;
    },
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
  blocks: ({ room }, { move, cites, engine }) =>
    engine === "model" && move === "summarise" && !cites?.some((seq) => postAt(room, seq)),
};
