import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { parse } from "@/core/basics/parse";
import type { UploadChoices, UploadOutcome, UploadTable } from "@/core/contract/upload";
import { arrange } from "@/server/files/spreadsheet";
import type { TranscriptTable } from "./columns";
import type { Items } from "./posts";
import { type Recording, recordingSchema } from "./recording";
import { openRecordingFile, type RecordingSource } from "./recording-file";
import { readTranscripts } from "./table";

interface OpenedRecordings {
  /** What was read, for a person to check. Its `problem` is that of `recordings`. */
  table: UploadTable;
  recordings: UploadOutcome<Recording[]>;
  /** What else the reader did by itself, in sentences. */
  notes?: string[];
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
    const parsed = parse(recordingSchema, value);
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
  const { transcripts, notes } = read.value;
  return {
    table,
    notes,
    recordings: checked(transcripts.map((each) => [`Discussion ${each.id}`, each])),
  };
}

/** Reads a file in any format that replay knows. It is refused only if there is nothing to show. */
export function openRecordings(
  fileName: string,
  source: RecordingSource,
  limit = Infinity,
  choices: UploadChoices = {},
): UploadOutcome<OpenedRecordings> {
  const file = openRecordingFile(fileName, source, choices);
  if (!file.ok) return file;
  const { table, recordings, notes } =
    "posts" in file.value
      ? fromPosts(fileName.replace(/\.\w+$/, ""), file.value.posts, limit, choices)
      : fromDiscussions(file.value.discussions, limit, choices);
  return succeed({
    table: { ...table, problem: recordings.ok ? undefined : recordings },
    recordings,
    notes,
  });
}

export function readRecordings(
  ...given: Parameters<typeof openRecordings>
): UploadOutcome<Recording[]> {
  const opened = openRecordings(...given);
  return opened.ok ? opened.value.recordings : opened;
}
