import { analysisPlanOf } from "@/core/study/analysis/analysis-plan";
import type { Design } from "@/core/study/design";
import type { Treatment } from "@/server/facilitation/treatment";
import { differencesIn } from "./differences";
import { describePower, sampleSizeFor } from "./power";

/** What preflight says of the comparison that a study would make. */
export function planNotes(design: Design, treatments: Map<string, Treatment>): string[] {
  const plan = analysisPlanOf(design);
  const size = sampleSizeFor(design, plan);
  const differences = differencesIn(design, treatments).map(({ what }) => what);
  const undeclared =
    " No analysis plan is declared, so this is the default, and Results will say so.";
  return [
    plan.primary && `Primary outcome: ${plan.primary.title}.${plan.declared ? "" : undeclared}`,
    size && describePower(size),
    design.conditions.length > 1 &&
      (differences.length > 0
        ? `The conditions differ in these ways, which the Plan tab sets out: ${differences.join("; ")}.`
        : "The conditions differ in nothing that a participant could notice."),
  ].filter((each) => typeof each === "string");
}
