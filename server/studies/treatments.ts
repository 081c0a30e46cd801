import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { Condition, Design } from "@/core/study/design";
import type { Library } from "@/server/facilitation/library";
import type { Treatment } from "@/server/facilitation/treatment";
import { isAddress } from "@/server/models/endpoints";

export async function treatmentOf(
  library: Library,
  condition: Condition,
): Promise<Outcome<Treatment>> {
  const { facilitator, settings, engine, temperature } = condition;
  const found = await library.resolve(facilitator, settings, engine === "model" && condition.model);
  if (!found.ok) return found;
  const model = engine === "rules" ? undefined : found.value.model;
  const takesOne = model && !isAddress(model);
  return succeed({ ...found.value, model, temperature: takesOne ? temperature : undefined });
}

/** Each condition's facilitator, by the condition's name. */
export async function treatmentsOf(
  library: Library,
  { conditions }: Pick<Design, "conditions">,
): Promise<Outcome<Map<string, Treatment>>> {
  const found = new Map<string, Treatment>();
  for (const [index, condition] of conditions.entries()) {
    const treatment = await treatmentOf(library, condition);
    if (!treatment.ok) {
      const field = treatment.code === "needs-model" ? "model" : "facilitator";
      return fail(`conditions › item ${index + 1} › ${field}: ${treatment.error}`);
    }
    found.set(condition.name, treatment.value);
  }
  return succeed(found);
}

export const withoutModel = (condition: Condition): Condition => ({
  ...condition,
  engine: "rules",
});

/** A draft can be imported, saved and cloned while its models are missing. */
export function draftTreatments(
  library: Library,
  { conditions }: Design,
): Promise<Outcome<Map<string, Treatment>>> {
  return treatmentsOf(library, { conditions: conditions.map(withoutModel) });
}

/** The name under which a design asks for this treatment's model. An address is named in its settings. */
export function modelNameOf(treatment: Treatment | undefined): string | undefined {
  return isAddress(treatment?.model) ? undefined : treatment?.model?.name;
}
