import { z } from "zod";
import { limits } from "@/core/basics/limits";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { parse } from "@/core/basics/parse";
import { longerThan, storable } from "@/core/basics/text";
import type { UploadChoices, UploadOutcome, UploadTable } from "@/core/contract/upload";
import { isReadable, nameOf, type RoomState } from "@/core/room/state";
import { languageCodes } from "@/server/platform/language";
import { arrange } from "@/server/platform/spreadsheet";
import type { Items } from "./formats/posts";
import { openRecordingFile } from "./recording-file";
import { speakerNames } from "./speakers";
import type { TranscriptTable } from "./transcript-columns";
import { readTranscripts } from "./transcript-csv";

const longest = limits.roomMinutes * 60;
const seconds = z.number().min(0).max(longest, `Must be within ${limits.roomMinutes} minutes`);
const name = z.union([
  z.string().overwrite(storable).trim().min(1).max(200),
  z.number().transform(String),
]);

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
    const named = speakerNames();
    const listed = (participants ?? []).map((each) => named(each));
    // What an earlier facilitator or a researcher posted is not part of what people said.
    const messages = all
      .filter(
        ({ role }) => !/^(facilitator|researcher|moderator|system)$/i.test(role?.trim() ?? ""),
      )
      .map(({ t, speaker, text }) => ({ t, speaker: named(speaker), text }))
      .sort((a, b) => a.t - b.t);
    return {
      ...rest,
      messages,
      participants: [...new Set([...listed, ...messages.map(({ speaker }) => speaker)])],
      durationSec: Math.max(durationSec ?? 0, messages.at(-1)?.t ?? 0, 1),
    };
  })
  .refine(({ participants }) => participants.length > 0, "It has no participants")
  .refine(
    ({ participants }) => participants.length <= limits.roomPeople,
    `It has more than ${limits.roomPeople} speakers`,
  );

export type Recording = z.output<typeof recording>;

export interface OpenedRecordings {
  /** What was read, for a person to check. Its `problem` is that of `recordings`. */
  table: UploadTable;
  recordings: UploadOutcome<Recording[]>;
}

/** Replay's own format is shown with a row a discussion, since it leaves nothing else to choose. */
function fromDiscussions(
  { items }: Items,
  limit: number,
  choices: UploadChoices,
): OpenedRecordings {
  const rows = items.map(({ line, value }) => {
    const { id, topic, messages } = Object(value);
    const shown = [id, topic, messages?.length];
    return {
      line,
      cells: shown.map((cell) => (typeof cell === "object" ? "" : String(cell ?? ""))),
    };
  });
  const grid = { rowName: "Line" as const, header: ["id", "topic", "posts"], rows };
  const table = arrange(grid, { fields: {}, needs: [], wanted: "" }, choices);
  const idle = (["columns", "times", "secondsApart"] as const).find((name) => choices[name]);
  const kept = items.filter((_, index) => !table.rows[index]?.leftOut).slice(0, limit);
  if (idle) {
    const error = "This file is in replay's own format, whose fields and times cannot be chosen.";
    return { table, recordings: fail(error) };
  }
  if (kept.length === 0) return { table, recordings: fail("Every discussion is left out.") };
  return { table, recordings: checked(kept.map(({ line, value }) => [`Line ${line}`, value])) };
}

function checked(given: [where: string, value: unknown][]): Outcome<Recording[]> {
  const found: Recording[] = [];
  for (const [where, value] of given) {
    const parsed = parse(recording, value);
    if (!parsed.ok) return fail(`${where}: ${parsed.error}`);
    found.push(parsed.value);
  }
  return succeed(found);
}

function fromPosts(
  name: string,
  table: TranscriptTable,
  limit: number,
  choices: UploadChoices,
): OpenedRecordings {
  const read = readTranscripts(name, table, limit, choices);
  if (!read.ok) return { table, recordings: read };
  return { table, recordings: checked(read.value.map((each) => [`Discussion ${each.id}`, each])) };
}

/** Reads a file in any format that replay knows. It is refused only if there is nothing to show. */
export function openRecordings(
  fileName: string,
  bytes: Uint8Array,
  limit = Infinity,
  choices: UploadChoices = {},
): UploadOutcome<OpenedRecordings> {
  const file = openRecordingFile(fileName, bytes, choices);
  if (!file.ok) return file;
  const { table, recordings } =
    "posts" in file.value
      ? fromPosts(fileName.replace(/\.\w+$/, ""), file.value.posts, limit, choices)
      : fromDiscussions(file.value.discussions, limit, choices);
  return succeed({
    table: { ...table, problem: recordings.ok ? undefined : recordings },
    recordings,
  });
}

export function readRecordings(
  ...given: Parameters<typeof openRecordings>
): UploadOutcome<Recording[]> {
  const opened = openRecordings(...given);
  return opened.ok ? opened.value.recordings : opened;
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
