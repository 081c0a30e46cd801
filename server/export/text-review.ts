import type { MaskEntry, PublishedKind, ReviewedText, Span } from "@/core/contract/publishing";
import { readScope, type Scope } from "@/server/analysis/scope";
import type { Database } from "@/server/platform/database/database";
import { sha256 } from "@/server/platform/tokens";
import { inOrder, Masker } from "@/server/privacy/masks/masker";
import { possibleNames } from "@/server/privacy/masks/names";
import type { MaskRules } from "@/server/privacy/masks/rules";
import { simple } from "@/server/privacy/masks/simplify";
import { Export } from "./export";
import { nowhere } from "./folder";
import { isBuiltIn } from "./wording";

export interface ReviewQuery {
  search?: string;
  kind?: PublishedKind;
  /** Only the texts with something masked in them, or with something that may be personal and is not. */
  marked?: "masked" | "doubtful";
  page?: number;
}

export interface ReviewPage {
  texts: ReviewedText[];
  /** How many texts meet the query, and on how many pages. */
  total: number;
  pages: number;
  masks: MaskEntry[];
}

const textsOnAPage = 100;

/** Runs the export itself, into nothing, so that a researcher reviews exactly what a download would hold. */
export class TextReview {
  constructor(
    private readonly database: Database,
    private readonly maskRules: MaskRules,
  ) {}

  async read(
    id: string,
    { search = "", kind: wanted, marked, page = 0 }: ReviewQuery = {},
  ): Promise<ReviewPage> {
    const scope = await readScope(this.database, id);
    if (!scope) return { texts: [], total: 0, pages: 0, masks: [] };
    const known = await this.maskRules.known(scope);
    const kept = new Set(known.kept?.map(simple));
    const masks = new Map<string, MaskEntry>(
      known.added?.map((text) => [simple(text), { text, kind: "masked", kept: false, found: 0 }]),
    );
    const [texts, needle]: [ReviewedText[], string] = [[], simple(search)];
    /** Answers stand in two tables, and a model's words in several columns. */
    const seen = new Set<string>();
    let total = 0;

    const isFixedOption = fixedOptionsIn(scope);
    const isHarmless = (name: string): boolean =>
      isBuiltIn(name) || kept.has(simple(name)) || isFixedOption(name);
    const withDoubts = (text: string, kind: PublishedKind, found: Span[]): Span[] =>
      inOrder([...found, ...(kind === "design" ? [] : possibleNames(text, isHarmless))]);
    const list = (
      text: string,
      kind: PublishedKind,
      found: Span[],
      discussionId?: string,
    ): void => {
      if (Math.floor(total++ / textsOnAPage) === page)
        texts.push({ kind, text, discussionId, spans: withDoubts(text, kind, found) });
    };
    /** It is listed last, since what people wrote matters more. */
    const ownWording: [string, Span[]][] = [];
    const onText = (
      text: string,
      kind: PublishedKind,
      found: Span[],
      discussionId?: string,
    ): void => {
      const key = kind === "post" ? undefined : sha256(`${kind} ${discussionId} ${text}`);
      // A note of one word is the name of a move, and says nothing about anyone.
      if (!text || (kind === "note" && /^[a-z-]+$/.test(text)) || (key && seen.has(key))) return;
      if (key) seen.add(key);
      countMasks(masks, text, found);
      if ((wanted && kind !== wanted) || (needle && !simple(text).includes(needle))) return;
      if (marked && !withDoubts(text, kind, found).some(({ state }) => state === marked)) return;
      if (kind === "design") ownWording.push([text, found]);
      else list(text, kind, found, discussionId);
    };
    await new Export(this.database, scope, new Masker(known), nowhere, {
      demographics: true,
      onText,
    }).run();
    for (const [text, found] of ownWording) list(text, "design", found);
    return { texts, total, pages: Math.ceil(total / textsOnAPage), masks: [...masks.values()] };
  }
}

/** Whether some words are one of the options that a task fixes, or part of one, and so no sign of a person. */
function fixedOptionsIn({ study, task }: Scope): (words: string) => boolean {
  const tasks = study?.plan.cells.flat().map((round) => round.task) ?? [task];
  const options = [...new Set(tasks.flatMap((each) => each?.options ?? []))];
  return (words) => options.some((option) => ` ${option} `.includes(` ${words} `));
}

function countMasks(masks: Map<string, MaskEntry>, whole: string, found: Span[]): void {
  const counted = new Set<string>();
  for (const { from, to, kind, state } of found) {
    const text = whole.slice(from, to);
    const key = simple(text);
    // The domain of an e-mail address is no mask of its own, but one that a researcher added always is.
    const inside =
      kind !== "masked" &&
      found.some(
        (other) =>
          other.state === "masked" &&
          other.from <= from &&
          other.to >= to &&
          other.to - other.from > to - from,
      );
    if (state === "doubtful" || inside || counted.has(key)) continue;
    counted.add(key);
    const entry = masks.get(key) ?? { text, kind, kept: state === "kept", found: 0 };
    masks.set(key, { ...entry, found: entry.found + 1 });
  }
}
