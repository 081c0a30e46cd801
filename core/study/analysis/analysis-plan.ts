import { type Problem, problemAt } from "@/core/basics/outcome";
import { type Analysis, analysisSchema, type Contrast } from "@/core/study/analysis-schema";
import type { Design } from "@/core/study/design";
import { outcomesOf, type StudyOutcome } from "./outcomes";
import { scaleProblems } from "./scales";

/** A design's plan with everything spelt out, whether it declares one or gets the default. */
export interface AnalysisPlan extends Omit<Analysis, "outcome"> {
  declared: boolean;
  /** Absent if the design measures nothing that could be compared. */
  primary?: StudyOutcome;
}

export const canBePrimary = ({ selective, baseline }: StudyOutcome): boolean =>
  !selective && !baseline;

/** The first outcome that every condition has. With no discussion, that is the last question asked. */
export function usualOutcome(design: Design): StudyOutcome | undefined {
  const shared = outcomesOf(design).filter(
    (outcome) => canBePrimary(outcome) && outcome.conditions.length === design.conditions.length,
  );
  return shared.find(({ of }) => of === "discussion") ?? shared.at(-1);
}

/** Each condition against the control. */
function usualContrasts({ conditions }: Design, primary: StudyOutcome | undefined): Contrast[] {
  const compared = conditions.filter(({ name }) => primary?.conditions.includes(name) ?? true);
  const control = compared.find(({ facilitator }) => facilitator === "none") ?? compared[0];
  return compared
    .filter((each) => each !== control)
    .map(({ name }) => ({ condition: name, against: control?.name as string }));
}

export function analysisPlanOf(design: Design): AnalysisPlan {
  const { outcome, contrasts, ...rest } = design.analysis ?? analysisSchema.parse({ outcome: "-" });
  const primary = design.analysis
    ? outcomesOf(design).find(({ name }) => name === outcome)
    : usualOutcome(design);
  return {
    ...rest,
    declared: Boolean(design.analysis),
    primary,
    contrasts: contrasts.length > 0 ? contrasts : usualContrasts(design, primary),
  };
}

export const isSamePair = (a: Contrast, b: Contrast): boolean =>
  [a.condition, a.against].every((name) => name === b.condition || name === b.against);

/** The plan's exclusions, each as the end of a sentence that begins "It excludes". */
export function exclusionsInWords({ exclude }: AnalysisPlan): string[] {
  return [
    exclude.failedCheck && "the answers of people who fail an attention or comprehension check",
    exclude.memberFailed && "groups in which someone fails an attention or comprehension check",
    exclude.lostMember && "groups that lose a member before the end of their last discussion",
    exclude.fewerPostsThan &&
      `groups whose people make fewer than ${exclude.fewerPostsThan} posts in a discussion`,
  ].filter((each) => typeof each === "string");
}

function contrastProblems(design: Design, primary: StudyOutcome, contrasts: Contrast[]): Problem[] {
  return contrasts.flatMap((contrast, index) => {
    const at = ["analysis", "contrasts", index];
    for (const [field, name] of Object.entries(contrast)) {
      if (!design.conditions.some((each) => each.name === name))
        return problemAt([...at, field], `No condition is named "${name}"`);
      if (!primary.conditions.includes(name))
        return problemAt([...at, field], `The primary outcome is not measured in "${name}"`);
    }
    if (contrast.condition === contrast.against)
      return problemAt([...at, "against"], "Choose another condition");
    return contrasts.slice(0, index).some((earlier) => isSamePair(contrast, earlier))
      ? problemAt([...at, "against"], "These two are compared already")
      : [];
  });
}

/** What is wrong with a design's scales and its plan. */
export function analysisProblems(design: Design): Problem[] {
  const problems = scaleProblems(design);
  if (!design.analysis) return problems;
  const { outcome, contrasts } = design.analysis;
  const possible = outcomesOf(design).filter(canBePrimary);
  const primary = possible.find(({ name }) => name === outcome);
  if (primary) return [...problems, ...contrastProblems(design, primary, contrasts)];
  const names = possible.slice(0, 12).map(({ name }) => name);
  const choose = names.length > 0 ? `Choose another, such as ${names.join(", ")}` : "It has none";
  return [
    ...problems,
    problemAt(
      ["analysis", "outcome"],
      `"${outcome}" is not an outcome on which this design can compare every group. ${choose}`,
    ),
  ];
}
