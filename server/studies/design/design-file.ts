import { stringify } from "yaml";
import type { Condition, Design } from "@/core/study/design";
import type { Library } from "@/server/facilitation/library";
import type { Endpoints } from "@/server/models/endpoints";
import { designSchema } from "@/server/studies/read-design";
import { toStored } from "@/server/studies/stored-design";
import type { Study } from "@/server/studies/study";
import { designToCopy } from "./design-copy";
import { connectedModels, treatmentOf, withoutModel } from "./treatments";

interface Parts {
  library: Library;
  endpoints: Endpoints;
}

/** Stands for a name that is no longer known, so that an import asks for a model. */
const removedModel = "a removed model";

/**
 * Another server has connections of its own, so a file names the model. It names the connection as well
 * only if its author did, or if the model's name would lead to another.
 */
async function modelInFile(
  { library, endpoints }: Parts,
  design: Design,
  condition: Condition,
  authorNamed: boolean,
): Promise<Pick<Condition, "connection" | "model">> {
  const treatment = await treatmentOf(library, design, condition);
  const [ref] = treatment.ok ? connectedModels(treatment.value) : [];
  const lost = !treatment.ok && treatment.code === "needs-model" && !condition.connection;
  const model = condition.model || ref?.name || (lost ? removedModel : undefined);
  const having = (await endpoints.list()).filter((each) => each.model === model);
  const own = having.find(({ id }) => id === ref?.endpoint);
  const isUnclear = having.some((each) => each !== own);
  const connection = authorNamed || isUnclear ? (own?.name ?? condition.connection) : undefined;
  return { connection, model };
}

/** A saved facilitator is written out in full and each model is named, so that the file runs the same on any server. */
export async function designFile(
  parts: Parts,
  study: Study,
  format: "yaml" | "json",
): Promise<string> {
  const design = await designToCopy(parts, study);
  const conditions = [];
  for (const [index, condition] of design.conditions.entries()) {
    const treatment = await treatmentOf(parts.library, design, withoutModel(condition));
    const saved =
      treatment.ok && treatment.value.preset !== condition.facilitator && treatment.value;
    const authorNamed = Boolean(study.design.conditions[index]?.connection);
    conditions.push({
      ...condition,
      ...(saved && { facilitator: saved.preset, settings: saved.settings }),
      ...(await modelInFile(parts, design, condition, authorNamed)),
    });
  }
  // Parsing puts the fields back in their written order, which the database does not keep.
  const portable = toStored(designSchema.parse({ ...design, conditions }), study.storedDesign);
  return format === "json"
    ? JSON.stringify(portable, null, 2)
    : stringify(portable, { aliasDuplicateObjects: false });
}
