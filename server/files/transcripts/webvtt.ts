import webvtt, { type TreeNode, type TreeNodeObjectTagNameWithRt } from "webvtt-parser";
import { limits } from "@/core/basics/limits";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { Grid } from "@/server/files/grid";
import { gridOfPosts } from "./posts";

type Node = TreeNode<TreeNodeObjectTagNameWithRt>;

/** The parser's own table lacks the semicolons, and leaves them in the text. */
const entities = {
  "&amp;": "&",
  "&lt;": "<",
  "&gt;": ">",
  "&quot;": '"',
  "&apos;": "'",
  "&nbsp;": " ",
  "&lrm;": "",
  "&rlm;": "",
};

/** Meeting programs do not escape a "<" in speech, and the parser would drop all that follows it. */
const opensNoTag = /<(?!\/?(?:[cibuv]|ruby|rt|lang)[\s.>]|\d+:\d)/g;
/** The parser recurses into a cue's tags, so it is never given a cue far longer than a post. */
const longestCue = 2 * limits.postChars;

function textOf(nodes: Node[]): string {
  return nodes
    .map((node) => {
      if (node.type === "object") return textOf(node.children);
      return node.type === "text" ? node.value : "";
    })
    .join("");
}

/** Teams marks a speaker with a voice tag. Zoom puts the name before a colon. */
function speeches(nodes: Node[], tagged: boolean): { speaker?: string; text: string }[] {
  if (!tagged) {
    const [, speaker, text = ""] = /^(?:([^:\n]{1,80}):\s)?(.*)$/s.exec(textOf(nodes)) ?? [];
    return [{ speaker, text }];
  }
  const found: { speaker?: string; text: string }[] = [];
  for (const node of nodes) {
    const [text, last] = [textOf([node]), found.at(-1)];
    if (node.type === "object" && node.name === "v") {
      // The parser leaves the escapes in a voice's name, so the name is parsed as text as well.
      const name = new webvtt.WebVTTCueTextParser(node.value, () => {}, undefined, entities);
      found.push({ speaker: textOf(name.parse(0, 0).children), text });
    } else if (last) last.text += text;
    else if (text.trim()) found.push({ text });
  }
  return found;
}

/** Teams leaves out every leading zero, so its 0:0:3.80 is three seconds and 80 milliseconds. */
function withPaddedTimes(line: string): string {
  return line.replace(/\b(\d{1,3}):(\d\d?):(\d\d?)\.(\d{1,3})\b/g, (_, ...parts: string[]) => {
    const [hours, minutes, seconds] = parts.slice(0, 3).map((part) => part.padStart(2, "0"));
    return `${hours}:${minutes}:${seconds}.${parts[3]?.padStart(3, "0")}`;
  });
}

interface Speech {
  line: number;
  speaker?: string;
  text: string;
  start: number;
  end: number;
  /** Teams numbers the cues of one utterance as 12-0, 12-1 and so on. */
  utterance?: string;
}

/** Captions cut a sentence wherever a line is full. Its parts are one post again, even if someone spoke between them. */
function joined(all: Speech[]): Speech[] {
  const whole: Speech[] = [];
  const latest = new Map<string | undefined, Speech>();
  for (const next of all) {
    const last = latest.get(next.speaker);
    const goesOn =
      last?.speaker &&
      last.text.length + next.text.length < limits.postChars &&
      (next.utterance
        ? next.utterance === last.utterance
        : next.start - last.end < 2 && !/[.!?…。！？؟।]["”’)]?$/.test(last.text));
    if (goesOn) Object.assign(last, { text: `${last.text} ${next.text}`, end: next.end });
    else {
      whole.push(next);
      latest.set(next.speaker, next);
    }
  }
  return whole;
}

/** Reads a meeting's captions. */
export function readWebVtt(source: string): Outcome<Grid> {
  const text = source
    .trim()
    .replaceAll("\u00A0", " ")
    .replace(/^[ \t]+$/gm, "")
    .replace(/^[\d:.]+ +--> +[\d:.]+/gm, withPaddedTimes);
  if (text.split("\n\n").some((block) => block.length > longestCue))
    return fail(`A cue has more than ${longestCue} characters. Put an empty line between cues.`);
  const parser = new webvtt.WebVTTParser(entities);
  const { cues, errors } = parser.parse(text.replace(opensNoTag, "&lt;"), "metadata");
  // The parser skips what it cannot read. Its other complaints, as of overlaps, lose no speech.
  const timed = text.split("\n").filter((line) => line.includes("-->")).length;
  const lost = errors.find(({ message }) =>
    cues.length < timed ? !/signature|greater than/.test(message) : /identifier/.test(message),
  );
  if (lost) return fail(`Line ${lost.line} is not valid WebVTT. ${lost.message}`);

  const tagged = /<v[\s.]/.test(text);
  const spoken = cues.flatMap(({ id, startTime, endTime, tree }, index) =>
    speeches(tree.children, tagged).map(({ speaker, text }) => ({
      line: index + 1,
      speaker,
      text: text.replace(/\s+/g, " ").trim(),
      start: startTime,
      end: endTime,
      utterance: /^(.*\/\d+)-\d+$/.exec(id)?.[1],
    })),
  );
  const posts = joined(spoken).map(({ line, speaker, text, start }) => ({
    line,
    speaker,
    time: `${start.toFixed(3)} s`,
    text,
    reason: speaker ? undefined : "It names no speaker",
  }));
  if (posts.some(({ speaker }) => speaker)) return succeed(gridOfPosts("Cue", posts));
  return fail('No cue names its speaker, as "<v Ana>" or "Ana: " would.');
}
