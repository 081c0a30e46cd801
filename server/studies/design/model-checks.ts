import { type Outcome, type Problem, problemAt, problemsIn } from "@/core/basics/outcome";
import { conditionPath } from "@/core/study/check-flow";
import type { Condition } from "@/core/study/design";
import { engineOf, type Treatment } from "@/server/facilitation/treatment";
import { type Endpoints, isProgram, type ModelRef } from "@/server/models/endpoints";
import type { Clock } from "@/server/platform/clock";
import type { Study } from "@/server/studies/study";
import { lackOfModel } from "./treatments";

// The part of preflight that is about each condition's model.

interface Parts {
  endpoints: Endpoints;
  clock: Clock;
}

/** A condition's speaker, and its writer if that is another. */
function calledBy({ skipDiscussion }: Condition, { model, writer }: Treatment): ModelRef[] {
  const speaker = skipDiscussion ? undefined : model;
  return (isProgram(speaker) ? [speaker, writer] : [speaker ?? writer]).flatMap((ref) => ref ?? []);
}

/** Makes a test call to each model at each of its temperatures. A problem with a temperature is at that field. */
export async function failedTests(
  { endpoints, clock }: Parts,
  { id, design, pins }: Pick<Study, "design" | "pins"> & { id?: string },
  treatments: Map<string, Treatment>,
  conditions = design.conditions,
): Promise<Problem[]> {
  const tests = new Map<string, Outcome<string>>();
  const problems: Problem[] = [];
  for (const condition of conditions) {
    const treatment = treatments.get(condition.name) as Treatment;
    const { temperature } = treatment;
    for (const model of calledBy(condition, treatment)) {
      const asked = `${model.endpoint} ${model.name} ${temperature}`;
      const ref = { ...model, pin: pins?.[model.endpoint] };
      const test =
        tests.get(asked) ?? (await endpoints.test(ref, clock, { temperature, studyId: id }));
      tests.set(asked, test);
      if (test.ok) continue;
      const [field = isProgram(model) ? "facilitator" : "connection"] =
        problemsIn(test)[0]?.path ?? [];
      problems.push({
        path: [...conditionPath(design, condition), field],
        message: `It uses ${model.name}, which failed a test call. ${test.error}`,
        params: { failedModel: model.name },
      });
    }
  }
  return problems;
}

function idleSettings(condition: Condition, treatment: Treatment): string[] {
  const engine = condition.skipDiscussion ? "script" : engineOf(treatment);
  if (treatment.writer || !(engine === "script" || isProgram(treatment.model))) return [];
  const chosen = condition.connection || condition.model;
  return [
    ...(condition.temperature === undefined ? [] : ["its temperature"]),
    ...(chosen ? [`choosing ${chosen}`] : []),
  ].map((setting) => `calls no model, so ${setting} has no effect.`);
}

export async function checkModels(
  parts: Parts,
  study: Study,
  treatments: Map<string, Treatment>,
): Promise<{ problems: Problem[]; notes: string[] }> {
  const { design } = study;
  const known = await parts.endpoints.list();
  const problems = await failedTests(parts, study, treatments);
  const notes: string[] = [];
  const setPrices = "Before the launch, an admin can set them under Models, as 0 if it is free.";
  for (const condition of design.conditions) {
    const treatment = treatments.get(condition.name) as Treatment;
    const note = (text: string): number => notes.push(`Condition "${condition.name}" ${text}`);
    if (treatment.preset === "human") note("needs a researcher at the monitor for every group.");
    const unconnected = lackOfModel(design, condition, treatment);
    if (unconnected) problems.push(unconnected);
    else if (!condition.skipDiscussion && engineOf(treatment) === "rules")
      note("runs on the rule engine, with no model.");
    for (const text of idleSettings(condition, treatment)) note(text);
    for (const model of calledBy(condition, treatment)) {
      const connection = known.find(({ id }) => id === model.endpoint);
      // With one connection there is nothing to mistake it for.
      if (connection && known.length > 1) note(`runs on "${connection.name}", with ${model.name}.`);
      if (isProgram(model))
        note(
          `sends its discussions to the program "${model.name}", whose own costs are not counted.`,
        );
      else if (connection?.priced) continue;
      else if (design.recruit.spendingCap === undefined)
        note(`uses a model with no prices set, so its cost is not counted. ${setPrices}`);
      else
        problems.push(
          problemAt(
            [...conditionPath(design, condition), "connection"],
            `It uses a model with no prices set, so the spending cap cannot be enforced. ${setPrices}`,
          ),
        );
    }
  }
  return { problems, notes };
}
