import { escapeRegExp } from "@/core/basics/text";
import type { Span } from "@/core/contract/publishing";
import { isDictionaryWord } from "./names";

/** The answers that a researcher listed. Masking one would merge it with others, and it says nothing of who chose it. */
export class OwnChoices {
  private readonly any: RegExp;

  constructor(readonly all: string[]) {
    const longestFirst = all.toSorted((a, b) => b.length - a.length);
    this.any = new RegExp(longestFirst.map(escapeRegExp).join("|") || "$^", "g");
  }

  /** The spans that still hold once the choices in the text are taken into account. */
  spare(text: string, spans: Span[]): Span[] {
    const places = [...text.matchAll(this.any)].map(({ 0: choice, index: from }) => ({
      choice,
      from,
      to: from + choice.length,
    }));
    const onlyChoices = /^[\s,|>]*$/.test(text.replace(this.any, ""));
    const isBeside = (a: Span, b: Span): boolean => a.to + 1 === b.from || b.to + 1 === a.from;
    return spans.flatMap((span): Span | Span[] => {
      const place = places.find(({ from, to }) => from <= span.from && span.to <= to);
      if (!place || span.kind === "masked" || span.state === "kept") return span;
      if (span.kind !== "name" && span.kind !== "id") return [];
      // People can be choices too, as in "Who helped most?".
      const isPerson =
        span.kind === "name" &&
        (spans.some((other) => other.kind === "name" && isBeside(span, other)) ||
          (span.to - span.from === place.choice.length && !isDictionaryWord(place.choice)));
      return onlyChoices && !isPerson ? { ...span, state: "doubtful" } : span;
    });
  }
}
