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

/** Where only a rule inside a question, a page or a task is broken, the design has its shape and can be checked further. */
function readAsFarAsPossible(input: unknown): { parsed: Outcome<Design>; design?: Design } {
  const read: { design?: Design } = {};
  const watched = designSchema.check(({ value, issues }) => {
    if (issues.every(({ code, path = [] }) => code === "custom" && path.length > 1))
      read.design = value;
  });
  return { parsed: parse(watched, input), ...read };
}

/** Saving and the editor's preview share this check, so they list the same problems. */
export async function checkDraft(library: Library, input: Outcome<unknown>): Promise<CheckedDraft> {
  if (!input.ok) return { verdict: input };
  const { parsed, design } = readAsFarAsPossible(input.value);
  if (!design) return { verdict: parsed };
  const between = problemsBetween(design);
  const treatments = await draftTreatments(library, design);
  const problems = [
    ...(parsed.ok ? [] : problemsIn(parsed)),
    ...between,
    ...(treatments.ok ? [] : problemsIn(treatments)),
    ...impossibleIn(design, treatments.ok ? treatments.value : undefined),
  ];
  return {
    verdict: problems.length > 0 ? refuse(problems) : parsed,
    plannable: between.length > 0 || !parsed.ok ? undefined : design,
  };
}
