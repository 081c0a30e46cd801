import { limits } from "@/core/basics/limits";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { longerThan } from "@/core/basics/text";
import { columnOf, type Row, readSheet } from "@/server/platform/spreadsheet";
import { readTimes } from "./times";

const names = {
  speaker: [
    "speaker",
    "speakernickname",
    "speakername",
    "author",
    "sender",
    "from",
    "user",
    "username",
    "nickname",
    "participant",
    "name",
    "who",
    "speakerid",
    "userid",
    "participantid",
  ],
  time: [
    "elapsedsec",
    "t",
    "seconds",
    "sec",
    "elapsed",
    "time",
    "timestamp",
    "timeutc",
    "datetime",
    "createdat",
    "sentat",
    "postedat",
    "ts",
    "start",
    "starttime",
    "date",
  ],
  text: ["text", "message", "content", "body", "utterance", "post", "msg", "comment"],
  discussion: [
    "discussionid",
    "discussion",
    "conversationid",
    "conversationnum",
    "conversation",
    "room",
    "roomid",
  ],
};

export interface Transcript {
  id: string;
  topic: string;
  messages: { t: number; speaker: string; role: string; text: string }[];
}

/** Reads a table of speaker, time and text. It may hold several discussions, in any order. */
export function readTranscript(name: string, bytes: Uint8Array): Outcome<Transcript[]> {
  const needed = [names.speaker, names.time, names.text];
  const isHeader = (cells: string[]): boolean => needed.every((each) => columnOf(cells, each) >= 0);
  const sheet = readSheet(bytes, isHeader, "columns named speaker, time and text");
  if (!sheet.ok) return sheet;
  const { header, rows } = sheet.value;
  if (rows.length === 0) return fail("There are no posts below the header.");
  const reader = (columns: string[]): ((row: Row) => string) => {
    const index = columnOf(header, columns);
    return ({ cells }) => cells[index]?.trim() ?? "";
  };
  const [speaker, time, text, discussion, date, role, topic] = [
    ...[names.speaker, names.time, names.text, names.discussion],
    ...[["date"], ["role"], ["topic", "question"]],
  ].map(reader) as [Reader, Reader, Reader, Reader, Reader, Reader, Reader];

  const discussions = new Map<string, Row[]>();
  for (const row of rows) {
    if (!speaker(row)) return fail(`Line ${row.line} has no speaker.`);
    if (longerThan(text(row), limits.postChars)) {
      return fail(`Line ${row.line} has more than ${limits.postChars} characters of text.`);
    }
    const id = discussion(row) || name;
    if (!discussions.get(id)?.push(row)) discussions.set(id, [row]);
  }

  const found: Transcript[] = [];
  for (const [id, posts] of discussions) {
    const stamp = (row: Row): string =>
      date(row) && time(row).length < 12 && time(row).includes(":")
        ? `${date(row)} ${time(row)}`
        : time(row);
    const times = readTimes(posts.map((row) => ({ line: row.line, text: stamp(row) })));
    if (!times.ok) return times;
    const messages = posts.map((row, index) => {
      return {
        t: times.value[index] as number,
        speaker: speaker(row),
        role: role(row),
        text: text(row),
      };
    });
    found.push({ id, topic: topic(posts[0] as Row), messages });
  }
  return succeed(found);
}

type Reader = (row: Row) => string;
