import { z } from "zod";
import { openOptions } from "@/core/room/board";
import { present } from "@/core/room/state";
import { wordLimit } from "@/server/facilitation/toolkit/controls";
import type { Draft, Turn } from "@/server/facilitation/toolkit/facilitator";
import { moment, roomPrompt, waitingFor } from "@/server/facilitation/toolkit/prompt";
import { realCitations, silentSince } from "@/server/facilitation/toolkit/reading";
import { offeredMoves } from "./gate";
import { hats } from "./hats";
import { type Move, moves, replyForm } from "./prompts";
import type { Settings } from "./settings";

/** Forgiving about the side fields, for servers that do not enforce a schema. */
const reply = z.object({
  // Anthropic can refuse a schema that asks for reasoning, so the model is asked for a note.
  note: z.string().catch(""),
  options: z.array(z.object({ label: z.string(), post: z.number() })).catch([]),
  group: z.enum(["exploring", "ready", "agreed"]).catch("exploring"),
  agreedOn: z.array(z.string()).catch([]),
  hat: z.enum(hats),
  move: z.string(),
  text: z.string(),
  cites: z.array(z.number()).catch([]),
  idea: z.string().nullable().catch(null),
});

const offers = new Map<string, z.ZodType>();

function offer(offered: Move[]): z.ZodType {
  const key = offered.join();
  const schema = offers.get(key) ?? reply.extend({ move: z.enum([...offered, "pass"]) });
  offers.set(key, schema);
  return schema;
}

function system({ guidance, hats: prompts }: Settings): string {
  const each = hats.map((hat) => `${hat}: ${prompts[hat].role} ${prompts[hat].situations}`);
  return [guidance, `The hats:\n${each.join("\n")}`, replyForm].join("\n\n");
}

function task(turn: Turn<Settings>, offered: Move[]): string[] {
  const { room, trigger, now, settings } = turn;
  if (turn.muted) return ["You may not post now. Only read the room, and pass."];
  const [words, summaryWords, answerWords] = (
    ["words", "summaryWords", "answerWords"] as const
  ).map((name) => wordLimit(room, settings.gate[name]));
  const silence = Math.round((now - silentSince(room)) / 1000);
  const cause = trigger.answering
    ? `You were addressed in ${waitingFor(trigger)}. Answer in one post of at most ${answerWords} words. Do not pass.`
    : trigger.kind === "lull"
      ? `Nobody has posted for ${silence} seconds. Ask something that is easy to answer.`
      : "Nobody has asked you anything. Pass unless the group needs you.";
  const asked = room.motion?.reopens ? "take its decision back" : "confirm a decision on the board";
  const limit = `A post over ${words} words (a summary, ${summaryWords}) is thrown away.`;
  return [
    ...(room.decision ? ["The group has confirmed its decision. Do not unsettle it."] : []),
    ...(room.motion ? [`The group is being asked to ${asked}.`] : []),
    cause,
    ...(trigger.answering ? [] : [limit]),
    `Moves open to you:\n${offered.map((move) => `- ${move}: ${moves[move]}`).join("\n")}`,
  ];
}

/** The model's word alone does not end the search for ideas: the room must bear it out. */
function mayConverge({ room, now }: Turn): boolean {
  const { startedAt, schedule, setup, phaseChange } = room;
  return (
    !phaseChange &&
    now >= (startedAt + schedule.convergesAt) / 2 &&
    present(room).every((person) => person.posts > 0) &&
    (!setup.board || openOptions(room).length > 1)
  );
}

/** One call reads the options, judges the group, and decides which hat says what. */
export async function modelTurn(turn: Turn<Settings>): Promise<Draft> {
  const { room, trigger, now, settings } = turn;
  const offered = turn.muted ? [] : offeredMoves(turn, trigger);
  const prompt = roomPrompt(room, system(settings), [...moment(turn), ...task(turn, offered)]);
  const said = await turn.askJson({ prompt, maxTokens: 700 }, reply, offer(offered));
  if (!said) return { engine: "model" };

  const justDeclined = now - (room.declinedAt ?? 0) < 120_000;
  const read: Draft = {
    engine: "model",
    reasoning: said.note,
    options: said.options.slice(0, 10).map(({ label, post }) => ({ label: label.trim(), post })),
    motion: said.group === "agreed" && !justDeclined ? said.agreedOn : undefined,
    converge: said.group !== "exploring" && mayConverge(turn) ? "ready" : undefined,
  };
  if (said.move === "pass" && !trigger.answering) return read;
  const move = said.move === "pass" ? "answer" : said.move;
  return {
    ...read,
    agent: move === "confirm" ? "blue" : said.hat,
    move,
    text: said.text,
    cites: move === "summarise" ? realCitations(room, said.cites) : undefined,
    idea: (["offer-idea", "answer"].includes(move) && said.idea?.trim()) || undefined,
    unverified: said.hat === "white" || move === "give-fact" || undefined,
  };
}
