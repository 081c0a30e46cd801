import { setImmediate } from "node:timers/promises";
import { words } from "@/core/basics/text";
import { gap } from "@/core/room/words";

const runs = /[\p{L}\p{M}\p{N}]+/gu;
const withoutSpaces =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const gaps = /\[…\](?:[\s\\_*'’@./-]*\[…\])+/g;

const split = (run: string): string[] => (withoutSpaces.test(run) ? words(run) : [run]);

/** Calls `use` with each word, and lets other rooms have their turn between texts. */
async function forEachWord(texts: string[], use: (word: string) => unknown): Promise<void> {
  for (const text of texts) {
    for (const run of text.toLowerCase().match(runs) ?? []) split(run).forEach(use);
    await setImmediate();
  }
}

/** Resolves to a function that blanks every word, however short, that only the first texts have. */
export async function blankerOf(
  own: string[],
  shared: string[],
): Promise<(text: string) => string> {
  const theirs = new Set<string>();
  await forEachWord(own, (word) => theirs.add(word));
  if (theirs.size > 0) await forEachWord(shared, (word) => theirs.delete(word));
  const blank = (word: string): string => (theirs.has(word.toLowerCase()) ? gap : word);
  return (text) => text.replace(runs, (run) => split(run).map(blank).join("")).replace(gaps, gap);
}
