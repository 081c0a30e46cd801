import { limits } from "@/core/basics/limits";
import { fail, succeed } from "@/core/basics/outcome";
import { longerThan } from "@/core/basics/text";
import type { UploadChoices, UploadOutcome } from "@/core/contract/upload";
import { needsChoice } from "@/server/files/decode";
import { cellOf, keptRows, type Row } from "@/server/files/spreadsheet";
import { impliedUnit, type TranscriptField, type TranscriptTable } from "./columns";
import { splitAtSilences } from "./silences";
import { speakerNames } from "./speakers";
import { timeReader } from "./times";

interface Transcript {
  id: string;
  topic: string;
  messages: { t: number; speaker: string; role: string; text: string }[];
}

function byDiscussion(rows: Row[], table: TranscriptTable): UploadOutcome<Row[][]> {
  const { rowName, columns } = table;
  const groups = new Map<string, Row[]>();
  const named = rows.some((row) => cellOf(row, columns.discussion));
  for (const row of rows) {
    const where = `${rowName} ${row.line}`;
    if (!cellOf(row, [...columns.speaker, ...columns.speakerId]))
      return needsChoice("leaveOut", `${where} has no speaker.`);
    if (named && !cellOf(row, columns.discussion))
      return needsChoice("leaveOut", `${where} does not say which discussion it belongs to.`);
    if (longerThan(cellOf(row, columns.text), limits.postChars))
      return needsChoice(
        "leaveOut",
        `${where} has more than ${limits.postChars} characters of text.`,
      );
    const key = JSON.stringify(columns.discussion.map((index) => cellOf(row, [index]))).normalize(
      "NFKC",
    );
    if (!groups.get(key)?.push(row)) groups.set(key, [row]);
  }
  return succeed([...groups.values()]);
}

/** Reads the first `limit` discussions of a table of posts, whose rows may come in any order. */
export function readTranscripts(
  name: string,
  table: TranscriptTable,
  limit: number,
  { times: chosen, secondsApart }: UploadChoices,
): UploadOutcome<{ transcripts: Transcript[]; notes: string[] }> {
  const kept = keptRows(table);
  if (!kept.ok) return kept;
  const rows = kept.value.filter((row) => cellOf(row, table.columns.text));
  const blank = kept.value.length - rows.length;
  const notes = blank > 0 ? [`Posts with no text are skipped: ${blank}.`] : [];
  if (rows.length === 0) return fail("The file has no posts.");
  const discussions = byDiscussion(rows, table);
  if (!discussions.ok) return discussions;

  const cell = (row: Row, field: TranscriptField): string => cellOf(row, table.columns[field]);
  const stamps = (posts: Row[]) =>
    posts.map((row) => ({ where: `${table.rowName} ${row.line}`, text: cell(row, "time") }));
  const readTimes = timeReader(stamps(rows), chosen, impliedUnit(table));
  const found: Transcript[] = [];
  for (const posts of discussions.value) {
    if (found.length >= limit) break;
    const times = secondsApart
      ? succeed(posts.map((_, index) => index * secondsApart))
      : readTimes(stamps(posts));
    if (!times.ok) return times;
    const nameOf = speakerNames();
    const messages = posts.map((row, index) => ({
      t: times.value[index] as number,
      speaker: nameOf(cell(row, "speaker") || cell(row, "speakerId"), cell(row, "speakerId")),
      role: cell(row, "role"),
      text: cell(row, "text"),
    }));
    const first = posts[0] as Row;
    const id = cell(first, "discussion").normalize("NFKC") || name;
    const parts = splitAtSilences(messages);
    for (const [index, part] of parts.entries()) {
      const partId = parts.length > 1 ? `${id}, part ${index + 1}` : id;
      found.push({ id: partId, topic: cell(first, "topic"), messages: part });
    }
    if (parts.length > 1)
      notes.push(
        `"${id}" is longer than ${limits.roomMinutes} minutes, and is split at its silences into ${parts.length} discussions.`,
      );
  }
  return succeed({ transcripts: found.slice(0, limit), notes });
}
