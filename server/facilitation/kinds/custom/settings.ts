import { z } from "zod";
import { storable } from "@/core/basics/text";
import { amount, answering, callSec, prose } from "@/server/facilitation/toolkit/settings";
import { programName } from "@/server/models/program-protocol";

export const usualName = "Facilitator";

const prompt = `You facilitate a small group's text discussion. Help people hear each other and reach an \
answer of their own. Stay neutral, make one point at a time, and keep a post under 40 words.`;

const onlyWhen = <Field extends z.ZodType>(field: Field, when: Record<string, unknown[]>): Field =>
  field.meta({ ...field.meta(), when });

export const settings = z.strictObject({
  name: z.string().overwrite(storable).trim().min(1).max(40).default(usualName).meta({
    title: "Name in the room",
    description: "People see it, and mention it by this name.",
  }),
  address: programName.default("").meta({
    title: "Program, in place of the prompt",
    description: "The name of a program that an admin has added under Models.",
  }),
  prompt: onlyWhen(prose("Prompt", prompt), { address: [""] }),
  intervalSec: amount("Takes a turn every (seconds)", 60, [5, 3_600]),
  callSec,
  mayStaySilent: z.boolean().default(true).meta({
    title: "It may stay silent",
    description: "If not, it is told to post on every turn, and silence is logged as a failure.",
  }),
  answers: z.boolean().default(true).meta({ title: "It answers when mentioned" }),
  answerWithinSec: onlyWhen(answering.answerWithinSec, { answers: [true] }),
  questionLimit: onlyWhen(answering.questionLimit, { answers: [true] }),
});

export type Settings = z.infer<typeof settings>;
