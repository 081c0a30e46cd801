import { z } from "zod";
import { limits } from "@/core/basics/limits";
import { comparable } from "@/core/basics/text";
import { chosenOptions } from "@/core/room/board";
import { answerForms } from "@/core/room/events";
import type { RoomState } from "@/core/room/state";
import { answerKey, bonusAmount, lines, markdown, problemsOf, wording } from "./fields";
import { keyProblem, type Score, scoreOf } from "./scoring";

/** The kind of survey question that asks for each form of answer. */
export const questionTypeFor = { one: "single", several: "multiple", ranking: "ranking" } as const;

export const taskSchema = z
  .strictObject({
    question: wording(limits.questionChars, 1).meta({ title: "Question", widget: "wide" }),
    material: markdown("Shared material", 0, "In Markdown. Everyone reads it.").default(""),
    briefs: lines("Private briefs", limits.promptChars, {
      description: "In Markdown, one for each seat. Only that member reads it.",
      widget: "texts",
    }),
    options: lines("Fixed options", limits.optionChars, {
      description: "They start on the board and are the ballot's choices. Nobody can add another.",
    }),
    answer: z
      .enum(answerForms)
      .default("one")
      .meta({
        title: "The group decides on",
        labels: {
          one: "One option",
          several: "Any number of options",
          ranking: "A ranking of all options",
        },
      }),
    key: answerKey.default([]).meta({
      title: "Answer key",
      description:
        "Every accepted option, the right set, or the right order. Participants never get it.",
    }),
    bonus: bonusAmount.optional().meta({
      title: "Bonus for a full group score",
      description:
        "For each member, if the group makes its decision on the board. A lower score earns its share.",
    }),
    facilitatorBrief: wording(limits.promptChars).default("").meta({
      title: "Private brief for the facilitator",
      widget: "textarea",
      description: "Only a facilitator that runs on a model reads it.",
    }),
  })
  .superRefine(({ options, answer, key, bonus }, context) => {
    const problem = problemsOf(context);
    if (options.length === 1) problem("options", "Give at least two");
    if (options.length > limits.taskOptions)
      problem("options", `Give at most ${limits.taskOptions}`);
    if (new Set(options.map(comparable)).size < options.length)
      problem("options", "Each must be different");
    if (key.length === 0)
      return problem("bonus", bonus ? "A bonus needs an answer key" : undefined);
    if (options.length === 0) return problem("key", "An answer key needs fixed options");
    problem("key", keyProblem(questionTypeFor[answer], options, key));
    if (answer === "ranking" && key.join() === options.join())
      problem(
        "options",
        "The board shows them in this order, which gives the key away. Mix them up",
      );
  })
  .meta({ title: "Task" });

/** What a group works on. */
export type Task = z.infer<typeof taskSchema>;

/** A topic is a task, or only its question. */
export const topicSchema = z.union([wording(limits.questionChars), taskSchema]);
export type Topic = string | Task;

export function taskOf(topic: Topic): Task {
  if (typeof topic !== "string") return topic;
  return {
    question: topic,
    material: "",
    briefs: [],
    options: [],
    answer: "one",
    key: [],
    facilitatorBrief: "",
  };
}

export const hasReading = ({ material, briefs }: Task): boolean =>
  Boolean(material) || briefs.length > 0;

/** The part of a task that one member may see. */
export interface TaskView {
  question: string;
  material: string;
  brief?: string;
}

export function viewOfTask({ question, material, briefs }: Task, place: number): TaskView {
  return { question, material, brief: briefs[place % briefs.length] };
}

/** The score of the decision that a room ratified, if it did and the task has a key. */
export function decisionScore({ answer, key }: Task, room: RoomState): Score | undefined {
  // A label may have been hidden or masked since, so the design's own wording is scored.
  const labels = chosenOptions(room).map(
    (option) => room.setup.options?.[room.options.indexOf(option)] ?? "",
  );
  return room.decision && scoreOf({ type: questionTypeFor[answer], key }, labels);
}
