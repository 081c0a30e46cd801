import { fold } from "@/server/studies/forgotten";

/** A text in the form in which masks are looked for. */
interface Simplified {
  text: string;
  /** Where in the original the character at this index begins, or where the text ends. */
  origin(index: number): number;
}

const alreadySimple = /^[ -[\]-_a-~]*$/;
const known = new Map<string, string>();

function simpleForm(character: string): string {
  let form = known.get(character);
  if (form === undefined) {
    form = fold(character.replace(/[’‘ʼ´`]/, "'").normalize("NFKC"))
      .normalize("NFC")
      .replace(/[\p{Pd}−]/gu, "-")
      .replace(/\p{Cf}/gu, "")
      .replace(/\s/g, " ");
    known.set(character, form);
  }
  return form;
}

/**
 * Levels what people type in different ways: letter case, accents, widths, apostrophes, hyphens
 * and spaces. It also drops the backslashes by which Markdown and JSON escape a character.
 */
export function simplify(original: string): Simplified {
  if (alreadySimple.test(original) && !original.includes("  "))
    return { text: original.toLowerCase(), origin: (index) => index };
  const [parts, origins]: [string[], number[]] = [[], []];
  let at = 0;
  for (const character of original) {
    const form = character === "\\" ? "" : simpleForm(character);
    if (form && !(form === " " && parts.at(-1) === " ")) {
      parts.push(form);
      for (let unit = 0; unit < form.length; unit++) origins.push(at);
    }
    at += character.length;
  }
  return { text: parts.join(""), origin: (index) => origins[index] ?? original.length };
}

export const simple = (text: string): string => simplify(text).text.trim();

/** The simplified forms in which a term is looked for. People leave apostrophes out. */
export const spellings = (term: string): string[] => [
  ...new Set([simple(term), simple(term).replaceAll("'", "")]),
];
