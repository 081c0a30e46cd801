import type { NameDoubt } from "@/core/contract/publishing";
import { applyMasks, inOrder, type Masker } from "./masker";

const contextChars = 60;

function around(
  text: string,
  from: number,
  to: number,
): Pick<NameDoubt, "before" | "word" | "after"> {
  const [before, after] = [[...text.slice(0, from)], [...text.slice(to)]];
  return {
    before: (before.length > contextChars ? "…" : "") + before.slice(-contextChars).join(""),
    word: text.slice(from, to),
    after: after.slice(0, contextChars).join("") + (after.length > contextChars ? "…" : ""),
  };
}

/** Masks texts as its masker does, and notes each word in them that may or may not be a name. */
export class DoubtFinder {
  private readonly found = new Map<string, NameDoubt>();

  constructor(
    private readonly masker: Masker,
    private readonly verdicts: Map<string, boolean> = new Map(),
  ) {}

  get doubts(): NameDoubt[] {
    return [...this.found.values()];
  }

  readonly mask = (text: string): string => {
    const spans = this.masker.find(text);
    const certain = spans.filter(({ state, context }) => state === "masked" && !context);
    for (const { from, to, state, context } of spans) {
      if (!context || this.found.has(context)) continue;
      const isName = this.verdicts.get(context);
      // No verdict could change a word that a mask covers anyway, or that is one of the host's own options.
      const moot =
        certain.some((other) => other.from <= from && to <= other.to) ||
        (state !== "masked" && isName !== false);
      if (!moot) this.found.set(context, { context, isName, ...around(text, from, to) });
    }
    return applyMasks(text, inOrder(spans));
  };
}
