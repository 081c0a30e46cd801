import { comparable } from "@/core/basics/text";
import type { Briefing, Draft } from "./toolkit/facilitator";

const quotation = /["“„«「]([^"“”„«»「」]{8,})["”“»」]/g;
const withoutMarkup = (text: string): string => comparable(text.replace(/[*_`|\\]/g, " "));

/** A stated fact counts as sourced only if all that it puts in quotation marks is really in the material. */
export function checkedAgainstMaterial(draft: Draft, briefing: Briefing | undefined): Draft {
  if (!draft.unverified || !briefing?.material) return draft;
  const material = withoutMarkup(briefing.material);
  const quotes = [...(draft.text ?? "").matchAll(quotation)].map(([, words = ""]) =>
    withoutMarkup(words),
  );
  return quotes.length > 0 && quotes.every((words) => words && material.includes(words))
    ? { ...draft, unverified: undefined, quotesMaterial: true }
    : draft;
}
