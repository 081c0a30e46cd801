import { limits } from "@/core/basics/limits";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { UploadChoices, UploadOutcome } from "@/core/contract/upload";
import { decodeText, isZip, needsChoice } from "@/server/files/decode";
import { type Grid, readGrid } from "@/server/files/grid";
import { arrange, headerTest } from "@/server/files/spreadsheet";
import { type Folder, unpacked } from "@/server/files/zip";
import { type TranscriptTable, transcriptLayout } from "./columns";
import { readConvokit } from "./convokit";
import { isEmpiricaHeader, readEmpirica } from "./empirica";
import { type Items, readItems } from "./posts";
import { readSlack, readSlackExport, slackDay } from "./slack";
import { readWebVtt } from "./webvtt";
import { isZoomChat, readZoomChat } from "./zoom-chat";

/** Replay's own format has a discussion on each line. Every other becomes a table of posts. */
type RecordingFile = { discussions: Items } | { posts: TranscriptTable };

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
  const chat = isZoomChat(text);
  if (!captions && !json && !chat) return readCsv(text, choices);
  if (choices.headerLine) return needsChoice("headerLine", "Only a CSV file has a header line.");
  if (chat) return succeed(readZoomChat(text));
  return captions ? readWebVtt(text) : readJson(text);
}

function readFolder(folder: Folder, choices: UploadChoices): UploadOutcome<Grid | Items> {
  const paths = [...folder.keys()];
  const corpora = paths.filter((path) => /(?:^|\/)utterances\.jsonl$/.test(path));
  const [corpus = ""] = corpora;
  if (corpora.length > 1) return fail(`It holds ${corpora.length} corpora. Give one of them.`);
  if (corpus) return readBytes(corpus, folder.get(corpus) as Uint8Array, choices);
  if (paths.some((path) => slackDay.test(path))) return readSlackExport(folder);
  return fail(
    "It is neither a Slack export nor a ConvoKit corpus. Give one file from it or, from a workbook, save the sheet as CSV.",
  );
}

function readBytes(
  name: string,
  bytes: Uint8Array,
  choices: UploadChoices,
): UploadOutcome<Grid | Items> {
  const text = decodeText(bytes, choices.encoding);
  return text.ok ? readAnyFormat(name, text.value, choices) : text;
}

function unzipped(bytes: Uint8Array): Outcome<Folder> {
  try {
    // A Mac adds a hidden namesake of every file.
    const folder = unpacked(bytes, /^(?!__MACOSX).*\.jsonl?$/);
    if (folder) return succeed(folder);
    const most = limits.unpackedBytes / 1e6;
    return fail(
      `It has too many files, or more than ${most} MB once unpacked. Zip only the channels that you need.`,
      "too-large",
    );
  } catch {
    return fail("This is not a whole zip file.");
  }
}

/** One file, which may be a zip, or the files of a folder. */
export type RecordingSource = Uint8Array | Folder;

function readSource(
  name: string,
  source: RecordingSource,
  choices: UploadChoices,
): UploadOutcome<Grid | Items> {
  if (source instanceof Map) return readFolder(source, choices);
  if (!isZip(source)) return readBytes(name, source, choices);
  const folder = unzipped(source);
  return folder.ok ? readFolder(folder.value, choices) : folder;
}

export function openRecordingFile(
  name: string,
  source: RecordingSource,
  choices: UploadChoices,
): UploadOutcome<RecordingFile> {
  const read = readSource(name, source, choices);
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
