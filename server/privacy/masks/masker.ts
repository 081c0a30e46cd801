import { escapeRegExp } from "@/core/basics/text";
import type { MaskKind, Span } from "@/core/contract/publishing";
import type { Forgotten } from "@/server/platform/database/generated/client";
import { ForgottenTerms, oneWord } from "./forgotten-terms";
import { nameParts } from "./name-parts";
import { contextHash, type NameUse, nameUse, politeNames } from "./name-use";
import { OwnChoices } from "./own-choices";
import { patterns } from "./patterns";
import { simple, simplify, spellings } from "./simplify";

export interface Known {
  ids?: string[];
  names?: string[];
  /** The names are a roster's, and not what people call each other. A word that is only possibly one is then left alone. */
  roster?: boolean;
  /** Whether a doubtful word is a name, by the hash of its context, where the host has said. */
  verdicts?: Map<string, boolean>;
  /** Phrases that a researcher added. */
  added?: string[];
  /** Text that a researcher wants left alone. */
  kept?: string[];
  /** What is left of the ids, names and masks of people who withdrew from this study. */
  forgotten?: Forgotten[];
  /** The researcher's own answer choices, options, keys and names of conditions. */
  choices?: string[];
}

/** An id as short as "12" would mask ordinary numbers, and identifies nobody outside its roster. */
const shortestId = 4;

/** A number this long that is not round is hardly an estimate or an amount. */
const fewestDigits: Partial<Record<MaskKind, number>> = { phone: 9, id: 6 };

/** Only Latin letters and digits extend a word, so text without spaces works. */
const edge = "(?!(?<=[\\p{sc=Latin}\\d])[\\p{sc=Latin}\\d])";
const latinWords = /[\p{sc=Latin}\d]+/gu;

export function applyMasks(text: string, spans: Span[]): string {
  let [result, at] = ["", 0];
  for (const { from, to, kind, state } of spans) {
    if (state !== "masked") continue;
    result += `${text.slice(at, from)}[${kind}]`;
    at = to;
  }
  return result + text.slice(at);
}

/** Where spans overlap, masked ones join up, and any other gives way. */
export function inOrder(spans: Span[]): Span[] {
  const byPlace = (a: Span, b: Span): number => a.from - b.from || b.to - a.to;
  const result: Span[] = [];
  for (const span of spans.toSorted(byPlace)) {
    const last = result.at(-1);
    if (!last || last.to <= span.from) result.push({ ...span });
    else if (span.state !== "masked") continue;
    else if (last.state === "masked") last.to = Math.max(last.to, span.to);
    else result[result.length - 1] = { ...span };
  }
  return result;
}

/** Finds what could identify someone in free text, to be replaced by a word such as [email]. */
export class Masker {
  private readonly words = new Map<string, MaskKind>();
  private readonly phrases: [RegExp, MaskKind][] = [];
  private readonly kept: Set<string>;
  /** Each two parts of one person's name, with a space between. */
  private readonly pairs = new Set<string>();
  private readonly forgotten?: ForgottenTerms;
  private readonly choices: OwnChoices;
  private readonly verdicts: Known["verdicts"];
  /** Whether a word that is only possibly a name is masked. */
  private readonly cautious: boolean;

  /** With `only`, links, addresses, numbers and words that merely look personal are left alone. */
  constructor(
    known: Known,
    private readonly only?: "known",
  ) {
    const { ids = [], names = [], added = [], kept = [], forgotten = [], choices = [] } = known;
    this.verdicts = known.verdicts;
    this.cautious = !only && !known.roster && names.length + forgotten.length > 0;
    this.choices = new OwnChoices(choices);
    this.kept = new Set(kept.map(simple));
    for (const parts of names.map((name) => nameParts([name])))
      for (const first of parts) for (const second of parts) this.pairs.add(`${first} ${second}`);
    if (forgotten.length > 0)
      this.forgotten = new ForgottenTerms(
        forgotten.filter(({ kind, length }) => kind !== "id" || length >= shortestId),
      );
    const lists = [
      ["name", nameParts(names)],
      ["id", ids.map(simple).filter((id) => id.length >= shortestId)],
      ["masked", added.flatMap(spellings).filter(Boolean)],
    ] as const;
    for (const [kind, terms] of lists) {
      for (const term of terms) if (oneWord.test(term)) this.words.set(term, kind);
      const others = terms
        .filter((term) => !oneWord.test(term))
        .sort((a, b) => b.length - a.length);
      // The pattern looks ahead without consuming, so that phrases which overlap are all found.
      const any = `${edge}(?=(${others.map(escapeRegExp).join("|")})${edge})`;
      if (others.length > 0) this.phrases.push([new RegExp(any, "gu"), kind]);
    }
  }

  readonly mask = (text: string): string => applyMasks(text, inOrder(this.find(text)));

  /** Everything that was found, overlaps included. */
  find(text: string): Span[] {
    const found = this.findAnywhere(text);
    return found.length > 0 ? this.choices.spare(text, found) : found;
  }

  /** Like `find`, for a numeric answer. Masking one takes it out of the analysis, so a short match is only doubtful. */
  findInNumber(digits: string): Span[] {
    return this.find(digits).map((span) =>
      span.state === "masked" && span.to - span.from < (fewestDigits[span.kind] ?? 0)
        ? { ...span, state: "doubtful" }
        : span,
    );
  }

  masksNumber(answer: number): boolean {
    return this.findInNumber(String(answer)).some(({ state }) => state === "masked");
  }

  /** Which of the researcher's choices a text is, from 1, so that masked ones can still be told apart. */
  numberOfChoice(text: string): number {
    return this.choices.all.indexOf(text) + 1;
  }

  private findAnywhere(text: string): Span[] {
    const listed = this.words.size + this.phrases.length > 0 || this.forgotten;
    if (!listed && !/[@\d＠０-９]|:\/\/|\.[a-z]{2}/i.test(text)) return [];
    const { text: plain, origin } = simplify(text);
    const spans: Span[] = [];
    const add = (
      from: number,
      to: number,
      kind: MaskKind,
      state: Span["state"] = "masked",
      context?: string,
    ): void => {
      const kept = this.kept.has(plain.slice(from, to));
      spans.push({
        from: origin(from),
        to: origin(to),
        kind,
        state: kept ? "kept" : state,
        context,
      });
    };
    const addListed = (from: number, to: number, kind: MaskKind, given?: NameUse): void => {
      const use = given ?? (kind === "name" ? nameUse(text, origin(from), origin(to)) : "name");
      if (use === "name") add(from, to, kind);
      else if (use === "word" || (use === "possible" && !this.cautious))
        add(from, to, kind, "doubtful");
      else {
        const context = contextHash(text, origin(from), origin(to));
        add(from, to, kind, this.verdicts?.get(context) === false ? "doubtful" : "masked", context);
      }
    };

    for (const { kind, hint, pattern, judge } of this.only ? [] : patterns) {
      if (!hint.test(plain)) continue;
      for (const { 0: found, index } of plain.matchAll(pattern)) {
        const to = index + found.length;
        const state = judge ? judge(found, text.slice(origin(index), origin(to))) : "masked";
        if (state) add(index, to, kind, state);
      }
    }
    for (const [pattern, kind] of this.phrases)
      for (const { 1: found = "", index } of plain.matchAll(pattern))
        addListed(index, index + found.length, kind);
    for (const found of this.forgotten?.stretches(plain) ?? []) addListed(...found);
    if (listed) for (const found of this.listedWords(plain)) addListed(...found);
    for (const [from, to] of this.cautious ? politeNames(plain) : []) {
      const isListed = spans.some((span) => span.state === "masked" && span.to === origin(to));
      if (!isListed) addListed(from, to, "name", "possible");
    }
    return spans;
  }

  private listedWords(text: string): [from: number, to: number, kind: MaskKind, use?: NameUse][] {
    const hits: { from: number; to: number; kind: MaskKind }[] = [];
    for (const { 0: word, index: from } of text.matchAll(latinWords)) {
      const kind = this.words.get(word) ?? this.forgotten?.word(word);
      if (kind) hits.push({ from, to: from + word.length, kind });
    }
    // "Will Young" is a name, and "Priya will" is not. Of a forgotten name, only the parts are known.
    const oneName = (first?: (typeof hits)[number], second?: (typeof hits)[number]): boolean => {
      if (!first || !second || first.to + 1 !== second.from) return false;
      const both = [first, second].map(({ from, to }) => text.slice(from, to));
      return this.pairs.has(both.join(" ")) || both.some((word) => !this.words.has(word));
    };
    return hits.map((hit, index) => {
      const { from, to, kind } = hit;
      const besideAnother = oneName(hits[index - 1], hit) || oneName(hit, hits[index + 1]);
      return [from, to, kind, besideAnother ? "name" : undefined];
    });
  }
}
