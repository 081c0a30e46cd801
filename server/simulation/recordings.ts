import { isUtf8 } from "node:buffer";
import { z } from "zod";
import { explain } from "@/core/basics/explain";
import { limits } from "@/core/basics/limits";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { longerThan, storable } from "@/core/basics/text";
import { isReadable, nameOf, type RoomState } from "@/core/room/state";
import { languageCodes } from "@/server/platform/language";
import { readTranscript } from "./transcript-csv";

const longest = limits.roomMinutes * 60;
const seconds = z.number().min(0).max(longest, `Must be within ${limits.roomMinutes} minutes`);
const name = z.union([z.string().trim().min(1).max(200), z.number().transform(String)]);

const message = z.object({
  t: seconds,
  speaker: name,
  role: z.string().nullish(),
  text: z
    .string()
    .overwrite(storable)
    .refine(
      (text) => !longerThan(text, limits.postChars),
      `Longer than ${limits.postChars} characters`,
    ),
});

const recording = z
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
  })
  .transform(({ messages: all, participants, durationSec, ...rest }) => {
    // What an earlier facilitator or a researcher posted is not part of what people said.
    const messages = all
      .filter(
        ({ role }) => !/^(facilitator|researcher|moderator|system)$/i.test(role?.trim() ?? ""),
      )
      .map(({ t, speaker, text }) => ({ t, speaker, text }))
      .sort((a, b) => a.t - b.t);
    return {
      ...rest,
      messages,
      participants: [
        ...new Set([...(participants ?? []), ...messages.map(({ speaker }) => speaker)]),
      ],
      durationSec: Math.max(durationSec ?? 0, messages.at(-1)?.t ?? 0, 1),
    };
  })
  .refine(({ participants }) => participants.length > 0, "It has no participants")
  .refine(
    ({ participants }) => participants.length <= limits.roomPeople,
    `It has more than ${limits.roomPeople} speakers`,
  );

export type Recording = z.output<typeof recording>;

function checked(value: unknown, where: string): Outcome<Recording> {
  const { data, error } = recording.safeParse(value);
  return error ? fail(`${where}: ${explain(error)}`) : succeed(data);
}

function readJsonLines(text: string, limit: number): Outcome<Recording[]> {
  const found: Recording[] = [];
  for (const [index, line] of text.split(/\r\n|\n|\r/).entries()) {
    if (found.length >= limit) break;
    if (!line.trim()) continue;
    let value: unknown;
    try {
      value = JSON.parse(line);
    } catch {
      return fail(`Line ${index + 1} is not valid JSON. Each line must hold one whole discussion.`);
    }
    const one = checked(value, `Line ${index + 1}`);
    if (!one.ok) return one;
    found.push(one.value);
  }
  return succeed(found);
}

export function readRecordings(
  fileName: string,
  bytes: Uint8Array,
  limit = Infinity,
): Outcome<Recording[]> {
  const text = new TextDecoder().decode(bytes);
  if (!text.trim()) return fail("The file is empty.");
  if (/^\s*\{/.test(text) || /\.(jsonl?|ndjson)$/i.test(fileName)) {
    return isUtf8(bytes) ? readJsonLines(text, limit) : fail("JSON lines must be saved as UTF-8.");
  }
  const transcripts = readTranscript(fileName.replace(/\.\w+$/, ""), bytes);
  if (!transcripts.ok) return transcripts;
  const all = transcripts.value
    .slice(0, limit)
    .map((each) => checked(each, `Discussion ${each.id}`));
  return (
    all.find((each) => !each.ok) ?? succeed(all.flatMap((each) => (each.ok ? each.value : [])))
  );
}

/** What people said in a room that was held here. */
export function recordingOf(id: string, room: RoomState): Recording {
  const messages = room.posts
    .filter(isReadable)
    .filter(({ kind }) => kind === "person")
    .map(({ at, by, text }) => ({
      t: (at - room.startedAt) / 1000,
      speaker: nameOf(room, by) ?? by,
      text,
    }));
  const lasted = room.closed ? (room.closed.at - room.startedAt) / 1000 : room.setup.durationSec;
  const { question: topic, language } = room.setup;
  const durationSec = Math.min(Math.max(lasted, messages.at(-1)?.t ?? 1), longest);
  return {
    id,
    topic,
    language,
    durationSec,
    participants: room.people.map((p) => p.name),
    messages,
  };
}
