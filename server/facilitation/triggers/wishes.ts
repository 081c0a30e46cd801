import { namePattern } from "@/core/basics/text";
import type { ControlChange } from "@/core/room/controls";
import { voteUnderWay } from "@/core/room/decide-controls";
import { byFacilitator } from "@/core/room/events";
import { contactWords } from "@/core/room/mentions";
import type { Post, RoomState } from "@/core/room/state";
import { mentionedAgent } from "@/server/facilitation/toolkit/answers";
import { type Draft, silence } from "@/server/facilitation/toolkit/draft";
import type { Situation, Turn } from "@/server/facilitation/toolkit/facilitator";
import { isQuestion, latestPeoplePosts } from "@/server/facilitation/toolkit/reading";
import { questionsOf, type Trigger } from "@/server/facilitation/toolkit/trigger";
import type { Language } from "@/server/platform/language";

const wishes = {
  wishAsked: { mode: "asked" },
  wishPause: { pauseMinutes: 5 },
  wishLess: { frequency: "rarely" },
  wishMore: { mode: "proactive", frequency: "often", pauseMinutes: 0 },
  wishShorter: { length: "short" },
  wishWilder: { creativity: "wild" },
  wishCritic: { role: "devils-advocate" },
} as const satisfies Record<string, ControlChange>;

function agentNames({ setup }: RoomState): RegExp {
  const names = setup.agents.flatMap(({ name, aliases = [] }) => [name, ...aliases]);
  return namePattern([...names, ...contactWords(setup)]);
}

/**
 * "Can you keep it short?" is a wish. "What are the risks? Keep it short" is a question, and "How do
 * we get staff to speak up?" is about someone else.
 */
function isOnlyWish(
  { cue }: Language,
  text: string,
  name: keyof typeof wishes | "dismissal",
): boolean {
  const found = cue(name).exec(text);
  if (!found) return false;
  const [before, after] = [text.slice(0, found.index), text.slice(found.index + found[0].length)];
  const leadIn = before.split(/[.!?,;:。！？]/).at(-1) ?? "";
  const otherSentences = `${before.slice(0, before.length - leadIn.length)} ${after.replace(/^[^.!?,;:。！？]*[?？]?/, "")}`;
  const asks = /[?？]/.test(otherSentences) || cue("request").test(`${before} ${after}`);
  return !asks && (name === "dismissal" || cue("wishLeadIn").test(leadIn));
}

const readWishes = new WeakMap<Post, ControlChange | undefined>();

/** The change that a post asks for in plain words, if the room allows changes. */
export function wishIn({ room, language }: Situation, post: Post): ControlChange | undefined {
  if (room.setup.controlAccess === "nobody" || !post.text) return undefined;
  if (!readWishes.has(post)) {
    const text = post.text.slice(0, 400).replace(agentNames(room), " ");
    const names = isQuestion(room, post) ? (Object.keys(wishes) as (keyof typeof wishes)[]) : [];
    const named = names.find((name) => isOnlyWish(language, text, name));
    const dismissed = isOnlyWish(language, text, "dismissal") ? wishes.wishAsked : undefined;
    readWishes.set(post, named ? wishes[named] : dismissed);
  }
  return readWishes.get(post);
}

export function wishTrigger(situation: Situation): Trigger | undefined {
  const { room, cursor } = situation;
  if (room.status !== "running" || room.setup.controlAccess === "nobody") return undefined;
  const post = latestPeoplePosts(room, 10).findLast(
    (candidate) => candidate.seq > (cursor.wish?.seq ?? 0) && wishIn(situation, candidate),
  );
  return post && { kind: "mention", lane: "wish", at: post.at, answering: [post] };
}

/** Plain words only ever propose a change: someone with the right to must confirm it. */
export function answerWish(turn: Turn): Draft {
  const { room, language, trigger } = turn;
  const [post] = questionsOf(trigger);
  const agent = mentionedAgent(turn) ?? room.setup.agents[0]?.id;
  if (!post || !agent) return silence("script");
  const waits = voteUnderWay(room, byFacilitator);
  const text = language.say(waits ? "wishWaits" : "wish");
  const proposal = waits ? undefined : wishIn(turn, post);
  return { type: "post", engine: "script", agent, move: "propose-change", text, proposal };
}
