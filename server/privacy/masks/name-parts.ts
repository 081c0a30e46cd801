import { spellings } from "./simplify";

/** What follows a name in Japanese, Chinese or Korean, and is no part of it. */
export const honorifics = "さん|ちゃん|くん|君|様|さま|氏|先輩|先生|同学|同學|老师|老師|씨|님";
const endingHonorific = new RegExp(`(?<=.)(?:${honorifics})$`, "u");

/** One such character can be a whole name, as one letter cannot. */
export const nameCharacter = /[\p{sc=Han}\p{sc=Hangul}]/u;

const segmenter = new Intl.Segmenter("ja", { granularity: "word" });

/** Whether a stretch of a text without spaces is a word of its own, and not part of a longer one. */
export function standsAlone(text: string, from: number, to: number): boolean {
  const start = Math.max(0, from - 8);
  const word = segmenter.segment(text.slice(start, to + 8)).containing(from - start);
  return word?.index === from - start && word.segment.length === to - from;
}

/** 田中太郎 is written with no space, and is called 田中 or 太郎. */
function halves(name: string): string[] {
  const characters = [...name];
  if (characters.length < 3 || !/^[\p{sc=Han}\p{sc=Hangul}]+$/u.test(name)) return [];
  const [first] = segmenter.segment(name);
  const known = [...(first?.segment ?? "")].length;
  // Where the dictionary knows no surname, it has one character or two.
  const cuts = known > 1 && known < characters.length ? [known] : [1, 2];
  return cuts
    .flatMap((cut) => [characters.slice(0, cut), characters.slice(cut)])
    .filter((half) => half.length > 1)
    .map((half) => half.join(""));
}

/** Others write J.R. as JR, or with spaces. */
function initials(parts: string[]): string[] {
  const letters = parts.filter((part) => /^\p{L}$/u.test(part) && !nameCharacter.test(part));
  return letters.length > 1 ? ["", ".", " ", ". "].map((between) => letters.join(between)) : [];
}

function partsOf(name: string): string[] {
  const words = name.split(/[\s,.・·-]+/).map((word) => word.replace(endingHonorific, ""));
  // Someone who joins as "Sam2", "Sam(B)" or 森さくら is still called Sam, 森 or さくら.
  const runs = words.flatMap(
    (word) => word.match(/\p{sc=Han}+|(?:(?!\p{sc=Han})[\p{L}\p{M}'’])+/gu) ?? [],
  );
  return [...words, ...runs, ...runs.flatMap(halves), ...initials(words)].filter(
    (part) => part.length >= 2 || nameCharacter.test(part),
  );
}

/** Whatever others may call these people, in simplified form. */
export const nameParts = (names: string[]): string[] => [
  ...new Set(names.flatMap(spellings).flatMap(partsOf)),
];
