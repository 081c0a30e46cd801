import type { Language } from "@/server/platform/language";

/** Where a post puts something forward in so many words: "bowling" in "how about bowling?". */
export function proposalIn(
  { cue }: Language,
  text: string,
): [from: number, to: number] | undefined {
  const found = cue("proposal").exec(text.slice(0, 400));
  const words = found?.slice(1).find(Boolean)?.trim();
  if (!found || !words || cue("notAnOption").test(words)) return undefined;
  const from = found.index + found[0].lastIndexOf(words);
  return [from, from + words.length];
}
