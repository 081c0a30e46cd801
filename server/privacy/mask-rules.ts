import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { printedCode, storable } from "@/core/basics/text";
import type { Database } from "@/server/platform/database/database";
import type { Identity } from "@/server/platform/database/generated/client";
import { newId } from "@/server/platform/tokens";
import type { Study } from "@/server/studies/study";
import { type Known, Masker } from "./masks";

export function knownOf(identities: Identity[]): Known {
  return {
    ids: identities.flatMap(({ outsideId, submissionId, seatCode }) =>
      [outsideId, submissionId, seatCode, seatCode && printedCode(seatCode)].filter(
        (id) => id !== null,
      ),
    ),
    names: identities.flatMap(({ name }) => name ?? []),
  };
}

/** What exports mask, and a researcher's changes to that. `id` is a study's or a room's. */
export class MaskRules {
  constructor(private readonly database: Database) {}

  async masker({ id, study }: { id: string; study?: Study }): Promise<Masker> {
    const { db } = this.database;
    const rules = await db.maskRule.findMany({
      where: study ? { studyId: study.id } : { roomId: id },
    });
    const texts = (keep: boolean): string[] =>
      rules.filter((rule) => rule.keep === keep).map(({ text }) => text);
    const known = knownOf(
      study ? await db.identity.findMany({ where: { studyId: study.id } }) : [],
    );
    const codes = Object.values(study?.design.recruit.codes ?? {});
    return new Masker({
      ...known,
      ids: [...known.ids, ...codes],
      added: texts(false),
      kept: texts(true),
      forgotten:
        study &&
        (await db.forgotten.findMany({ where: { studyId: study.id, kind: { not: "seat" } } })),
    });
  }

  /** Masks this text wherever it appears, or stops masking it. */
  async setMask(
    owner: { studyId: string } | { roomId: string },
    given: string,
    masked: boolean,
  ): Promise<Outcome> {
    const { db } = this.database;
    const text = storable(given).trim();
    if (text.length < 2 || text.length > 500) return fail("Enter from 2 to 500 characters.");
    const same = (await db.maskRule.findMany({ where: owner })).filter(
      (rule) => rule.text.toLowerCase() === text.toLowerCase(),
    );
    // Undoing a rule is enough: the text is then treated as it was before.
    if (same.length === 0)
      await db.maskRule.createMany({ data: { id: newId(), ...owner, text, keep: !masked } });
    else
      await db.maskRule.deleteMany({
        where: { id: { in: same.map((rule) => rule.id) }, keep: masked },
      });
    return succeed();
  }
}
