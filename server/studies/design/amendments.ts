import { isDeepStrictEqual } from "node:util";
import { fail, type Outcome, problemsIn, succeed } from "@/core/basics/outcome";
import { keysOf } from "@/core/contract/form-paths";
import { labelsOf, refuseInForm } from "@/core/contract/form-problems";
import { type Amendable, amendableIn, withAmended } from "@/core/study/amendable";
import type { Design } from "@/core/study/design";
import { textProblems } from "@/core/study/design-texts";
import { planOf } from "@/core/study/plan";
import { quotesIn } from "@/core/study/quotes";
import type { Library } from "@/server/facilitation/library";
import type { Pictures } from "@/server/files/pictures";
import type { Endpoints } from "@/server/models/endpoints";
import type { Db } from "@/server/platform/database/database";
import type { Amendment } from "@/server/platform/database/generated/client";
import { json } from "@/server/platform/database/json";
import { designForm, parseDesign, planWording } from "@/server/studies/read-design";
import { hashOf, toStored } from "@/server/studies/stored-design";
import { findStudy, type Study, withStudyLock } from "@/server/studies/study";
import { titleAfter } from "./design-copy";
import { asStudyModel } from "./general-model";
import { launchedModelsOf, pinsOf, uncappable, withLatePrices } from "./study-models";

interface Amending {
  field: string;
  /** Null takes the spending cap away. */
  value: string | number | null;
  reason: string;
  /** The value that its author saw, so that nobody overwrites a colleague's amendment unawares. */
  was?: string;
}

const labelled = <Row extends { field: string }>(
  design: Design,
  row: Row,
): Row & { label: string } => ({
  ...row,
  label: labelsOf(designForm, design, keysOf(row.field)) ?? row.field,
});

/** The design with one field changed, if everyone in the study can carry on under it. */
function amended(
  { design, plan }: Study,
  old: Amendable,
  value: Amending["value"],
): Outcome<Design> {
  if (!old.isNumber && !String(value ?? "").trim())
    return fail("A text can be corrected, but not removed.");
  if (value === null && old.path.at(-1) === "places") return fail("Enter the number of places.");
  const next = parseDesign(withAmended(design, old.path, value ?? undefined));
  const problems = next.ok ? textProblems(next.value) : problemsIn(next);
  if (!next.ok || problems.length > 0) return refuseInForm(designForm, design, problems);
  const quoted = (text: string): string[] =>
    quotesIn(text)
      .map(({ kind, name }) => `${kind} ${name}`)
      .sort();
  if (!isDeepStrictEqual(quoted(old.value), quoted(String(value))))
    return fail("An amendment cannot change which answers a text quotes.");
  return planOf(next.value, planWording(design)).cells.length === plan.cells.length
    ? next
    : fail("That would make two topics the same, or two that are the same different.");
}

/** The few changes that a launched study allows. Each is kept, and goes into the dataset. */
export class Amendments {
  constructor(
    private readonly parts: { db: Db; library: Library; endpoints: Endpoints; pictures: Pictures },
  ) {}

  async of({ id, design }: Study): Promise<{
    fields: (Amendable & { label: string })[];
    made: (Amendment & { label: string })[];
  }> {
    const made = await this.parts.db.amendment.findMany({
      where: { studyId: id },
      orderBy: { number: "desc" },
    });
    return {
      fields: amendableIn(design).map((row) => labelled(design, row)),
      made: made.map((row) => labelled(design, row)),
    };
  }

  /** The value is the amendment's number. */
  async amend(study: Study, { field, value, reason, was }: Amending): Promise<Outcome<number>> {
    const { db, pictures } = this.parts;
    if (study.status === "draft" || study.simulated)
      return fail("Only a launched study is amended. A draft is changed under Design.", "conflict");
    const old = amendableIn(study.design).find((each) => each.field === field);
    if (!old)
      return fail(`"${field}" cannot be changed after launch. Clone the study to change it.`);
    const changed = fail(
      "Someone has amended the study in the meantime. Look it over and try again.",
      "conflict",
    );
    if (was !== undefined && was !== old.value) return changed;
    const next = amended(study, old, value);
    if (!next.ok) return next;
    const design = next.value;
    const after = amendableIn(design).find((each) => each.field === field)?.value ?? "";
    if (after === old.value) return fail("That is what it is already.");
    // A new cap must be one that the meter can hold the study to.
    const getsCap =
      study.design.recruit.spendingCap === undefined && design.recruit.spendingCap !== undefined;
    const capped = getsCap ? (await launchedModelsOf(this.parts, study)).map(withLatePrices) : [];
    const pins = getsCap ? json({ ...study.pins, ...pinsOf(capped) }) : undefined;
    const general = getsCap && study.generalModel;
    const late = general && withLatePrices(await asStudyModel(this.parts.endpoints, general));
    const generalModel = late ? json({ ...late.ref, pin: late.pin }) : undefined;
    const problem = (await pictures.problemWith(JSON.stringify(design))) ?? uncappable(capped);
    if (problem) return fail(problem);

    return withStudyLock(db, study.id, async (tx) => {
      if ((await findStudy(tx, { id: study.id }))?.designHash !== study.designHash) return changed;
      const stored = toStored(design, study.storedDesign);
      const designHash = hashOf(stored, study.treatments);
      const number = (await tx.amendment.count({ where: { studyId: study.id } })) + 1;
      await tx.study.updateMany({
        where: { id: study.id },
        data: {
          design: json(stored),
          title: titleAfter(study, design),
          designHash,
          pins,
          generalModel,
        },
      });
      await tx.amendment.createMany({
        data: {
          studyId: study.id,
          number,
          at: new Date(),
          field,
          reason,
          before: old.value,
          after,
          hashBefore: study.designHash as string,
          hashAfter: designHash,
        },
      });
      return succeed(number);
    });
  }
}
