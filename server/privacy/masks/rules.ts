import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { printedCode, storable } from "@/core/basics/text";
import { questionsIn } from "@/core/study/analysis/scales";
import { tasksIn } from "@/core/study/cells";
import type { Design } from "@/core/study/design";
import type { Task } from "@/core/study/task";
import type { Db } from "@/server/platform/database/database";
import type { Identity } from "@/server/platform/database/generated/client";
import { newId } from "@/server/platform/tokens";
import { seatNamesIn } from "@/server/rooms/own-names";
import type { Study } from "@/server/studies/study";
import type { Known } from "./masker";
import { nameCharacter } from "./name-parts";
import { simple } from "./simplify";

export function knownOf(identities: Identity[]): { ids: string[]; names: string[] } {
  return {
    ids: identities.flatMap(({ outsideId, submissionId, seatCode }) =>
      [outsideId, submissionId, seatCode, seatCode && printedCode(seatCode)].filter(
        (id) => id !== null,
      ),
    ),
    names: identities.flatMap(({ name }) => name ?? []),
  };
}

function choicesIn(design: Design): string[] {
  const all = [
    ...design.conditions.flatMap((condition) => [
      condition.name,
      ...tasksIn(design, condition).flatMap(({ options }) => options),
    ]),
    ...questionsIn(design).flatMap(({ question: { choices, rows, key, correct = [] } }) =>
      [choices, rows, key, correct].flat(),
    ),
  ];
  return [...new Set(all.filter(Boolean))];
}

/** What exports mask, and a researcher's changes to that. */
export class MaskRules {
  constructor(private readonly db: Db) {}

  /** `id` is a study's or a room's. */
  async known({ id, study }: { id: string; study?: Study }): Promise<Known> {
    const { db } = this;
    const rules = await db.maskRule.findMany({
      where: study ? { studyId: study.id } : { roomId: id },
    });
    const texts = (keep: boolean): string[] =>
      rules.filter((rule) => rule.keep === keep).map(({ text }) => text);
    const chosen = { added: texts(false), kept: texts(true) };
    if (!study) {
      const room = await db.room.findUnique({ where: { id }, select: { task: true } });
      const names = Object.values(await seatNamesIn(db, id));
      return { ...chosen, names, choices: (room?.task as Task | null)?.options };
    }
    const where = { studyId: study.id };
    const { ids, names } = knownOf(await db.identity.findMany({ where }));
    const verdicts = await db.nameVerdict.findMany({ where });
    return {
      ...chosen,
      names,
      roster: !study.design.lobby.ownNames,
      verdicts: new Map(verdicts.map(({ hash, isName }) => [hash, isName])),
      choices: choicesIn(study.design),
      ids: [...ids, ...Object.values(study.design.recruit.codes)],
      forgotten: await db.forgotten.findMany({ where: { ...where, kind: { not: "seat" } } }),
    };
  }

  /** Says whether a doubtful word is a name, wherever it stands between the same two words. */
  async settle(studyId: string, hash: string, isName: boolean): Promise<void> {
    await this.db.nameVerdict.upsert({
      where: { studyId_hash: { studyId, hash } },
      create: { studyId, hash, isName },
      update: { isName },
    });
  }

  /** Masks this text wherever it appears, or stops masking it. */
  async setMask(
    owner: { studyId: string } | { roomId: string },
    given: string,
    masked: boolean,
  ): Promise<Outcome> {
    const { db } = this;
    const text = storable(given).trim();
    if ((simple(text).length < 2 && !nameCharacter.test(text)) || text.length > 500)
      return fail("Enter from 2 to 500 characters.");
    const same = (await db.maskRule.findMany({ where: owner })).filter(
      (rule) => simple(rule.text) === simple(text),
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
