import type { Citation, Code, CorrectedCitation } from "@/core/contract/coding";
import type { CitationCorrection } from "@/server/platform/database/generated/client";
import { sha256 } from "@/server/platform/tokens";

/** A correction follows its entry's name, so it outlives other changes to the codebook. */
export const codeHashOf = ({ name }: Code): string => sha256(name);

/** The corrections whose entries are in this codebook, by their present numbers. */
export function numbered(stored: CitationCorrection[], codes: Code[]): CorrectedCitation[] {
  const hashes = stored.length > 0 ? codes.map(codeHashOf) : [];
  return stored
    .map(({ codeHash, postSeq: post, applies }) => ({
      code: hashes.indexOf(codeHash) + 1,
      post,
      applies,
    }))
    .filter(({ code }) => code > 0)
    .sort(inOrder);
}

export const inOrder = (a: Citation, b: Citation): number => a.post - b.post || a.code - b.code;

/** A researcher's word on a post replaces the model's. */
export function corrected(byModel: Citation[], corrections: CorrectedCitation[]): Citation[] {
  const untouched = byModel.filter((one) =>
    corrections.every((other) => inOrder(one, other) !== 0),
  );
  const added = corrections
    .filter(({ applies }) => applies)
    .map(({ code, post }) => ({ code, post, byResearcher: true }));
  return [...untouched, ...added].sort(inOrder);
}
