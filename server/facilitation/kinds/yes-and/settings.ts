import { z } from "zod";
import { comparable, storable } from "@/core/basics/text";
import {
  amount,
  answering,
  callSec,
  prose,
  startingControls,
} from "@/server/facilitation/toolkit/settings";
import { guidance, personas, sage } from "./prompts";

const text = z.string().overwrite(storable).trim().min(1);

export const persona = z.strictObject({
  name: text.max(40).meta({ title: "Name" }),
  expertise: text.max(4_000).meta({ title: "Expertise", widget: "textarea" }),
});

export const settings = z.strictObject({
  design: z.enum(["turn-taking", "linear"]).default("turn-taking").meta({
    title: "Design",
    description: "In the linear design each persona replies in order, and then the Sage sums up.",
  }),
  guidance: prose("Prompt shared by the personas", guidance),
  personas: z
    .array(persona.meta({ title: "Persona" }))
    .min(1)
    .max(6)
    .refine(
      (all) => new Set(["sage", ...all.map(({ name }) => comparable(name))]).size > all.length,
      "Each persona needs its own name, and none may be called Sage",
    )
    .default(personas)
    .meta({ title: "Personas" }),
  sage: prose("The Sage's prompt", sage),
  threshold: amount("Confidence must be above", 7, [0, 10]),
  words: amount("Most words in a persona's post", 50, [10, 300]),
  linearWords: amount("Most words in the linear design", 30, [10, 300]),
  sageWords: amount("Most words from the Sage", 120, [20, 600]),
  run: amount("Persona posts in a row before people have the floor", 3, [1, 10]),
  pauseSec: amount("Pause before a persona's turn (seconds)", 3, [0.5, 60]),
  lullSec: amount("A long silence lasts (seconds)", 60, [2, 600]),
  ...answering,
  controls: startingControls({ breakSilence: false, mergeReplies: false }),
  callSec,
});

export type Settings = z.infer<typeof settings>;

export interface Persona extends z.infer<typeof persona> {
  id: string;
}

export function personasOf(chosen: Settings): Persona[] {
  return chosen.personas.map((each) => ({
    ...each,
    id: comparable(each.name).replaceAll(" ", "-"),
  }));
}
