import { escapeRegExp } from "@/core/basics/text";

// A person's post is shown as typed. Its only formatting is what nobody types by accident.

export type Span =
  { kind: "text" | "code" | "link" | "mention"; text: string } | { kind: "bold"; spans: Span[] };

/** A mark that touches one of these is part of a word or a sum, as in 2**3. Japanese has no spaces, so it is not here. */
const wordPart = String.raw`\p{LC}\p{N}\p{sc=Arabic}\p{sc=Hebrew}*\x60\\`;

/** `edge` is what the words between the marks may neither begin nor end with. */
function marked(name: string, mark: string, edge: string): string {
  const inner = String.raw`(?!${edge})[^\n\x60]{1,500}?(?<!${edge})`;
  return String.raw`(?<![${wordPart})\]])${mark}(?<${name}>${inner})${mark}(?![${wordPart}(])`;
}

const address = String.raw`(?<link>https?://[\p{sc=Latin}\d][\p{sc=Latin}\w\-.~:/?#@!$&'()*+,;=%]*)`;
const formats = [marked("code", "`", "\\s"), marked("bold", "\\*\\*", "[\\s*]"), address];

/** Punctuation after an address belongs to the sentence, as does a bracket that it did not open. */
function withoutTail(link: string): string {
  const tail = link.includes("(") ? ".,;:!?'*" : ".,;:!?'*)";
  let end = link.length;
  while (tail.includes(link.charAt(end - 1))) end--;
  return link.slice(0, end);
}

function split(text: string, pattern: RegExp): Span[] {
  const spans: Span[] = [];
  let done = 0;
  for (const { index, 0: whole, groups = {} } of text.matchAll(pattern)) {
    if (index > done) spans.push({ kind: "text", text: text.slice(done, index) });
    const { code, bold, link } = groups;
    const taken = link ? withoutTail(link) : whole;
    if (bold) spans.push({ kind: "bold", spans: split(bold, pattern) });
    else spans.push({ kind: code ? "code" : link ? "link" : "mention", text: code ?? taken });
    done = index + taken.length;
  }
  return done < text.length ? [...spans, { kind: "text", text: text.slice(done) }] : spans;
}

/** Every character of `text` is in a span, except the marks around bold and code. */
export function spansOf(text: string, mentionable: readonly string[]): Span[] {
  if (!/\*\*|[`@＠]|:\/\//.test(text)) return [{ kind: "text", text }];
  const mentions = mentionable
    .toSorted((a, b) => b.length - a.length)
    .map((name) => `[@＠]${escapeRegExp(name)}`);
  return split(text, new RegExp([...formats, ...mentions].join("|"), "giu"));
}
