import { z } from "zod";
import { limits } from "@/core/basics/limits";
import { type Outcome, succeed } from "@/core/basics/outcome";
import { firstChars } from "@/core/basics/text";
import { wording } from "@/core/study/fields";
import { groupSizeSchema } from "@/core/study/group-size";
import { orStop } from "@/server/platform/fault";
import { designSchema, parseDesign, readDesignFile } from "@/server/studies/design";
import { presetText } from "@/server/studies/presets";
import type { Studies } from "@/server/studies/studies";

/** All that a host is asked. The rest of the design is the preset `class`. */
export const classForm = z.object({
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
  { questions, minutes, regroup, ownNames, withoutModel, ...chosen }: z.infer<typeof classForm>,
): Promise<Outcome<string>> {
  const preset = orStop(readDesignFile(presetText("class") as string));
  const design = parseDesign({
    ...preset,
    ...chosen,
    title: firstChars(questions[0]?.question ?? "", 100),
    topics: questions.map((topic) => (topic.material ? topic : topic.question)),
    conditions: preset.conditions.map((condition) => ({
      ...condition,
      minutes,
      ...(withoutModel && { engine: "rules", readsMaterial: undefined }),
    })),
    assignment: { ...preset.assignment, rounds: questions.length },
    lobby: { ...preset.lobby, regroup, ownNames },
  });
  const id = design.ok ? await studies.create(ownerId, { design: design.value }) : design;
  const study = id.ok && (await studies.find(id.value));
  if (!study) return id;
  const launched = await studies.launch(study);
  if (launched.ok) return succeed(study.id);
  // The form still holds what was typed, so a draft would only be left lying about.
  await studies.remove(study.id);
  const wayOut = "\nTo go ahead without the model, choose the built-in rules under More choices.";
  return launched.problems?.some(({ params }) => params?.failedModel)
    ? { ...launched, error: launched.error + wayOut }
    : launched;
}
