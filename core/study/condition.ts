import { z } from "zod";
import { roomChoices, withDiscussion } from "@/core/room/choices";
import { lines, toggle, wording } from "./fields";
import { topicSchema } from "./task";

/** One arm of a study: its facilitator, its model and its room. */
export const condition = z
  .strictObject({
    name: wording(60, 1).meta({ title: "Name", description: "Participants never see it." }),
    facilitator: z.string().max(100).default("six-hats").meta({ title: "Facilitator" }),
    settings: z.record(z.string(), z.unknown()).optional().meta({
      title: "This condition's own settings",
      description: "They replace those of the facilitator, and are dropped if you choose another.",
      widget: "overrides",
      belongsTo: "facilitator",
    }),
    engine: z
      .enum(["model", "rules"])
      .default("model")
      .meta({
        title: "Engine",
        labels: { model: "A language model, if it uses one", rules: "The rule engine" },
      }),
    connection: wording(80)
      .optional()
      .meta({
        title: "Connection",
        description:
          "The name of a connection under Models. If empty, the one that has the model, or else the facilitator's own, or else the default.",
        when: { engine: ["model"] },
      }),
    model: wording(200)
      .optional()
      .meta({
        title: "Model",
        description: "The model that the connection must have, as its server names it.",
        when: { engine: ["model"] },
        belongsTo: "connection",
      }),
    temperature: z
      .number()
      .min(0)
      .max(2)
      .optional()
      .meta({
        title: "Temperature",
        description: "How much the model's replies vary. If empty, its server decides.",
        when: { engine: ["model"] },
      }),
    readsMaterial: toggle({
      title: "The facilitator reads the shared material",
      description: "It can then quote it. It never gets the members' briefs or the answer key.",
      when: { engine: ["model"], ...withDiscussion },
    }),
    skipDiscussion: toggle({
      title: "Hold no discussion",
      description: "The round has only its pages and group steps.",
    }),
    ...roomChoices.shape,
    topic: topicSchema
      .optional()
      .meta({ title: "Topic", widget: "wide", description: "In place of the study's topics." }),
    briefs: lines("Private briefs", 4_000, {
      description: "In Markdown, one for each seat. They take the place of the task's own briefs.",
      widget: "texts",
    }),
  })
  .meta({ title: "Condition" });
