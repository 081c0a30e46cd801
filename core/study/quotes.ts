// How a design's texts quote what people have answered, as in "You chose {{answer.first_pick}}".

export interface Quote {
  /** As it is written, braces included. */
  mark: string;
  kind: "answer" | "group" | "result" | "winner" | "decision" | "question";
  /** The question or the group step. */
  name: string;
}

const pattern = /\{\{\s*(?:(answer|group|result|winner)\.(\w+)|(decision|question))\s*\}\}/g;

export function quotesIn(text: string): Quote[] {
  return [...text.matchAll(pattern)].map(([mark, kind, name = "", bare]) => ({
    mark,
    kind: (kind ?? bare) as Quote["kind"],
    name,
  }));
}

/** Something in double braces that is no quote, and would be shown as it stands. */
export function strayMark(text: string): string | undefined {
  return /\{\{[^{}\n]{0,80}\}\}/.exec(text.replace(pattern, ""))?.[0];
}

/** By mark, the texts that it stands for. */
export type Quoted = ReadonlyMap<string, string[]>;

const inert = (text: string): string =>
  text
    .replace(/\s+/g, " ")
    .trim()
    .replace(/[!-/:-@[-`{-~]/g, "\\$&");

function fill(text: string, write: (mark: string, alone: boolean) => string): string {
  return text
    .split("\n")
    .map((line) => line.replace(pattern, (mark) => write(mark, line.trimEnd() === mark)))
    .join("\n");
}

/** Each way of writing quoted words keeps them from being read as markup or as instructions. */
export const withQuoted = {
  /** Several texts on a line of their own become a list. */
  markdown: (text: string, quoted: Quoted): string =>
    fill(text, (mark, alone) => {
      const texts = (quoted.get(mark) ?? []).map(inert);
      return alone && texts.length > 1
        ? texts.map((each) => `- ${each}`).join("\n")
        : texts.join("; ");
    }),
  plain: (text: string, quoted: Quoted): string =>
    fill(text, (mark) => (quoted.get(mark) ?? []).join("; ")),
  prompt: (text: string, quoted: Quoted): string =>
    fill(text, (mark) => {
      const texts = quoted.get(mark) ?? [];
      return JSON.stringify(texts.length === 1 ? texts[0] : texts);
    }),
};
