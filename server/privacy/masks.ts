import { namePattern } from "@/core/basics/text";
import type { Forgotten } from "@/server/platform/database/generated/client";
import { fold, forgottenHash } from "@/server/studies/forgotten";

export type MaskKind = "email" | "phone" | "id" | "name" | "masked";

export interface Known {
  ids: string[];
  names: string[];
  /** Phrases that a researcher added. */
  added?: string[];
  /** Text that a researcher wants left alone. */
  kept?: string[];
  /** What is left of the ids and names of people who withdrew from this study. */
  forgotten?: Forgotten[];
}

const email =
  /[\p{sc=Latin}\d._%+'-]{1,64}[@＠](?:[\p{sc=Latin}\d-]{1,63}\.){1,8}\p{sc=Latin}{2,24}/gu;
const digitRun =
  /(?<![\p{sc=Latin}\d])\+?\(?[\d０-９](?:[ ().\-–/－]{0,2}[\d０-９]){6,14}(?![\d０-９])/gu;
const token = /[\p{sc=Latin}\p{M}\d]+/gu;
const oneToken = /^[\p{sc=Latin}\p{M}\d]+$/u;
const prolificId = /^[\da-f]{24}$/;

/** Dates, runs of years, big round sums and lists of digits look like phone numbers and are not. */
const otherNumber =
  /^(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})(?: \d\d?)?$|^(?:19|20)\d\d(?:(?: ?[-–/] ?| )(?:19|20)\d\d)+$|^\d+\.\d+$|^[1-9]\d{0,2}(?:[ .]?000)+$|^\d(?:[ -]\d)+$/;

/** An id as short as "12" would mask ordinary numbers, and identifies nobody outside its roster. */
const shortestId = 4;

function nameParts(names: string[]): string[] {
  return names
    .flatMap((name) => name.split(/[\s,.-]+/))
    .filter((part) => part.length >= (oneToken.test(part) ? 3 : 2));
}

/** Ids and names in a form that can still be recognised, and no longer read. */
export function forget(studyId: string, { ids, names }: Known): Forgotten[] {
  return Object.entries({ id: ids, name: nameParts(names) }).flatMap(([kind, terms]) =>
    terms.map((term) => ({
      studyId,
      kind,
      hash: forgottenHash(studyId, term),
      length: term.length,
      word: oneToken.test(term),
    })),
  );
}

/** Replaces what could identify someone in free text with a word in brackets, such as [email]. */
export class Masker {
  private readonly words = new Map<string, MaskKind>();
  private readonly phrases: [RegExp, MaskKind][] = [];
  private readonly kept: Set<string>;
  private readonly forgotten: Forgotten[];
  /** The lengths of the forgotten terms that are not words. */
  private readonly stretches: Set<number>;
  private readonly recalled = new Map<string, MaskKind | undefined>();
  /** Called with each piece of text that is masked, or would be if it were not kept. */
  onFound?: (text: string, kind: MaskKind, kept: boolean) => void;

  /** With `only`, addresses and numbers that merely look personal are left alone. */
  constructor(
    { ids, names, added = [], kept = [], forgotten = [] }: Known,
    private readonly only?: "known",
  ) {
    this.kept = new Set(kept.map(fold));
    if (added.length > 0) this.phrases.push([namePattern(added), "masked"]);
    this.forgotten = forgotten.filter(({ kind, length }) => kind !== "id" || length >= shortestId);
    this.stretches = new Set(
      this.forgotten.filter(({ word }) => !word).map(({ length }) => length),
    );
    const lists = [
      ["id", ids.filter((id) => id.length >= shortestId)],
      ["name", nameParts(names)],
    ] as const;
    for (const [kind, terms] of lists) {
      for (const term of terms) if (oneToken.test(term)) this.words.set(fold(term), kind);
      const others = terms.filter((term) => !oneToken.test(term));
      if (others.length > 0) this.phrases.push([namePattern(others), kind]);
    }
  }

  readonly mask = (text: string): string => {
    let masked = text;
    if (!this.only && /[@＠]/.test(masked))
      masked = masked.replace(email, (found) => this.cover(found, "email"));
    for (const [pattern, kind] of this.phrases)
      masked = masked.replace(pattern, (found) => this.cover(found, kind));
    for (const length of this.stretches) masked = this.maskStretches(masked, length);
    const hasDigit = !this.only && /[\d０-９]/.test(masked);
    if (hasDigit || this.words.size + this.forgotten.length > 0) {
      masked = masked.replace(token, (found) => {
        const key = /[^\0-~]/.test(found) ? fold(found) : found.toLowerCase();
        const kind =
          this.words.get(key) ??
          this.recall(key) ??
          (hasDigit && prolificId.test(key) ? "id" : undefined);
        return kind ? this.cover(found, kind) : found;
      });
    }
    return hasDigit
      ? masked.replace(digitRun, (found) =>
          otherNumber.test(found) ? found : this.cover(found, "phone"),
        )
      : masked;
  };

  private recall(term: string): MaskKind | undefined {
    const [first] = this.forgotten;
    if (first && !this.recalled.has(term)) {
      const hash = forgottenHash(first.studyId, term);
      if (this.recalled.size > 100_000) this.recalled.clear();
      this.recalled.set(
        term,
        this.forgotten.find((each) => each.hash === hash)?.kind as MaskKind | undefined,
      );
    }
    return this.recalled.get(term);
  }

  /** Text without spaces has no words to look up, so each stretch of the right length is tried. */
  private maskStretches(text: string, length: number): string {
    let masked = text;
    for (let at = text.length - length; at >= 0; at--) {
      const stretch = masked.slice(at, at + length);
      const kind = /\s/.test(stretch) || oneToken.test(stretch) ? undefined : this.recall(stretch);
      if (kind)
        masked = masked.slice(0, at) + this.cover(stretch, kind) + masked.slice(at + length);
    }
    return masked;
  }

  private cover(text: string, kind: MaskKind): string {
    const kept = this.kept.has(fold(text));
    this.onFound?.(text, kind, kept);
    return kept ? text : `[${kind}]`;
  }
}

/** A model's raw reply is often JSON, whose escapes would hide a name from a search. */
export function unescaped(reply: string): string {
  return reply
    .replace(/\\u([\da-f]{4})|\\[nrt]/gi, (_, code) =>
      code ? String.fromCharCode(Number.parseInt(code, 16)) : " ",
    )
    .toWellFormed();
}
