import type { MaskKind, PublishedKind, Span } from "@/core/contract/publishing";
import { applyMasks, inOrder, type Masker } from "@/server/privacy/masks/masker";
import type { Publish } from "./table";
import { isBuiltIn } from "./wording";

export type TextListener = (
  text: string,
  kind: PublishedKind,
  found: Span[],
  discussionId?: string,
) => void;

/** Masks each piece of free text on its way into a dataset, and keeps count of what it masked. */
export class Publisher {
  private readonly masked = new Map<MaskKind, Set<string>>();
  /** A researcher's wording comes up again in row after row. */
  private readonly wording = new Map<string, string>();

  constructor(
    private readonly masker: Masker,
    private readonly onText?: TextListener,
  ) {}

  /** How many different texts of each kind have been masked so far. */
  countMasked(): Map<MaskKind, number> {
    return new Map([...this.masked].map(([kind, found]) => [kind, found.size]));
  }

  readonly publish: Publish = (text, kind, discussionId) => {
    if (kind !== "design") return this.mask(text, kind, discussionId);
    if (!this.wording.has(text))
      this.wording.set(text, isBuiltIn(text) ? text : this.mask(text, kind));
    return this.wording.get(text) as string;
  };

  private mask(text: string, kind: PublishedKind, discussionId?: string): string {
    const found = kind === "figure" ? this.masker.findInNumber(text) : this.masker.find(text);
    this.onText?.(text, kind, found, discussionId);
    if (found.length === 0) return text;
    const spans = inOrder(found);
    for (const { from, to, kind: as, state } of spans)
      if (state === "masked")
        this.masked.set(as, (this.masked.get(as) ?? new Set()).add(text.slice(from, to)));
    const masked = applyMasks(text, spans);
    const choice = masked !== text && kind !== "post" && this.masker.numberOfChoice(text);
    return choice ? `${masked} #${choice}` : masked;
  }
}
