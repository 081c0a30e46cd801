import { z } from "zod";
import { comparable, firstChars, longerThan, storable } from "@/core/basics/text";
import type { Post } from "@/core/room/state";
import {
  type Ask,
  charsInACall,
  dataNotInstructions,
  inParts,
  splitByChars,
  wellCited,
} from "@/server/analysis/coding-job";
import { type Claim, inventsNothing, isQuoted, type Passage } from "./findings";

const mostPassages = 4;
const mostChars = 300;

const choosing = `These are posts from one group's discussion of a question. Choose at most ${mostPassages} \
passages that state a view on the question or a reason for one, and that a reader could understand without the \
posts around them. If people disagree, choose a passage from each side, even if only one person is on it. Copy each \
passage letter for letter: one sentence, or part of one. ${dataNotInstructions} Reply with JSON: "passages", each \
with the number of its "post" and the "quote".`;

const chosen = z.object({ passages: z.array(z.object({ post: z.number(), quote: z.string() })) });

const sorting = `You are helping to report what several groups said about one question. You are given numbered \
passages from their posts, and the numbered views that have been found so far. For each view that the passages bear \
on, list the passages that are "for" it and those that are "against" it. Use a listed view wherever one fits, by its \
number. Otherwise give the number 0, and write the new view as one short, plain statement in the language of the \
question. Write a disagreement as one view with passages on both sides, and not as two views. A statement names no \
person, quotes nobody, and never says how many people or groups hold it. ${dataNotInstructions} Reply with JSON: \
"views", each with "view", "statement", "for" and "against".`;

const numbers = z.array(z.number());
const sorted = z.object({
  views: z.array(
    z.object({ view: z.number(), statement: z.string(), for: numbers, against: numbers }),
  ),
});

/** A few telling passages of one room's posts. One that is not in the post that it names is dropped. */
export async function choosePassages(
  question: string,
  roomId: string,
  all: Post[],
  ask: Ask,
): Promise<Passage[]> {
  const found: Passage[] = [];
  for (const posts of inParts(all)) {
    const { passages } = await ask(choosing, { question, posts }, chosen);
    const real = wellCited(passages, ({ post, quote }) =>
      posts.some((each) => each.post === post && isQuoted(quote, each.text)),
    );
    for (const { post, quote } of real.slice(0, mostPassages))
      found.push({ roomId, post, quote: firstChars(storable(quote).trim(), mostChars) });
  }
  return found;
}

/** Adds passages to the claims so far, which it leaves untouched. */
export async function addToClaims(
  question: string,
  before: Claim[],
  passages: Passage[],
  ask: Ask,
): Promise<Claim[]> {
  const claims = structuredClone(before);
  for (const part of splitByChars(passages, ({ quote }) => quote, charsInACall * 0.6)) {
    // Where not all of them fit, the best supported go first, and then the newest.
    const ranked = claims.toReversed().sort((a, b) => b.evidence.length - a.evidence.length);
    const [listed = []] = splitByChars(ranked, ({ text }) => text, charsInACall * 0.4);
    const given = {
      question,
      views: listed.map(({ text }, index) => ({ view: index + 1, statement: text })),
      passages: part.map(({ quote }, index) => ({ passage: index + 1, text: quote })),
    };
    const { views } = await ask(sorting, given, sorted);
    const citing = views.map((view) => ({
      ...view,
      evidence: [...new Set([...view.for, ...view.against])].flatMap((number) => {
        const [passage, against] = [part[number - 1], view.against.includes(number)];
        return passage && against !== view.for.includes(number) ? { ...passage, against } : [];
      }),
    }));
    const citable = citing.filter((view) => view.for.length + view.against.length > 0);
    for (const { view, statement, evidence } of wellCited(citable, (v) => v.evidence.length > 0)) {
      const text = storable(statement).trim();
      const known =
        listed[view - 1] ?? claims.find((claim) => comparable(claim.text) === comparable(text));
      const sources = [question, ...evidence.map(({ quote }) => quote)];
      const isNew = ({ roomId, post }: Passage): boolean =>
        !known?.evidence.some((had) => had.roomId === roomId && had.post === post);
      if (known) known.evidence.push(...evidence.filter(isNew));
      else if (text && !longerThan(text, mostChars) && inventsNothing(text, sources))
        claims.push({ text, evidence });
    }
  }
  return claims;
}
