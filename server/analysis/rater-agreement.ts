import { byKey } from "@/core/basics/collections";
import type { RaterAgreement } from "@/core/contract/results";
import type { Db } from "@/server/platform/database/database";
import { agreementAmong } from "./statistics";

/** How far researchers agree on the posts that several of them have labelled. Empty if there are none. */
export async function readRaterAgreement(db: Db, studyId: string): Promise<RaterAgreement[]> {
  const labels = await db.interventionLabel.findMany({ where: { room: { studyId } } });
  const shared = [
    ...byKey(labels, ({ roomId, postSeq }) => `${roomId} ${postSeq}`).values(),
  ].filter(({ length }) => length > 1);
  if (shared.length === 0) return [];
  const raters = new Set(shared.flat().map(({ accountId }) => accountId)).size;
  return (["effect", "timing"] as const).map((label) => ({
    label,
    raters,
    posts: shared.length,
    ...agreementAmong(shared.map((given) => given.map((each) => each[label]))),
  }));
}
