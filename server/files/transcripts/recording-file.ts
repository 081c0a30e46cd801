import { fail, succeed } from "@/core/basics/outcome";
import type { UploadChoices, UploadOutcome } from "@/core/contract/upload";
import { decodeText, needsChoice } from "@/server/files/decode";
import { type Grid, readGrid } from "@/server/files/grid";
import { arrange, headerTest } from "@/server/files/spreadsheet";
import { type TranscriptTable, transcriptLayout } from "./columns";
import { readConvokit } from "./convokit";
import { isEmpiricaHeader, readEmpirica } from "./empirica";
import { type Items, readItems } from "./posts";
import { readSlack } from "./slack";
import { readWebVtt } from "./webvtt";

/** Replay's own format has a discussion on each line. Every other becomes a table of posts. */
export type RecordingFile = { discussions: Items } | { posts: TranscriptTable };

function readJson(text: string): UploadOutcome<Grid | Items> {
  const read = readItems(text);
  if (!read.ok) return read;
  const [first] = read.value.items;
  if (!first) return fail("The file has no posts.");
  const has = (key: string): boolean => key in Object(first.value);
  if (has("messages")) return read;
  if (has("ts")) return readSlack(read.value);
  if (has("text") || has("conversation_id")) return readConvokit(read.value);
  return fail(
    'This JSON is in no format that replay knows. It needs discussions with "messages", ConvoKit\'s utterances.jsonl, or a day of a Slack channel.',
  );
}

function readCsv(text: string, choices: UploadChoices): UploadOutcome<Grid> {
  const isTranscript = headerTest(transcriptLayout(choices), choices);
  const grid = readGrid(text, (c) => isTranscript(c) || isEmpiricaHeader(c), choices.headerLine);
  if (!grid.ok || isTranscript(grid.value.header)) return grid;
  return isEmpiricaHeader(grid.value.header) ? readEmpirica(grid.value) : grid;
}

function readAnyFormat(
  name: string,
  text: string,
  choices: UploadChoices,
): UploadOutcome<Grid | Items> {
  if (!text.trim()) return fail("The file is empty.");
  const captions = /^\s*WEBVTT/.test(text) || /\.vtt$/i.test(name);
  const json = /^\s*(?:\[\s*)?\{/.test(text) || /\.(?:jsonl?|ndjson)$/i.test(name);
  if (!captions && !json) return readCsv(text, choices);
  if (choices.headerLine) return needsChoice("headerLine", "Only a CSV file has a header line.");
  return captions ? readWebVtt(text) : readJson(text);
}

export function openRecordingFile(
  name: string,
  bytes: Uint8Array,
  choices: UploadChoices,
): UploadOutcome<RecordingFile> {
  const text = decodeText(bytes, choices.encoding);
  const read = text.ok ? readAnyFormat(name, text.value, choices) : text;
  if (!read.ok) return read;
  if ("items" in read.value) return succeed({ discussions: read.value });
  const posts = arrange(read.value, transcriptLayout(choices), choices);
  const { speaker, text: said, time } = posts.columns;
  if (speaker.length > 0 && said.length > 0 && time.length === 0 && !choices.secondsApart) {
    posts.problem = needsChoice(
      "secondsApart",
      "No column was found for the time of a post. Choose one, or say how many seconds apart the posts should be.",
    );
  }
  return succeed({ posts });
}
