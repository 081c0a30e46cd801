import type { Grid } from "@/server/files/grid";
import { gridOfPosts } from "./posts";

const time = String.raw`(?<time>(?:\d{4}-\d\d-\d\d )?\d\d?:\d\d:\d\d)`;

/** How a message begins in a chat that was saved on a computer, and in a cloud recording's. */
const beginnings = [
  String.raw`^${time}\s{1,4}From\s{1,4}(?<speaker>.{1,200}?)(?:\s{1,4}to\s{1,4}(?<to>.{1,200}?))?\s{0,4}:(?<text>\s.*)?$`,
  String.raw`^${time}\t(?<speaker>[^\t]{1,200}):\t(?<text>.*)$`,
].map((source) => new RegExp(source, "is"));

const beginningOf = (line: string): Record<string, string | undefined> | undefined =>
  beginnings.map((pattern) => pattern.exec(line)?.groups).find(Boolean);

/** Someone may have put a heading above the chat. A cloud recording's rows, below one, could be any table's. */
export function isZoomChat(text: string): boolean {
  const [first = "", ...next] = text.trimStart().split("\n", 10);
  return Boolean(beginningOf(first)) || next.some((line) => beginnings[0]?.test(line));
}

function reasonToLeaveOut(text: string, to = "Everyone"): string | undefined {
  if (!/^(?:everyone|all panelists and attendees)$/i.test(to)) return "It was not sent to everyone";
  const reacts = /^(?:Reacted to ["“].*["”] with |Removed an? \S+ reaction from ["“])/s.test(text);
  return reacts ? "A reaction" : undefined;
}

/** Reads the chat that Zoom saves. A message runs on until a line begins the next. */
export function readZoomChat(source: string): Grid {
  const messages: { line: number; head: Record<string, string | undefined>; lines: string[] }[] =
    [];
  for (const [index, line] of source.split("\n").entries()) {
    const head = beginningOf(messages.length > 0 ? line : line.trimStart());
    if (head) messages.push({ line: index + 1, head, lines: [] });
    messages.at(-1)?.lines.push((head ? (head.text ?? "") : line).trim());
  }
  const posts = messages.map(({ line, head, lines }) => {
    // Zoom puts the start of the message that is answered above a reply.
    const text = lines
      .join("\n")
      .trim()
      .replace(/^Replying to ["“].{0,200}?["”]:?\n+/s, "");
    return {
      line,
      speaker: head.speaker,
      time: head.time,
      text,
      reason: reasonToLeaveOut(text, head.to),
    };
  });
  return gridOfPosts("Line", posts);
}
