import { stringify } from "yaml";
import type { Condition } from "@/core/study/design";
import type { Library } from "@/server/facilitation/library";
import { designSchema } from "./design";
import { asDesigned } from "./rehearsal-design";
import type { Study } from "./study";
import { modelNameOf, treatmentOf, withoutModel } from "./treatments";

/** Stands for a name that is no longer known, so that an import asks for a model. */
const removedModel = "a removed model";

async function modelOf(
  library: Library,
  study: Study,
  condition: Condition,
): Promise<string | undefined> {
  if (condition.model) return condition.model;
  const hash = study.treatments[condition.name];
  if (hash) return modelNameOf(await library.frozen(hash));
  const treatment = await treatmentOf(library, study.design, condition);
  if (treatment.ok) return modelNameOf(treatment.value);
  return treatment.code === "needs-model" ? removedModel : undefined;
}

/** A saved facilitator is written out in full and each model is named, so that the file runs the same on any server. */
export async function designFile(
  library: Library,
  study: Study,
  format: "yaml" | "json",
): Promise<string> {
  const design = asDesigned(study.design);
  const conditions = [];
  for (const condition of design.conditions) {
    const treatment = await treatmentOf(library, design, withoutModel(condition));
    const saved =
      treatment.ok && treatment.value.preset !== condition.facilitator && treatment.value;
    conditions.push({
      ...condition,
      ...(saved && { facilitator: saved.preset, settings: saved.settings }),
      model: await modelOf(library, study, condition),
    });
  }
  // Parsing puts the fields back in their written order, which the database does not keep.
  const portable = designSchema.parse({ ...design, conditions });
  return format === "json"
    ? JSON.stringify(portable, null, 2)
    : stringify(portable, { aliasDuplicateObjects: false });
}
