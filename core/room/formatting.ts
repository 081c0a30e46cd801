import { escapeRegExp } from "@/core/basics/text";

// Every post is shown as typed. Its only formatting is what nobody types by accident.

export type Span =
  | { kind: "text" | "code" | "link" | "mention" | "citation"; text: string }
  | { kind: "bold" | "italic"; spans: Span[] };

export interface Formatting {
  mentionable?: readonly string[];
  /** A model writes Markdown out of habit, so its italics and headings are read where they cannot be a sum. */
  byFacilitator?: boolean;
  /** How many posts the text cites. Numbers in square brackets at the end of a line link to them. */
  cited?: number;
}

/** A mark that touches one of these is part of a word or a sum, as in 2**3. Japanese has no spaces, so it is not here. */
const wordPart = String.raw`\p{LC}\p{N}\p{sc=Arabic}\p{sc=Hebrew}*\x60\\`;

/** `edge` is what the words between the marks may neither begin nor end with. */
function marked(name: string, mark: string, edge: string): string {
  const inner = String.raw`(?!${edge})[^\n\x60]{1,500}?(?<!${edge})`;
  return String.raw`(?<![${wordPart})\]])${mark}(?<${name}>${inner})${mark}(?![${wordPart}(])`;
}

const bareLink = String.raw`(?<link>(?:https?://|(?<![\w@./-])www\.(?=[\p{sc=Latin}\d-]{1,63}\.\p{sc=Latin}))[\p{sc=Latin}\d][\p{sc=Latin}\w\-.~:/?#@!$&'()*+,;=%]*)`;
const formats = [marked("code", "`", "\\s"), marked("bold", "\\*\\*", "[\\s*]"), bareLink];

const italic = String.raw`(?<![${wordPart})\]]|\p{N} )\*(?<italic>\p{L}[\p{L}\p{M} ,:'’-]{0,200}[\p{L}\p{M}][.!?]?)\*(?![${wordPart}(]| \p{N})`;
const heading = String.raw`^#{2,6} (?<heading>\p{L}.*)`;
const citation = String.raw`(?<= \[(?:\d{1,2}, ){0,9})(?<citation>\d{1,2})(?=(?:, \d{1,2}){0,9}\]$)`;

/**
 * Drops punctuation that follows a link, and any bracket that the link did not open, since those
 * belong to the sentence.
 */
function withoutTail(link: string): string {
  const tail = link.includes("(") ? ".,;:!?'*" : ".,;:!?'*)";
  let end = link.length;
  while (tail.includes(link.charAt(end - 1))) end--;
  return link.slice(0, end);
}

function spanOf({ 0: whole, groups = {} }: RegExpExecArray, pattern: RegExp): Span {
  const { code, bold = groups.heading, italic, link, citation } = groups;
  if (bold) return { kind: "bold", spans: split(bold, pattern) };
  if (italic) return { kind: "italic", spans: split(italic, pattern) };
  if (code) return { kind: "code", text: code };
  if (link) return { kind: "link", text: withoutTail(link) };
  return { kind: citation ? "citation" : "mention", text: whole };
}

function split(text: string, pattern: RegExp): Span[] {
  const spans: Span[] = [];
  let done = 0;
  for (const match of text.matchAll(pattern)) {
    if (match.index > done) spans.push({ kind: "text", text: text.slice(done, match.index) });
    const span = spanOf(match, pattern);
    spans.push(span);
    done = match.index + (span.kind === "link" ? span.text : match[0]).length;
  }
  return done < text.length ? [...spans, { kind: "text", text: text.slice(done) }] : spans;
}

/** Every character of `text` is in a span, except the marks that became formatting. */
export function spansOf(
  text: string,
  { mentionable = [], byFacilitator, cited }: Formatting = {},
): Span[] {
  if (!/[*`@＠#[]|:\/\/|www\./i.test(text)) return [{ kind: "text", text }];
  const mentions = mentionable
    .toSorted((a, b) => b.length - a.length)
    .map((name) => `[@＠]${escapeRegExp(name)}`);
  const all = [
    ...formats,
    ...(byFacilitator ? [italic, heading] : []),
    ...(cited ? [citation] : []),
    ...mentions,
  ];
  return split(text, new RegExp(all.join("|"), "gimu"));
}

const wordsOf = (spans: Span[]): string =>
  spans.map((span) => ("spans" in span ? wordsOf(span.spans) : span.text)).join("");

/** A post as the room shows it, for places that have no formatting. */
export function asShown({ text = "", kind }: { text?: string; kind: string }): string {
  return wordsOf(spansOf(text, { byFacilitator: kind === "facilitator" }));
}
