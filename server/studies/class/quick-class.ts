import { z } from "zod";
import { limits } from "@/core/basics/limits";
import { type Outcome, succeed } from "@/core/basics/outcome";
import { firstChars } from "@/core/basics/text";
import { wording } from "@/core/study/fields";
import { groupSizeSchema } from "@/core/study/group-size";
import { orStop } from "@/server/platform/fault";
import { presetText } from "@/server/studies/design/presets";
import type { Studies } from "@/server/studies/design/studies";
import { designSchema, parseDesign, readDesignFile } from "@/server/studies/read-design";
import type { Study } from "@/server/studies/study";

/** A class's name, such as 9B. If it is empty, the class goes by its first question. */
export const className = wording(100).default("");

export const titleFrom = (question = ""): string => firstChars(question, 100).trim();

/** All that a host is asked. The rest of the design is the preset `class`. */
export const classForm = z.object({
  name: className,
  questions: z
    .array(
      z.object({
        question: wording(limits.questionChars, 1),
        material: wording(limits.promptChars).default(""),
      }),
    )
    .min(1, "Type at least one question")
    .max(limits.studyRounds),
  groupSize: groupSizeSchema,
  minutes: z.number().min(0.1).max(limits.roomMinutes).default(10),
  regroup: z.boolean().default(false),
  ownNames: z.boolean().default(false),
  shareOptions: z.boolean().default(false),
  consent: wording(limits.promptChars).default(""),
  language: designSchema.shape.language,
  /** Use the rule engine even if a model is connected. */
  withoutModel: z.boolean().default(false),
});

/** Makes a class and opens its link. The value is the study's id. */
export async function openClass(
  studies: Studies,
  ownerId: string,
  {
    name,
    questions,
    minutes,
    regroup,
    ownNames,
    withoutModel,
    ...chosen
  }: z.infer<typeof classForm>,
): Promise<Outcome<string>> {
  const preset = orStop(readDesignFile(presetText("class") as string));
  const design = parseDesign({
    ...preset,
    ...chosen,
    title: name || titleFrom(questions[0]?.question),
    topics: questions.map((topic) => (topic.material ? topic : topic.question)),
    conditions: preset.conditions.map((condition) => ({
      ...condition,
      minutes,
      ...(withoutModel && { engine: "rules", readsMaterial: false }),
    })),
    assignment: { ...preset.assignment, rounds: questions.length },
    lobby: { ...preset.lobby, regroup, ownNames },
  });
  const id = design.ok ? await studies.create(ownerId, { design: design.value }) : design;
  const launched = id.ok ? await launchOrRemove(studies, id.value) : id;
  const wayOut = "\nTo go ahead without the model, choose the built-in rules under More choices.";
  return !launched.ok && launched.problems?.some(({ params }) => params?.failedModel)
    ? { ...launched, error: launched.error + wayOut }
    : launched;
}

/** Opens a new class with the same design, and none of the people. The value is its study's id. */
export async function runAgain(
  studies: Studies,
  ownerId: string,
  study: Study,
  name: string,
): Promise<Outcome<string>> {
  const id = await studies.clone(
    ownerId,
    study,
    name || titleFrom(study.plan.cells[0]?.[0]?.task.question),
  );
  const launched = id.ok ? await launchOrRemove(studies, id.value) : id;
  const wayOut = "\nTo change the class before it opens, choose More, and then Clone.";
  return launched.ok ? launched : { ...launched, error: launched.error + wayOut };
}

/** The host is still at the form, so a draft that cannot launch would only be left lying about. */
async function launchOrRemove(studies: Studies, id: string): Promise<Outcome<string>> {
  const launched = await studies.launch((await studies.find(id)) as Study);
  if (launched.ok) return succeed(id);
  await studies.remove(id);
  return launched;
}
