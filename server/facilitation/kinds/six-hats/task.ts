import { clockTime } from "@/core/basics/text";
import { goRoundsLeft } from "@/core/room/go-rounds";
import { present, timeLeft } from "@/core/room/state";
import { wordLimit } from "@/server/facilitation/toolkit/controls";
import type { Turn } from "@/server/facilitation/toolkit/facilitator";
import { waitingFor } from "@/server/facilitation/toolkit/prompt";
import { memoryOf, silentSince, wasCalledInVain } from "@/server/facilitation/toolkit/reading";
import { summaryLines } from "@/server/facilitation/toolkit/summary";
import { isAhead } from "@/server/facilitation/toolkit/trigger";
import { allowance } from "./gate";
import { hatsToOffer, nextHat, nextHatAt, occasionOf } from "./go-rounds";
import { nextMilestoneAt } from "./milestone-times";
import type { Move } from "./prompts";
import { readingOf } from "./reading";
import type { Settings } from "./settings";

const longSilenceMs = 180_000;
const timeToAnswerMs = 60_000;
const soonSec = 40;

function occasion(turn: Turn<Settings>): string {
  const { room, trigger, now, settings, onlyUrgent } = turn;
  const [words = 0, summaryWords, answerWords] = (
    ["words", "summaryWords", "answerWords"] as const
  ).map((name) => wordLimit(room, settings.gate[name]));
  const owed = (more: number): string => `At most ${words + more} words. Do not pass.`;
  if (trigger.kind === "mention")
    return `You were addressed in ${waitingFor(trigger)}. Answer in one post of at most ${answerWords} words. Do not pass.`;
  const { hat, sumsUp } = (trigger.kind === "go-round" && occasionOf(turn)) || {};
  if (hat) return `Open a go-round in the ${hat} hat. ${owed(0)}`;
  if (sumsUp)
    return `The answers to your ${sumsUp.hat} go-round have just appeared. Do not list them again. Say what they show together, such as a fact that only one person had or a clash, leave nobody's need out, and ask what follows. ${owed(5)}`;
  if (trigger.kind === "phase")
    return `The time for choosing begins, which their screens tell them, so say nothing of time. Meet the greatest need that is open. If there is none, say where they stand, and ask about the option, caveat or person that has had least attention. ${owed(0)}`;
  if (trigger.kind === "final-call")
    return `This is the final call, with about ${turn.language.duration(timeLeft(room, isAhead(trigger) ? trigger.postAt : now))} left, which you say. Sum up where they stand and why, by the very latest posts and with no roll call. If a mistake is open, put the one question that tests it. Ask by name whoever differs or has only gone along where they land, and everyone for a final answer. ${owed(5)}`;
  const limit = `A post over ${words} words (a summary, ${summaryWords}), or with more than two questions, is thrown away.`;
  if (trigger.kind === "lull")
    return `Nobody has posted for ${Math.round((now - silentSince(room)) / 1000)} seconds. Do not pass: meet the greatest need that is open, or give the next step. ${limit}`;
  const sinceSec = Math.round((now - (room.lastFacilitatorPost?.at ?? now)) / 1000);
  return onlyUrgent
    ? `You last spoke ${sinceSec} seconds ago, and it is not your turn. Pass, unless it is urgent and worth one of the ${Math.max(0, allowance(turn))} urgent posts that you have left. ${limit}`
    : `Post if the group needs you, and otherwise pass. ${limit}`;
}

/** Two posts in quick succession leave no time to answer the first. */
function announcementLine({ room, now, trigger }: Turn): string | false {
  const seconds = Math.round((nextMilestoneAt(room) - now) / 1000);
  return (
    trigger.kind === "tick" &&
    seconds <= soonSec &&
    `You will speak anyway in ${seconds} seconds, so leave to that post whatever can wait.`
  );
}

function goRoundLine(turn: Turn): string {
  const { room, now } = turn;
  const next = nextHat(turn);
  const worn = room.goRounds.map(({ hat }) => hat).join(", ") || "none";
  const advice = next && now >= nextHatAt(room, next) ? ` A ${next} one is about due.` : "";
  return `Go-rounds so far: ${worn}. There is time for ${goRoundsLeft(room)} more, now in these hats: ${hatsToOffer(turn).join(", ")}.${advice}`;
}

/** Those who did not answer when it called on them, or who have been silent for minutes while others talked. */
function unresponsive({ room, now }: Turn): string[] {
  const latest = room.lastPersonPost?.at ?? 0;
  return present(room)
    .filter(
      (person) =>
        wasCalledInVain(room, person, now - timeToAnswerMs) ||
        latest - (person.lastPostAt ?? room.startedAt) > longSilenceMs,
    )
    .map(({ name }) => name);
}

/** The end of the prompt: what the model knew last time, and what it is asked for now. */
export function task(turn: Turn<Settings>, offered: Move[], budgetChars: number): string[] {
  const { room, now, trigger } = turn;
  const memory = memoryOf(turn);
  const { summary, ...reading } = readingOf(turn);
  const asked = room.motion?.reopens ? "take its decision back" : "confirm a decision";
  const silent = unresponsive(turn);
  const lines = [
    ...summaryLines(room, summary, budgetChars),
    memory && `Your reading up to post ${memory.seq}: ${JSON.stringify(reading)}`,
    memory?.unsent &&
      `The group never saw your last draft. Keep, change or drop it in the light of the newer posts: ${JSON.stringify(memory.unsent.text)}`,
    `It is now ${clockTime(now - room.startedAt)}.`,
    room.decision && "The group has confirmed its decision. Do not unsettle it.",
    room.motion && `A button on their screens is asking them to ${asked}, so you need not.`,
    ...(turn.muted
      ? ["You cannot post now. Bring your reading up to date, and pass."]
      : [
          silent.length > 0 &&
            `These are not responding, so do not call on them or let the group wait for them: ${JSON.stringify(silent)}`,
          offered.includes("go-round") && trigger.kind !== "go-round" && goRoundLine(turn),
          announcementLine(turn),
          occasion(turn),
          `Moves open to you: ${offered.join(", ")}`,
        ]),
  ];
  return lines.filter((line) => typeof line === "string");
}
