import type { Condition, Design } from "@/core/study/design";
import type { Library } from "@/server/facilitation/library";
import { presetOf, type Treatment } from "@/server/facilitation/treatment";
import type { Endpoints } from "@/server/models/endpoints";
import type { Db } from "@/server/platform/database/database";
import { fingerprint } from "@/server/platform/tokens";
import type { Study } from "@/server/studies/study";
import { asDesigned } from "./rehearsal-design";
import { modelsOf, type StudyModel } from "./study-models";
import { frozenTreatments, treatmentOf, withoutModel } from "./treatments";

/** Stands for a connection that is gone, so that a copy asks for another. */
const removedConnection = "a removed connection";

function withModel(
  condition: Condition,
  treatment: Treatment,
  model: StudyModel | undefined,
  { simulated }: Study,
): Condition {
  if (model) {
    const connection = model.connection?.name ?? removedConnection;
    return { ...condition, connection, model: model.ref.name };
  }
  // A rehearsal runs without a model that it lacks, which says nothing about its design.
  const didWithout = !simulated && !treatment.model && presetOf(treatment).kind.model !== "unused";
  if (!didWithout || condition.engine === "rules") return condition;
  const { connection: _connection, model: _model, temperature, ...rest } = condition;
  return withoutModel({ ...rest, readsMaterial: false });
}

/**
 * A design that runs as this study does. For a launched study it spells out whatever launch took from a
 * default, since the default model, or a release's default settings, may have changed.
 */
export async function designToCopy(
  { library, endpoints }: { library: Library; endpoints: Endpoints },
  study: Study,
): Promise<Design> {
  const design = asDesigned(study.design);
  if (study.status === "draft") return design;
  const treatments = await frozenTreatments(library, study);
  const models = await modelsOf(endpoints, study, treatments);
  const conditions: Condition[] = [];
  for (const condition of design.conditions) {
    const treatment = treatments.get(condition.name) as Treatment;
    const settings = treatment.settings as Condition["settings"];
    const today = await treatmentOf(library, design, withoutModel(condition));
    const drifted = !today.ok || fingerprint(today.value.settings) !== fingerprint(settings);
    const model = models.find((each) => each.condition === condition.name);
    conditions.push(
      withModel(drifted ? { ...condition, settings } : condition, treatment, model, study),
    );
  }
  return { ...design, conditions };
}

/** A copy's title in the console. Its design keeps the original's, which is the one that participants see. */
export async function titleOfCopy(
  db: Db,
  ownerId: string | undefined,
  { title }: Design,
): Promise<string> {
  const where = { ownerId: ownerId ?? null, simulated: false };
  const own = await db.study.findMany({ where, select: { title: true } });
  const taken = new Set(own.map((study) => study.title));
  let copy = `${title} (copy)`;
  for (let number = 2; taken.has(copy); number++) copy = `${title} (copy ${number})`;
  return copy;
}

/** A study's title in the console once it has this design. A copy stays marked until it is given another title. */
export function titleAfter(study: Study, { title }: Design): string {
  return title === study.design.title ? study.title : title;
}
