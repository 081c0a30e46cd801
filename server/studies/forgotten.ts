import type { Forgotten } from "@/server/platform/database/generated/client";
import { sha256 } from "@/server/platform/tokens";
/** A form in which "José" and "JOSE" are the same. */
export const fold = (text: string): string =>
  text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** All that is kept of an id or a name of someone who withdrew: enough to recognise it, not to read it. */
export const forgottenHash = (studyId: string, term: string): string =>
  sha256(`${studyId} ${fold(term)}`);

/** Stands for the whole name on a withdrawn person's lab seat, so that a roster gives them no new one. */
export function forgottenSeat(studyId: string, name: string): Forgotten {
  return {
    studyId,
    kind: "seat",
    hash: forgottenHash(studyId, `seat ${name}`),
    length: 0,
    word: false,
  };
}
