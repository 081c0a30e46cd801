import { z } from "zod";
import { limits } from "@/core/basics/limits";
import { longerThan, storable } from "@/core/basics/text";
import { answerForms, decisionRules } from "@/core/room/events";
import { languageCodes } from "@/server/platform/language";
import { speakerNames } from "./speakers";

const seconds = z
  .number()
  .min(0)
  .max(limits.roomMinutes * 60, `Must be within ${limits.roomMinutes} minutes`);
const name = z.union([
  z.string().overwrite(storable).trim().min(1).max(200),
  z.number().transform(String),
]);
const text = (mostChars: number) =>
  z
    .string()
    .overwrite(storable)
    .refine((given) => !longerThan(given, mostChars), `Longer than ${mostChars} characters`);
const options = z.array(text(limits.optionChars).trim().min(1)).max(limits.roomOptions);

const message = z.object({
  t: seconds,
  speaker: name,
  role: z.string().nullish(),
  text: text(limits.postChars),
});

/** What someone did on the board. It names options by their labels. */
const boardAct = z.object({
  t: seconds,
  speaker: name,
  act: z.enum(["add", "back", "object", "none", "confirm", "decline", "reopen"]),
  options,
});

/** What the group was set to do. Its material and its brief can quote people's answers. */
const setting = z.strictObject({
  /** How long the room was to last, which is longer than `durationSec` if it ended early. */
  plannedSec: seconds.positive().optional(),
  options: options.min(1).optional(),
  answer: z.enum(answerForms).optional(),
  board: z.boolean().optional(),
  rule: z.enum(decisionRules).optional(),
  topN: z.int().min(2).max(10).optional(),
  material: text(limits.designChars).optional(),
  brief: text(limits.designChars).optional(),
});

/** What an earlier facilitator or a researcher posted is not part of what people said. */
const isStaff = (role?: string | null): boolean =>
  /^(facilitator|researcher|moderator|system)$/i.test(role?.trim() ?? "");

/** A discussion in replay's own format, which every other format is turned into. */
export const recordingSchema = z
  .object({
    id: name,
    topic: z
      .string()
      .nullish()
      .transform((topic) => topic ?? ""),
    language: z.enum(languageCodes).catch("en"),
    durationSec: seconds.nullish(),
    participants: z.array(name).nullish(),
    messages: z.array(message).max(limits.roomEvents / 2),
    setting: setting.optional(),
    boardActs: z
      .array(boardAct)
      .max(limits.roomEvents / 2)
      .optional(),
  })
  .transform((given): Recording => {
    const named = speakerNames();
    const listed = (given.participants ?? []).map((each) => named(each));
    // A blank message is no post: a room would refuse it, and nobody could read it.
    const messages = given.messages
      .filter(({ role, text }) => !isStaff(role) && text.trim())
      .map(({ t, speaker, text }) => ({ t, speaker: named(speaker), text }))
      .sort((a, b) => a.t - b.t);
    const boardActs = given.boardActs?.map((each) => ({ ...each, speaker: named(each.speaker) }));
    const all = [...messages, ...(boardActs ?? [])];
    return {
      ...given,
      messages,
      boardActs,
      participants: [...new Set([...listed, ...all.map(({ speaker }) => speaker)])],
      durationSec: Math.max(given.durationSec ?? 0, ...all.map(({ t }) => t), 1),
    };
  })
  .refine(({ participants }) => participants.length > 0, "It has no participants")
  .refine(
    ({ participants }) => participants.length <= limits.roomPeople,
    `It has more than ${limits.roomPeople} speakers`,
  );

export type BoardAct = z.output<typeof boardAct>;

export interface Recording {
  id: string;
  topic: string;
  language: string;
  durationSec: number;
  participants: string[];
  messages: { t: number; speaker: string; text: string }[];
  setting?: z.output<typeof setting>;
  boardActs?: BoardAct[];
}
