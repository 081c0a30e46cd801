import { namePattern } from "@/core/basics/text";
import type { Agent, Setup } from "./events";
import { postAt, type RoomState, speakerOf } from "./state";

/** "The facilitator said so" and "we need an engineer" talk about someone, not to them. */
const determiner = /\b(?:the|an?|my|our|your|his|her|their|that|this|no|any)\s+$/i;
const request = /[?？]|^\s*(?:can|could|would|will|please|let|ask|what|how|why)\b/i;

const patterns = new Map<string, RegExp>();

function occurrences(text: string, names: readonly string[]): Iterable<RegExpExecArray> {
  const key = names.join("\n");
  if (patterns.size > 2_000) patterns.clear();
  const pattern = patterns.get(key) ?? namePattern(names);
  patterns.set(key, pattern);
  // Most posts name nobody, and matchAll would copy the pattern to find that out.
  return text.search(pattern) < 0 ? [] : text.matchAll(pattern);
}

function calls(text: string, agent: Agent): boolean {
  for (const { index } of occurrences(text, [agent.name, ...(agent.aliases ?? [])])) {
    const before = text.slice(Math.max(0, index - 12), index);
    if (agent.eager || !determiner.test(before) || request.test(text)) return true;
  }
  return false;
}

export const contactWords = ({ contact }: Setup): string[] =>
  contact ? [contact.word, "facilitator"] : [];

/** "@facilitator" reaches the room's AI, whatever that is called. The bare word does not. */
function contacted({ setup }: RoomState, text: string): string[] {
  const { contact } = setup;
  if (!contact) return [];
  for (const { index } of occurrences(text, contactWords(setup)))
    if (/(?<![a-z\d])[@＠]$/i.test(text.slice(Math.max(0, index - 2), index)))
      return [contact.agent];
  return [];
}

/** A person is mentioned by "@Otter", by a post that opens with their name, or by ", Otter?". */
function hails(text: string, name: string): boolean {
  for (const { index, 0: found } of occurrences(text, [name])) {
    const before = text.slice(0, index).trimEnd();
    const closes = /^\s*[?？]/.test(text.slice(index + found.length));
    if (closes || /(?:^|[@＠,、]|\b(?:hey|hi|thanks|thank you))$/i.test(before.slice(-12)))
      return true;
  }
  return false;
}

const suggestion =
  /\b(?:(?:how|what) about|what if|why (?:not|don['’]?t we)|(?:shall|should|could|can) we (?!ask|have|get))|はどう|とかどう|ませんか|いかが/i;
const question =
  /(?:^|[.!?,;]\s*)(?:(?:and|but|so|ok|okay|sorry|wait)\W+)?(?:wh(?:at|y|o|ere|en|ich)|how|is|are|was|do|does|did|can|could|would|will)\b[^.!?]*\?|\byou\b[^.!?]*\?|か[？?。]?$|[のにぜ][？?]|ください|教えて/i;
const demand =
  /^\W*(?:please|tell (?:me|us)|explain|summari[sz]e|sum up|give (?:me|us)|(?:can|could|would) you|what (?:do|does|is|are)|how (?:do|does|long|much|many))\b/i;

/** "How about the rooftop bar?" and "Bowling?" answer a question. "What do you mean?" asks one. */
function asksBack(text: string): boolean {
  const opening = text.slice(0, 400);
  return demand.test(opening) || (question.test(opening) && !suggestion.test(opening));
}

/** The agents and seats that a post speaks to, by name or by replying. */
export function spokenTo(room: RoomState, by: string, text: string, replyTo?: number): string[] {
  const parent = postAt(room, replyTo);
  const found = new Set([
    ...room.setup.agents.filter((agent) => calls(text, agent)).map((agent) => agent.id),
    ...contacted(room, text),
    ...room.people.filter((person) => hails(text, person.name)).map((person) => person.seat),
  ]);
  const answersIt =
    room.setup.agents.some(({ id, asks }) => asks && id === parent?.voice?.agent) &&
    !asksBack(text);
  if (parent && parent.kind !== "announcement" && !answersIt) found.add(speakerOf(parent));
  found.delete(by);
  return [...found];
}
