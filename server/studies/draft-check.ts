import { type Outcome, problemsIn, refuse } from "@/core/basics/outcome";
import { parse } from "@/core/basics/parse";
import type { Design } from "@/core/study/design";
import type { Library } from "@/server/facilitation/library";
import { designSchema, problemsBetween } from "./design";
import { impossibleIn } from "./impossible";
import { draftTreatments } from "./treatments";

export interface CheckedDraft {
  /** The design, or everything that keeps it from being saved. */
  verdict: Outcome<Design>;
  /** The design, if its steps can be planned. Some that cannot be saved can still be previewed. */
  plannable?: Design;
}

/** Saving and the editor's preview share this check, so they list the same problems. */
export async function checkDraft(library: Library, input: Outcome<unknown>): Promise<CheckedDraft> {
  const parsed = input.ok ? parse(designSchema, input.value) : input;
  if (!parsed.ok) return { verdict: parsed };
  const design = parsed.value;
  const between = problemsBetween(design);
  const treatments = await draftTreatments(library, design);
  const problems = [
    ...between,
    ...(treatments.ok ? [] : problemsIn(treatments)),
    ...impossibleIn(design, treatments.ok ? treatments.value : undefined),
  ];
  return {
    verdict: problems.length > 0 ? refuse(problems) : parsed,
    plannable: between.length > 0 ? undefined : design,
  };
}
