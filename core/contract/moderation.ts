/** What found something abusive. */
export type FlagSource = "word-list" | "model";

export const flagSources: Record<FlagSource, string> = {
  "word-list": "The word list",
  model: "The model",
};

export type WordsKind = "post" | "option" | "reason" | "instruction" | "ballot" | "name";

/** Something that looks abusive, and that no host has hidden or dismissed yet. */
export interface OpenFlag {
  id: string;
  source: FlagSource;
  kind: WordsKind;
  text: string;
  /** Who wrote it, and in which group of which study, as far as these apply. */
  about: string[];
  /** The id of its study, or of its discussion if that has none. */
  dataset: string;
  /** The event that holds the words. Absent for a flagged name, which is in no event. */
  event?: { discussion: string; seq: number };
}

/** Words of a class that its host has yet to let through. */
export interface WaitingWords {
  /** The key by which an approval names these words within their room. */
  item: string;
  kind: WordsKind;
  text: string;
  /** They cannot be let through until their flag is settled. */
  flagged: boolean;
}

/** All that waits in one group's room. */
export interface WaitingRoom {
  discussion: string;
  group: number;
  /** The number of its question. */
  question: number;
  words: WaitingWords[];
}

export interface HiddenName {
  /** The id of its flag. */
  flag: string;
  name: string;
}
