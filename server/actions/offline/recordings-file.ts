import { existsSync } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import { basename, dirname, join, resolve, sep } from "node:path";
import type { UploadChoices, UploadTable } from "@/core/contract/upload";
import type { Recording } from "@/server/files/transcripts/recording";
import type { RecordingSource } from "@/server/files/transcripts/recording-file";
import { openRecordings } from "@/server/files/transcripts/recordings";
import { slackDay, slackLists } from "@/server/files/transcripts/slack";
import type { Folder } from "@/server/files/zip";
import { orNameFlag } from "./file-choices";

/** What the reader decided by itself, which the person should be able to check. */
function notesOn({ rowName, header, rows, columns }: UploadTable): string[] {
  const mapping = Object.entries(columns)
    .filter(([, indexes]) => indexes.length > 0)
    .map(([field, indexes]) => `${field}=${indexes.map((index) => header[index]).join("+")}`);
  const leftOut = new Map<string, number[]>();
  for (const { line, reason } of rows.filter((row) => row.leftOut))
    if (reason && !leftOut.get(reason)?.push(line)) leftOut.set(reason, [line]);
  return [
    ...(mapping.length > 0 ? [`Columns: ${mapping.join(", ")}.`] : []),
    ...[...leftOut].map(([reason, lines]) => {
      const more = lines.length > 10 ? ` and ${lines.length - 10} more` : "";
      return `Left out ${rowName.toLowerCase()} ${lines.slice(0, 10).join(", ")}${more}: ${reason}. To keep it, add --keep.`;
    }),
  ];
}

/** A ConvoKit corpus, or the days of a Slack export at or below this path, with the lists of names that lie above them. */
async function sourceAt(given: string): Promise<RecordingSource> {
  const path = resolve(given);
  const isFolder = (await stat(given)).isDirectory();
  const corpus = join(path, "utterances.jsonl");
  if (isFolder && existsSync(corpus)) return new Map([[basename(corpus), await readFile(corpus)]]);
  const slashed = (file: string): string => file.replaceAll(sep, "/");
  const below = isFolder ? await readdir(path, { recursive: true }) : [""];
  const days = below.map((file) => join(path, file)).filter((file) => slackDay.test(slashed(file)));
  const lists = [...new Set(days.map((day) => dirname(dirname(day))))]
    .flatMap((root) => slackLists.map((name) => join(root, name)))
    .filter((file) => existsSync(file));
  if (!isFolder && lists.length === 0) return readFile(path);
  const folder: Folder = new Map();
  for (const file of [...days, ...lists]) folder.set(slashed(file), await readFile(file));
  return folder;
}

/** Reads the discussions in a file or a folder. */
export async function recordingsIn(
  path: string,
  { limit = Infinity, ...choices }: UploadChoices & { limit?: number },
): Promise<{ recordings: Recording[]; notes: string[] }> {
  const opened = openRecordings(basename(resolve(path)), await sourceAt(path), limit, choices);
  const { table, recordings, notes = [] } = orNameFlag(opened, path);
  return { recordings: orNameFlag(recordings, path), notes: [...notesOn(table), ...notes] };
}
