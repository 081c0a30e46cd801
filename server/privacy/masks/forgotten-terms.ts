import type { MaskKind } from "@/core/contract/publishing";
import type { Forgotten } from "@/server/platform/database/generated/client";
import { forgottenHash } from "@/server/studies/forgotten";

export const oneWord = /^[\p{sc=Latin}\d]+$/u;

/** Simplified terms in a form that can still be recognised, and no longer read. */
export function forget(studyId: string, kind: MaskKind, terms: string[]): Forgotten[] {
  return terms.map((term) => ({
    studyId,
    kind,
    hash: forgottenHash(studyId, term),
    length: term.length,
    word: oneWord.test(term),
  }));
}

/** Recognises, by their hashes, the ids, names and masks of people who withdrew from one study. */
export class ForgottenTerms {
  private readonly kinds: Map<string, MaskKind>;
  private readonly wordLengths: Set<number>;
  private readonly stretchLengths: Set<number>;
  private readonly recalled = new Map<string, MaskKind | undefined>();

  constructor(private readonly terms: Forgotten[]) {
    const lengths = (ofWords: boolean): Set<number> =>
      new Set(terms.filter(({ word }) => word === ofWords).map(({ length }) => length));
    this.kinds = new Map(terms.map(({ hash, kind }) => [hash, kind as MaskKind]));
    [this.wordLengths, this.stretchLengths] = [lengths(true), lengths(false)];
  }

  word(word: string): MaskKind | undefined {
    return this.wordLengths.has(word.length) ? this.recall(word) : undefined;
  }

  /** Other terms cannot be looked up word by word, so each stretch that splits no word is tried. */
  *stretches(text: string): Generator<[from: number, to: number, kind: MaskKind]> {
    if (this.stretchLengths.size === 0) return;
    const inWord = new Uint8Array(text.length + 1);
    for (const { 0: word, index } of text.matchAll(/[\p{sc=Latin}\d]{2,}/gu))
      inWord.fill(1, index + 1, index + word.length);
    for (let from = 0; from < text.length; from++) {
      if (inWord[from] || text[from] === " ") continue;
      for (const length of this.stretchLengths) {
        const to = from + length;
        if (to > text.length || inWord[to] || text[to - 1] === " ") continue;
        const stretch = text.slice(from, to);
        const kind = oneWord.test(stretch) ? undefined : this.recall(stretch);
        if (kind) yield [from, to, kind];
      }
    }
  }

  private recall(term: string): MaskKind | undefined {
    if (!this.recalled.has(term)) {
      if (this.recalled.size > 100_000) this.recalled.clear();
      this.recalled.set(term, this.kinds.get(forgottenHash(this.terms[0]?.studyId ?? "", term)));
    }
    return this.recalled.get(term);
  }
}
