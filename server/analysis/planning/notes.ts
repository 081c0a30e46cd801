import { analysisPlanOf } from "@/core/study/analysis/analysis-plan";
import type { Design } from "@/core/study/design";
import type { Treatment } from "@/server/facilitation/treatment";
import { differencesIn } from "./differences";
import { describePower, sampleSizeFor, wantedPower } from "./power";

/** What preflight says of the comparison that a study would make. The warnings are among the notes. */
export function planNotes(
  design: Design,
  treatments: Map<string, Treatment>,
): { notes: string[]; warnings: string[] } {
  const plan = analysisPlanOf(design);
  const size = sampleSizeFor(design, plan);
  const differences = differencesIn(design, treatments).map(({ what }) => what);
  const undeclared =
    " No analysis plan is declared, so this is the default, and Results will say so.";
  const [outcome, power, contrast] = [
    plan.primary && `Primary outcome: ${plan.primary.title}.${plan.declared ? "" : undeclared}`,
    size && describePower(size),
    design.conditions.length > 1 &&
      (differences.length > 0
        ? `The conditions differ in these ways, which the Plan tab sets out: ${differences.join("; ")}.`
        : "The conditions differ in nothing that a participant could notice."),
  ];
  const isWeak = size && size.planned.power < wantedPower;
  const said = (lines: unknown[]): string[] => lines.filter((each) => typeof each === "string");
  return {
    notes: said([outcome, power, contrast]),
    warnings: said([!plan.declared && outcome, isWeak && power, contrast]),
  };
}
