import { z } from "zod";
import { limits } from "@/core/basics/limits";
import { controlAccessLevels } from "./controls";
import { decisionRules } from "./events";

/** A study's condition can do without a discussion, and then has no use for a field that is shown this way. */
export const withDiscussion = { skipDiscussion: [false] };

/** How a room runs, as a host or a study's condition chooses it. */
export const roomChoices = z.object({
  minutes: z
    .number()
    .min(0.1)
    .max(limits.roomMinutes)
    .default(20)
    .meta({ title: "Length (minutes)", when: withDiscussion }),
  ideaMinutes: z.number().positive().optional().meta({
    title: "Minutes for gathering ideas",
    description: "If empty, the facilitator's own setting: usually half.",
    when: withDiscussion,
  }),
  phasesHidden: z.boolean().default(false).meta({
    sparse: true,
    title: "Hide the phases",
    description: "The room names no phase and no final call. With no facilitator it never does.",
    when: withDiscussion,
  }),
  board: z
    .boolean()
    .default(true)
    .meta({ title: "Show the board of options", when: withDiscussion }),
  earlyFinish: z
    .boolean()
    .default(true)
    .meta({ title: "The group may finish early", when: withDiscussion }),
  rule: z
    .enum(decisionRules)
    .default("unanimity")
    .meta({
      title: "Decision rule",
      labels: { unanimity: "Everyone agrees", "top-n": "The top N" },
      when: { board: [true] },
    }),
  topN: z
    .int()
    .min(2)
    .max(10)
    .default(3)
    .meta({ title: "Options to choose", when: { rule: ["top-n"] } }),
  controlAccess: z
    .enum(controlAccessLevels)
    .default("nobody")
    .meta({
      title: "Who may adjust the AI",
      labels: { host: "The host or researcher", vote: "A majority vote" },
      when: withDiscussion,
    }),
});
