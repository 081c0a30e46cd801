/** Postgres stores neither NUL nor half of a surrogate pair. */
export function storable(text: string): string {
  return text.replaceAll("\0", "").toWellFormed();
}

/** Counts code points, so that an emoji is not two characters. */
export function longerThan(text: string, limit: number): boolean {
  return text.length > limit && (text.length > limit * 2 || [...text].length > limit);
}

/** The start of a text, without cutting an emoji in half. */
export function firstChars(text: string, count: number): string {
  return [...text.slice(0, 2 * count)].slice(0, count).join("");
}

/** The start of a text, marked where it is cut, so that 15000 is never read as 15. */
export function shortenedTo(text: string, count: number): string {
  return longerThan(text, count) ? `${firstChars(text, count)}…` : text;
}

let segmenter: Intl.Segmenter | undefined;

/** The segmenter's time grows with the square of a text's length, so it is given a piece at a time. */
const pieces = /[\s\S]{1,200}(?:[\s。、！？]|$)|[\s\S]{1,200}/gu;

export function words(text: string): string[] {
  segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
  const found: string[] = [];
  for (const piece of text.match(pieces) ?? [])
    for (const part of segmenter.segment(piece)) if (part.isWordLike) found.push(part.segment);
  return found;
}

/** Plain English needs no segmenter: each word is a run of letters and digits, or has an apostrophe. */
const notPlainEnglish =
  /[^A-Za-z\d \n!?@()"/%$&*+=“”'’.,:;-]|[.,:;][A-Za-z\d]|(?<![A-Za-z])['’]|['’](?![A-Za-z])/;
const plainWord = /[A-Za-z\d'’]+/g;

/** The same as `words(text).length`, and many times quicker on most posts. */
export function wordCount(text: string): number {
  if (notPlainEnglish.test(text)) return words(text).length;
  let count = 0;
  while (plainWord.test(text)) count++;
  return count;
}

/** A form in which "Board games!" and "board  games" are the same, but ".5" and "5" are not. */
export function comparable(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/(?:[\s,!?;:'"“”‘’。、「」]|(?<=[\p{L}\d.])\.|\.(?!\d))+/gu, " ")
    .trim();
}

export function escapeRegExp(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
}

/** Matches whole names. Only Latin letters and digits extend one, so text without spaces works. */
export function namePattern(names: readonly string[]): RegExp {
  const any = names.toSorted((a, b) => b.length - a.length).map(escapeRegExp);
  return new RegExp(`(?<![\\p{sc=Latin}\\d])(?:${any.join("|")})(?![\\p{sc=Latin}\\d])`, "giu");
}

export function clockTime(ms: number): string {
  const seconds = Math.max(0, Math.round(ms / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** A length of time for a screen: "59:59", and from an hour on "3 h 59 min". */
export function shortTime(
  ms: number,
  inHours = (hours: number, minutes: number): string => `${hours} h ${minutes} min`,
): string {
  const minutes = Math.floor(Math.round(ms / 1000) / 60);
  return minutes < 60 ? clockTime(ms) : inHours(Math.floor(minutes / 60), minutes % 60);
}

/** A seat's code as its card shows it. */
export function printedCode(code: string): string {
  return `${code.slice(0, 4)}-${code.slice(4)}`.toUpperCase();
}

/** Whether a label uses only words that this text has. */
export function isExcerpt(label: string, text: string | undefined): boolean {
  const whole = comparable(text ?? "");
  return comparable(label)
    .split(" ")
    .every((word) => whole.includes(word));
}

/** Words that are quoted inside a sentence must not start a line of their own. */
export const oneLine = (text: string): string => text.replace(/\s+/g, " ");

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A line of a pasted list, without the mark that made it one. */
export const withoutBullet = (line: string): string =>
  line.replace(/^\s*(?:[•·▪◦●]\s*|[-*]\s+)/, "");
