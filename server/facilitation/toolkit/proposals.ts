import type { Language } from "@/server/platform/language";

/** What a post puts forward in so many words: "bowling" in "how about bowling?". */
export function proposalsIn(language: Language, text: string): string[] {
  const found = text.slice(0, 400).matchAll(new RegExp(language.cue("proposal"), "giu"));
  return [...found].flatMap(([, ...groups]) => groups.find(Boolean)?.trim() ?? []);
}
