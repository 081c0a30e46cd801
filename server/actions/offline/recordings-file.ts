import { readFile, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import type { UploadChoices, UploadTable } from "@/core/contract/upload";
import type { Recording } from "@/server/files/transcripts/recording";
import { openRecordings } from "@/server/files/transcripts/recordings";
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

/** Reads the discussions in a file, or in the folder of a ConvoKit corpus. */
export async function recordingsIn(
  path: string,
  { limit = Infinity, ...choices }: UploadChoices & { limit?: number },
): Promise<{ recordings: Recording[]; notes: string[] }> {
  const file = (await stat(path)).isDirectory() ? join(path, "utterances.jsonl") : path;
  const opened = openRecordings(basename(file), await readFile(file), limit, choices);
  const { table, recordings } = orNameFlag(opened, file);
  return { recordings: orNameFlag(recordings, file), notes: notesOn(table) };
}
