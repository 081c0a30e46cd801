import { z } from "zod";
import { limits } from "@/core/basics/limits";
import { storable } from "@/core/basics/text";
import { questionTypes } from "./survey";

/** YAML reads a bare 1 or true as a number or a boolean, although the writer meant those words. */
export function wording(max: number, min = 0): z.ZodType<string> {
  const asText = (value: unknown): unknown =>
    typeof value === "number" || typeof value === "boolean" ? String(value) : value;
  return z.preprocess(asText, z.string().overwrite(storable).trim().min(min, "Required").max(max));
}

export function lines(
  title: string,
  max: number,
  more: object = {},
): z.ZodDefault<z.ZodArray<z.ZodType<string>>> {
  return z
    .array(wording(max))
    .max(100)
    .overwrite((all) => all.filter(Boolean))
    .default([])
    .meta({ title, ...more });
}

const identifier = z
  .string()
  .regex(/^[a-z][a-z0-9_]{0,39}$/, "Use lower-case letters, digits and _, starting with a letter");

const withChoices = ["likert", "matrix", "single", "multiple", "ranking"];
const forTypes = (...type: string[]): object => ({ when: { type } });

const question = z
  .strictObject({
    title: wording(1_000, 1).meta({ title: "Question", widget: "wide" }),
    name: identifier.meta({ title: "Name in the dataset" }),
    type: z.enum(questionTypes).meta({
      title: "Kind",
      labels: { likert: "Likert scale", single: "Single choice", multiple: "Multiple choice" },
    }),
    choices: lines("Choices", 300, {
      description: "For a scale, from lowest to highest.",
      ...forTypes(...withChoices),
    }),
    rows: lines("Rows", 300, forTypes("matrix")),
    unscored: lines("Choices that are off the scale", 300, {
      description: 'Such as "Not applicable".',
      ...forTypes("likert", "matrix"),
    }),
    min: z
      .number()
      .optional()
      .meta({ title: "Least", ...forTypes("number") }),
    max: z
      .number()
      .optional()
      .meta({ title: "Most", ...forTypes("number") }),
    required: z.boolean().default(true).meta({ title: "An answer is required" }),
    showIf: identifier.optional().meta({
      title: "Show only if the question named",
      description: "An earlier one on this page.",
    }),
    equals: wording(300).optional().meta({ title: "has the answer" }),
    correct: wording(300)
      .optional()
      .meta({
        title: "Right answer",
        description: "Makes it a comprehension check.",
        ...forTypes("single", "number"),
      }),
    screenOut: lines("Answers that screen a person out", 300, forTypes("single", "multiple")),
  })
  .superRefine((given, context) => {
    const problem = (field: string, message: string): void =>
      context.addIssue({ code: "custom", path: [field], message });
    const { type, choices, rows, correct } = given;
    if (withChoices.includes(type) && choices.length < 2) problem("choices", "Give at least two");
    if (type === "matrix" && rows.length === 0) problem("rows", "Give at least one");
    for (const field of ["choices", "rows"] as const) {
      if (new Set(given[field]).size < given[field].length)
        problem(field, "Each must be different");
    }
    for (const field of ["unscored", "screenOut"] as const) {
      if (given[field].some((each) => !choices.includes(each)))
        problem(field, "Must be among the choices");
    }
    const answerable =
      type === "number"
        ? Number.isFinite(Number(correct))
        : type === "single" && choices.includes(correct ?? "");
    if (correct && !answerable)
      problem("correct", "Must be one of a single choice's choices, or a number");
    if ((given.min ?? -Infinity) > (given.max ?? Infinity))
      problem("max", "Must not be less than the least");
  })
  .meta({ title: "Question" });

export const page = z
  .strictObject({
    title: wording(200, 1).meta({ title: "Title", widget: "wide" }),
    text: wording(limits.promptChars)
      .default("")
      .meta({ title: "Text", widget: "textarea", description: "Instructions, in Markdown." }),
    questions: z.array(question).max(100).default([]).meta({ title: "Questions" }),
    attempts: z.int().min(1).max(10).default(2).meta({
      title: "Tries at a comprehension check",
      description: "The study ends for someone who fails them all.",
    }),
    onlyIn: lines("Only in these conditions", 60, {
      description: "For pages around a discussion. Empty means all.",
    }),
  })
  .superRefine(({ questions }, context) => {
    for (const [index, { showIf, equals }] of questions.entries()) {
      if (!showIf) continue;
      const earlier = questions.slice(0, index).find(({ name }) => name === showIf);
      const problem = (field: string, message: string): void =>
        context.addIssue({ code: "custom", path: ["questions", index, field], message });
      if (!earlier) problem("showIf", `No earlier question on this page is named ${showIf}`);
      else if (!equals || (earlier.choices.length > 0 && !earlier.choices.includes(equals)))
        problem("equals", `Must be an answer to ${showIf}`);
    }
  })
  .meta({ title: "Page" });

export type Page = z.infer<typeof page>;
export type DesignQuestion = z.infer<typeof question>;
