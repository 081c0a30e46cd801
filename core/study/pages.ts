import { z } from "zod";
import { limits } from "@/core/basics/limits";
import {
  answerKey,
  bonusAmount,
  identifier,
  lines,
  markdown,
  problemsOf,
  toggle,
  wording,
} from "./fields";
import { keyProblem } from "./scoring";
import { goTogether, type Question, questionTypes } from "./survey";

const withChoices = ["likert", "matrix", "single", "multiple", "ranking"];
const forTypes = (...type: string[]): object => ({ when: { type } });
const someOf = (title: string, more: object) => lines(title, 300, { ...more, sparse: true });

const question = z
  .strictObject({
    title: wording(1_000, 1).meta({ title: "Question", widget: "wide" }),
    name: identifier.meta({ title: "Name in the dataset" }),
    type: z.enum([...questionTypes, "task"]).meta({
      title: "Kind",
      description:
        "The task's own question takes its choices and its answer key from the round's task.",
      labels: {
        likert: "Likert scale",
        single: "Single choice",
        multiple: "Multiple choice",
        task: "The task's own question",
      },
    }),
    choices: lines("Choices", 300, {
      description: "For a scale, from lowest to highest.",
      ...forTypes(...withChoices),
    }),
    rows: lines("Rows", 300, forTypes("matrix")),
    exclusive: someOf("Choices that rule out the others", {
      description: 'Such as "None of these".',
      ...forTypes("multiple"),
    }),
    shuffleChoices: toggle({
      title: "Shuffle the choices for each person",
      ...forTypes("single", "multiple", "task"),
    }),
    keepLast: someOf("Choices that stay last", {
      description: 'Such as "Other".',
      when: { type: ["single", "multiple"], shuffleChoices: [true] },
    }),
    shuffleRows: toggle({
      title: "Shuffle the rows for each person",
      ...forTypes("matrix"),
    }),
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
    equals: wording(300).optional().meta({ title: "has the answer", belongsTo: "showIf" }),
    correct: wording(300)
      .optional()
      .meta({
        title: "Comprehension check: the answer needed to go on",
        description:
          "The study ends for someone who never gives it. To score an answer, use the answer key.",
        ...forTypes("single", "number"),
      }),
    screenOut: lines("Answers that screen a person out", 300, forTypes("single", "multiple")),
    key: answerKey.default([]).meta({
      sparse: true,
      title: "Answer key",
      description:
        "It scores the answer, and turns nobody away. Give every accepted answer, the right set, or the right order.",
      ...forTypes("likert", "single", "multiple", "ranking", "number", "text"),
    }),
    bonus: bonusAmount.optional().meta({
      title: "Bonus for a full score",
      description: "A lower score earns its share.",
      ...forTypes("single", "multiple", "ranking", "number", "text", "task"),
    }),
    attention: toggle({
      title: "It is an attention check",
      description:
        "It is then no outcome, and turns nobody away. The analysis plan can exclude those who miss its key.",
      ...forTypes("likert", "single", "multiple", "number", "text"),
    }),
    scale: identifier.optional().meta({
      title: "Part of the scale named",
      description: "Items with the same name here are averaged into one score.",
      ...forTypes("likert", "matrix"),
    }),
    reversed: toggle({
      title: "Reversed in that scale",
      ...forTypes("likert"),
    }),
    reversedRows: someOf("Rows that are reversed in that scale", forTypes("matrix")),
    pairedWith: identifier.optional().meta({
      title: "Asks again the question named",
      description: "Results and the dataset then give each person's change.",
      ...forTypes("likert", "single", "multiple", "ranking", "number", "text", "task"),
    }),
  })
  .superRefine((given, context) => {
    const problem = problemsOf(context);
    const { type, choices, rows, correct, key, bonus } = given;
    const isScaleCheck = type === "likert" && given.attention;
    if (isScaleCheck && given.scale)
      problem("scale", "An attention check cannot be part of a scale");
    if (key.length > 0)
      problem(
        "key",
        correct
          ? "A comprehension check cannot also be scored"
          : keyProblem(isScaleCheck ? "single" : type, choices, key),
      );
    else if (bonus && type !== "task") problem("bonus", "A bonus needs an answer key");
    if (given.attention && key.length === 0)
      problem("attention", "An attention check needs an answer key");
    const { scale, reversed, reversedRows } = given;
    if (scale && type !== "likert" && type !== "matrix")
      problem("scale", "Only a Likert scale or a matrix can be part of a scale");
    if (!scale && (reversed || reversedRows.length > 0))
      problem("scale", "Name the scale in which it is reversed");
    if (reversedRows.some((each) => !rows.includes(each)))
      problem("reversedRows", "Must be among the rows");
    if (withChoices.includes(type) && choices.length < 2) problem("choices", "Give at least two");
    if (type === "matrix" && rows.length === 0) problem("rows", "Give at least one");
    for (const field of ["choices", "rows"] as const) {
      if (new Set(given[field]).size < given[field].length)
        problem(field, "Each must be different");
    }
    for (const field of ["unscored", "screenOut", "exclusive", "keepLast"] as const) {
      if (given[field].some((each) => !choices.includes(each)))
        problem(field, "Must be among the choices");
    }
    if (type === "multiple" && !goTogether(given, key))
      problem("key", "Nobody can give this answer, since one of its choices rules out the others");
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

const groupStep = z
  .strictObject({
    name: identifier.meta({ title: "Name in the dataset" }),
    prompt: wording(limits.promptChars).default("").meta({
      title: "Prompt",
      widget: "textarea",
      description:
        "For the condition's model. It gets the answers that this quotes, such as {{group.opinion}}. If empty, the step only waits.",
    }),
    count: z.int().min(1).max(8).default(1).meta({
      title: "Texts to write",
      description: "One is shown on the page. Several are offered for ranking.",
    }),
  })
  .refine(({ prompt, count }) => prompt || count === 1, {
    path: ["prompt"],
    message: "Say what the model is to write",
  })
  .meta({
    title: "Group step",
    description: "The page opens once the whole group has reached it.",
  });

export const page = z
  .strictObject({
    title: wording(200, 1).meta({ title: "Title", widget: "wide" }),
    text: markdown("Text", 0, "Instructions, in Markdown.").default(""),
    groupStep: groupStep.optional(),
    questions: z.array(question).max(100).default([]).meta({ title: "Questions" }),
    shuffleQuestions: toggle({
      title: "Shuffle the questions for each person",
      description: "One that depends on an answer stays below the question that it depends on.",
    }),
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
export type GroupStep = z.infer<typeof groupStep>;
export type DesignQuestion = z.infer<typeof question>;

/** A question as one group is asked it: the task's own question has taken its kind, choices and key. */
export type AskedQuestion = Omit<DesignQuestion, "type"> &
  Pick<Question, "type"> & { ofTask?: true };
export type AskedPage = Omit<Page, "questions"> & { questions: AskedQuestion[] };
