import {
  type Failure,
  type Outcome,
  type Problem,
  problemAt,
  problemText,
  refuse,
  succeed,
} from "@/core/basics/outcome";
import type { Path } from "@/core/basics/paths";
import { conditionPath } from "@/core/study/check-flow";
import type { Condition, Design } from "@/core/study/design";
import { pacingOf } from "@/core/study/lifecycle/pacing";
import type { GroupStep } from "@/core/study/pages";
import type { Library } from "@/server/facilitation/library";
import { engineOf, presetOf, type Treatment } from "@/server/facilitation/treatment";
import type { ModelRef } from "@/server/models/endpoints";
import { isProgram } from "@/server/models/endpoints";
import { fingerprint } from "@/server/platform/tokens";
import { hashOf, type StoredDesign } from "@/server/studies/stored-design";

/** The group steps in this condition that ask a model to write. */
export function promptedSteps(
  { beforeEachRound, afterEachRound }: Design,
  { name }: Condition,
): GroupStep[] {
  return [...beforeEachRound, ...afterEachRound].flatMap(({ groupStep, onlyIn }) =>
    groupStep?.prompt && (onlyIn.length === 0 || onlyIn.includes(name)) ? groupStep : [],
  );
}

export async function treatmentOf(
  library: Library,
  design: Design,
  condition: Condition,
): Promise<Outcome<Treatment>> {
  const { facilitator, settings, engine, temperature } = condition;
  const found = await library.resolve(facilitator, settings, engine === "model" && condition);
  if (!found.ok) return found;
  const model = engine === "rules" ? undefined : found.value.model;
  const own = isProgram(model) ? undefined : model;
  const writes = engine === "model" && promptedSteps(design, condition).length > 0;
  const chosen = writes && !own ? await library.modelFor(condition) : succeed(own);
  if (!chosen.ok) return chosen;
  return succeed({
    ...found.value,
    model,
    ...(writes && chosen.value && { writer: chosen.value }),
    temperature: chosen.value ? temperature : undefined,
  });
}

/** Why a condition has no treatment, at the field that can mend it. Only settings are refused field by field. */
function placed({ code, error, problems }: Failure, condition: Condition, at: Path): Problem[] {
  const { settings, model, connection } = condition;
  const named = model && !connection ? "model" : "connection";
  if (!problems) return [problemAt([...at, code === "needs-model" ? named : "facilitator"], error)];
  return problems.map((each) =>
    settings
      ? { ...each, path: [...at, "settings", ...each.path] }
      : problemAt([...at, "facilitator"], problemText(each)),
  );
}

/** Each condition's facilitator, by the condition's name. */
export async function treatmentsOf(
  library: Library,
  design: Design,
): Promise<Outcome<Map<string, Treatment>>> {
  const found = new Map<string, Treatment>();
  const problems: Problem[] = [];
  for (const [index, condition] of design.conditions.entries()) {
    const treatment = await treatmentOf(library, design, condition);
    if (treatment.ok) found.set(condition.name, treatment.value);
    else problems.push(...placed(treatment, condition, ["conditions", index]));
  }
  return problems.length > 0 ? refuse(problems) : succeed(found);
}

/** What launch froze, by the condition's name. */
export async function frozenTreatments(
  library: Library,
  { design, treatments }: { design: Design; treatments: Record<string, string> },
): Promise<Map<string, Treatment>> {
  const frozen = new Map<string, Treatment>();
  for (const { name } of design.conditions)
    frozen.set(name, await library.frozen(treatments[name] as string));
  return frozen;
}

/** Why a condition cannot be launched until a model is connected, if it cannot. */
export function lackOfModel(
  design: Design,
  condition: Condition,
  treatment: Treatment,
): Problem | undefined {
  const engine = condition.skipDiscussion ? "script" : engineOf(treatment);
  const at = conditionPath(design, condition);
  if (engine === "silent")
    return problemAt(
      [...at, "facilitator"],
      `${presetOf(treatment).title} runs only with a model.`,
    );
  // A class tests no treatment, so it runs on whichever engine there is.
  const anyEngine =
    !pacingOf(design).isExperiment || treatment.preset === "human" || condition.engine === "rules";
  return engine === "rules" && !anyEngine
    ? problemAt(
        [...at, "engine"],
        'It needs a model. Connect one, or choose "The rule engine" (in a file, engine: rules).',
      )
    : undefined;
}

/** What launch records: each condition's treatment by its hash, and one hash of those and the design. */
export function designHashOf(
  design: StoredDesign,
  byCondition: Map<string, Treatment>,
): { treatments: Record<string, string>; designHash: string } {
  const treatments = Object.fromEntries(
    [...byCondition].map(([name, treatment]) => [name, fingerprint(treatment)]),
  );
  return { treatments, designHash: hashOf(design, treatments) };
}

export const withoutModel = (condition: Condition): Condition => ({
  ...condition,
  engine: "rules",
});

/** A draft can be imported, saved and cloned while its models are missing. */
export function draftTreatments(
  library: Library,
  design: Design,
): Promise<Outcome<Map<string, Treatment>>> {
  return treatmentsOf(library, { ...design, conditions: design.conditions.map(withoutModel) });
}

/** The name under which a design asks for this treatment's model. A program is named in its settings. */
export function modelNameOf(treatment: Treatment | undefined): string | undefined {
  return treatment && connectedModels(treatment)[0]?.name;
}

export function connectedModels({ model, writer }: Treatment): ModelRef[] {
  return [model, writer].flatMap((each) => (each && !isProgram(each) ? each : []));
}
