// Takes out of a facilitator's posts whatever names it, so that a judge cannot tell the sides apart by that.

import { escapeRegExp, namePattern } from "@/core/basics/text";
import type { TalkLine } from "@/core/contract/compare";
import type { Agent } from "@/core/room/events";
import { hatAgents } from "@/server/facilitation/kinds/six-hats/hats";
import type { BoardAct, Recording } from "@/server/files/transcripts/recording";
import { languageOf } from "@/server/platform/language";

const namesOf = (agents: Agent[]): string[] =>
  agents.flatMap(({ name, aliases = [] }) => [name, ...aliases]);

const plainName = (language: string): string => languageOf(language).say("names.facilitator");

/** Replaces these names in one pass. A name of one word must match in case, since "Engineer" is also a word. */
function renamed(text: string, names: Map<string, string>): string {
  if (names.size === 0) return text;
  const folded = new Map([...names].map(([name, by]) => [name.toLowerCase(), by]));
  return text.replace(
    namePattern([...names.keys()]),
    (found) =>
      names.get(found) ?? (found.includes(" ") ? folded.get(found.toLowerCase()) : found) ?? found,
  );
}

function withTexts(recording: Recording, rewrite: (text: string) => string): Recording {
  const messages = recording.messages.map((each) => ({ ...each, text: rewrite(each.text) }));
  return { ...recording, messages };
}

/** People in a past room called its agents by name. They now call "Facilitator", which favours neither side. */
export function callingNobodyByName(recording: Recording, agents: Agent[]): Recording {
  const plain = plainName(recording.language);
  const names = new Map(namesOf(agents).map((name) => [name, plain]));
  return withTexts(recording, (text) => renamed(text, names));
}

/** A side that does not answer to "Facilitator" hears its own name there, or it would miss every question. */
export function callingByName(recording: Recording, agents: Agent[]): Recording {
  const pattern = namePattern([plainName(recording.language)]);
  const [first] = agents;
  if (!first || namesOf(agents).some((name) => name.search(pattern) === 0)) return recording;
  return withTexts(recording, (text) => text.replace(pattern, () => first.name));
}

/**
 * Makes the function that blinds one side's posts. Any facilitator may speak of hats, so their names
 * go on both sides. `people` gives each speaker's own name, by the name that they had in the replay.
 */
export function blinder(
  agents: Agent[],
  language: string,
  people: Map<string, string>,
): (text: string) => string {
  const telling = namesOf([...agents, ...hatAgents(languageOf(language))]).filter(
    (name) => !people.has(name),
  );
  const anyName = telling.map(escapeRegExp).join("|");
  const heading = new RegExp(
    `^[\\p{Emoji_Presentation}\\s*_[(]*(?:${anyName})(?:[*_]*\\s*[:：—–]|[\\])]:?)[*_]*\\s*`,
    "gimu",
  );
  const names = new Map([
    ...telling.map((name) => [name, plainName(language)] as const),
    ...people,
  ]);
  return (text) => renamed(text.replace(heading, "").replace(/🎩\s*/gu, ""), names) || text;
}

const boardWords: Record<BoardAct["act"], string> = {
  add: "adds",
  back: "supports",
  object: "objects to",
  none: "takes back their view of",
  confirm: "confirms",
  decline: "turns the proposal down",
  reopen: "asks to reopen",
};

/** What people said and did, in order. A facilitator may speak of the board, so a judge must see that too. */
export function talkOf({ messages, boardActs = [] }: Recording): TalkLine[] {
  const acts = boardActs.map(({ t, speaker, act, options }) => ({
    t,
    speaker,
    text: `(On the board) ${boardWords[act]} ${options.map((label) => `“${label}”`).join(", ")}`.trim(),
  }));
  return [...messages, ...acts].sort((a, b) => a.t - b.t);
}
