import { comparable } from "@/core/basics/text";
import type { DraftPost } from "./toolkit/draft";
import type { Briefing } from "./toolkit/facilitator";

const quotation = /["“„«「]([^"“”„«»「」]{8,})["”“»」]/g;
const withoutMarkup = (text: string): string => comparable(text.replace(/[*_`|\\]/g, " "));

/** A stated fact counts as sourced only if all that it puts in quotation marks is really in the material. */
export function checkedAgainstMaterial(
  draft: DraftPost,
  briefing: Briefing | undefined,
): DraftPost {
  if (!draft.marks?.unverified || !briefing?.material) return draft;
  const material = withoutMarkup(briefing.material);
  const quotes = [...draft.text.matchAll(quotation)].map(([, words = ""]) => withoutMarkup(words));
  return quotes.length > 0 && quotes.every((words) => words && material.includes(words))
    ? { ...draft, marks: { ...draft.marks, unverified: undefined, quotesMaterial: true } }
    : draft;
}
