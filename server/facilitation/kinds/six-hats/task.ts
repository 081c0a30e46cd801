import { clockTime } from "@/core/basics/text";
import { timeLeft } from "@/core/room/state";
import { wordLimit } from "@/server/facilitation/toolkit/controls";
import type { Turn } from "@/server/facilitation/toolkit/facilitator";
import { waitingFor } from "@/server/facilitation/toolkit/prompt";
import { memoryOf, silentSince } from "@/server/facilitation/toolkit/reading";
import { allowance } from "./gate";
import { type Move, moves } from "./prompts";
import type { Settings } from "./settings";

function occasion(turn: Turn<Settings>): string {
  const { room, trigger, now, settings, onlyUrgent, language } = turn;
  const [words = 0, summaryWords, answerWords] = (
    ["words", "summaryWords", "answerWords"] as const
  ).map((name) => wordLimit(room, settings.gate[name]));
  if (trigger.answering)
    return `You were addressed in ${waitingFor(trigger)}. Answer in one post of at most ${answerWords} words. Do not pass.`;
  const left = language.duration(timeLeft(room, trigger.ahead?.until ?? now));
  const justSpoke = now - (room.lastFacilitatorPost?.at ?? 0) < 25_000;
  const merged = justSpoke
    ? "You have only just posted, so keep to one short sentence and let your question stand, unless something new cannot wait. Do not pass."
    : `Fit it to where the talk really is, and make the one point that the group most needs in the same post. At most ${words + 5} words. Do not pass.`;
  if (trigger.kind === "phase")
    return `Your post marks the turn towards choosing, and gives the time left (about ${left}). Do not tell them to narrow down if they have only one answer. ${merged}`;
  if (trigger.kind === "final-call")
    return `Your post is the final call, and gives the time left (about ${left}). Help them finish with an answer that each of them has really accepted. ${merged}`;
  const limit = `A post over ${words} words (a summary, ${summaryWords}) is thrown away.`;
  if (trigger.kind === "lull")
    return `Nobody has posted for ${Math.round((now - silentSince(room)) / 1000)} seconds. Do not pass: take up whatever was left open, with a question that is easy to answer. ${limit}`;
  const urgents = `Urgent posts left for now: ${Math.max(0, allowance(turn))}.`;
  return onlyUrgent
    ? `Nobody has asked you anything. An urgent post would go out now, and an ordinary one would be kept for later. ${urgents} ${limit}`
    : `Nobody has asked you anything. Post if the group needs you, and otherwise pass. ${limit}`;
}

/** The end of the prompt: what the model knew last time, and what it is asked for now. */
export function task(turn: Turn<Settings>, offered: Move[], brief: boolean): string[] {
  const { room, now } = turn;
  const memory = memoryOf(turn);
  const asked = room.motion?.reopens ? "take its decision back" : "confirm a decision";
  const lines = [
    memory && `Your reading up to post ${memory.seq}: ${JSON.stringify(memory.reading)}`,
    memory?.unsent &&
      `The group never saw your last draft, which had to wait, so it does not count as asked. Use it only if it is still needed: ${JSON.stringify(memory.unsent.text)}`,
    `It is now ${clockTime(now - room.startedAt)}.`,
    room.decision && "The group has made its decision. Do not unsettle it.",
    room.motion && `A button on their screens is asking them to ${asked}, so you need not.`,
    ...(turn.muted
      ? ["You cannot post now. Bring your reading up to date, and pass."]
      : [
          occasion(turn),
          `Moves open to you:\n${offered.map((move) => (brief ? move : `- ${move}: ${moves[move]}`)).join(brief ? ", " : "\n")}`,
        ]),
  ];
  return lines.filter((line) => typeof line === "string");
}
