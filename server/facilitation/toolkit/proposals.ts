import type { Language } from "@/server/platform/language";

/** Where a post puts something forward in so many words: "bowling" in "how about bowling?". */
export function proposalIn(
  { cue }: Language,
  text: string,
): [from: number, to: number] | undefined {
  // Most posts propose nothing, and matchAll would copy the pattern to find that out.
  if (!cue("proposal").test(text.slice(0, 400))) return undefined;
  for (const found of text.slice(0, 400).matchAll(new RegExp(cue("proposal"), "giu"))) {
    const words = found.slice(1).find(Boolean)?.trim();
    if (!words || cue("notAnOption").test(words)) continue;
    const from = found.index + found[0].lastIndexOf(words);
    return [from, from + words.length];
  }
  return undefined;
}
