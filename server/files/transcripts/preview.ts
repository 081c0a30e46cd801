import { succeed } from "@/core/basics/outcome";
import { clockTime } from "@/core/basics/text";
import type { UploadChoices, UploadField, UploadPreview } from "@/core/contract/upload";
import { cellOf, previewOf } from "@/server/files/spreadsheet";
import type { TranscriptField } from "./columns";
import type { Recording } from "./recording";
import { openRecordings } from "./recordings";

const fields: Record<TranscriptField, UploadField> = {
  speaker: { label: "Speaker" },
  speakerId: { label: "Speaker's id" },
  time: { label: "Time", many: true },
  text: { label: "Text" },
  discussion: { label: "Discussion", many: true },
  role: { label: "Role" },
  topic: { label: "Topic" },
};

/** What was read from a transcript, with a summary of its first discussion. */
export function transcriptPreview(
  fileName: string,
  bytes: Uint8Array,
  choices: UploadChoices,
): UploadPreview {
  const opened = openRecordings(fileName, bytes, 1, choices);
  if (!opened.ok) return { verdict: opened };
  const { table, recordings, notes = [] } = opened.value;
  // Replay's own format has a row a discussion, and no columns to choose.
  const { discussion } = table.columns;
  const choosable = discussion ? fields : {};
  if (!recordings.ok) return previewOf(table, choosable, recordings);

  const kept = table.rows.filter(({ leftOut }) => !leftOut);
  const keys = kept.map((row) => discussion?.map((index) => cellOf(row, [index])) ?? row.line);
  const count = new Set(keys.map((key) => JSON.stringify(key))).size;
  const { id, messages, participants, durationSec } = recordings.value[0] as Recording;
  const summary = [
    count > 1 && `The file has ${count} discussions, and this describes the first.`,
    ...notes,
    notes.length > 0 && `This is "${id}".`,
    `Posts: ${messages.length}. Speakers: ${participants.join(", ")}.`,
    `It lasts ${clockTime(durationSec * 1000)} (minutes and seconds).`,
  ];
  return previewOf(table, choosable, succeed(summary.filter(Boolean).join(" ")));
}
