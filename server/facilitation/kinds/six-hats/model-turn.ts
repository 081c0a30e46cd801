import { z } from "zod";
import { openOptions } from "@/core/room/board";
import { present } from "@/core/room/state";
import { type Draft, type Findings, hasWords, silence } from "@/server/facilitation/toolkit/draft";
import type { Turn } from "@/server/facilitation/toolkit/facilitator";
import { moment, roomPrompt, roomPromptToFit } from "@/server/facilitation/toolkit/prompt";
import { realCitations } from "@/server/facilitation/toolkit/reading";
import { offeredHats, offeredMoves } from "./gate";
import { hats } from "./hats";
import { convergesByClock } from "./milestone-times";
import { isMilestone } from "./milestones";
import {
  abuseForm,
  briefGuidance,
  goRoundForm,
  guidance,
  hatPrompts,
  type Move,
  moves,
  openingPrompt,
  replyForm,
} from "./prompts";
import {
  abusiveSchema,
  abusiveWords,
  changesSchema,
  inWords,
  offersFrom,
  updated,
} from "./reading";
import { howToCall } from "./script";
import type { Settings } from "./settings";
import { task } from "./task";

/** Forgiving about the side fields, for servers that do not enforce a schema. */
const reply = z.object({
  reading: changesSchema.nullable().catch(null),
  options: z.array(z.object({ label: z.string(), post: z.number() })).catch([]),
  group: z.enum(["exploring", "ready", "agreed"]).catch("exploring"),
  agreedOn: z.array(z.string()).catch([]),
  // Anthropic can refuse a schema that asks for reasoning, so the model is asked for a note.
  note: z.string().catch(""),
  urgency: z.enum(["ordinary", "urgent"]).catch("ordinary"),
  hat: z.enum(hats),
  move: z.enum([...moves, "pass"]).catch("compare"),
  text: z.string(),
  cites: z.array(z.number()).catch([]),
  idea: z.string().nullable().catch(null),
  abusive: abusiveSchema.nullable().catch(null),
});

const offers = new Map<string, z.ZodType>();

function offer(offered: Move[], { flagsAbuse }: Settings): z.ZodType {
  const key = [...offered, flagsAbuse].join();
  const schema =
    offers.get(key) ??
    reply.omit({ abusive: true }).extend({
      reading: changesSchema,
      move: z.enum([...offered, "pass"]),
      ...(flagsAbuse && { abusive: abusiveSchema }),
    });
  offers.set(key, schema);
  return schema;
}

function system({ room, settings }: Turn<Settings>, brief: boolean): string {
  const each = hats.map((hat) => {
    const { role, situations } = settings.hats[hat];
    // A researcher's own wording is the treatment, and is sent whole.
    return brief && situations === hatPrompts[hat].situations
      ? `${hat}: ${role}`
      : `${hat}: ${role} ${situations}`;
  });
  const main = brief && settings.guidance === guidance ? briefGuidance : settings.guidance;
  const form = settings.flagsAbuse ? `${replyForm}\n${abuseForm}` : replyForm;
  const goRounds = room.setup.goRounds ? [goRoundForm] : [];
  return [main, `The hats:\n${each.join("\n")}`, ...goRounds, form].join("\n\n");
}

/**
 * The model's word alone does not end the search for ideas: the room must bear it out. Shortly before
 * the clock would end it, though, a post brings the announcement forward, so that there is one post and not two.
 */
function mayConverge(
  { room, now, settings }: Turn<Settings>,
  said: z.infer<typeof reply>,
): boolean {
  const { startedAt, schedule, setup, phaseChange } = room;
  if (said.group === "exploring" || phaseChange || now < (startedAt + schedule.convergesAt) / 2)
    return false;
  const isNear = convergesByClock(room) && schedule.convergesAt - now < settings.gate.gapSec * 1000;
  if (said.move !== "pass" && said.move !== "go-round" && isNear) return true;
  return (
    (said.urgency !== "urgent" || said.move === "pass") &&
    present(room).every((person) => person.posts > 0) &&
    (!setup.board || openOptions(room).length > 1)
  );
}

/** One call brings the reading up to date, judges the moment, and decides which hat says what. */
export async function modelTurn(turn: Turn<Settings>): Promise<Draft> {
  const { room, trigger, now, settings } = turn;
  const offered = turn.muted ? [] : offeredMoves(turn, trigger);
  const prompt = roomPromptToFit(turn, (brief, budgetChars) => [
    system(turn, brief),
    [...moment(turn), ...task(turn, offered, budgetChars)],
  ]);
  const said = await turn.askJson({ prompt, maxTokens: 800 }, reply, offer(offered, settings));
  if (!said) return silence("model");

  const reading = said.reading && updated(turn, said.reading);
  const urgent = said.urgency === "urgent" && said.move !== "pass";
  const settled = !urgent && now - (room.declinedAt ?? 0) >= 120_000;
  const read: Findings = {
    engine: "model",
    reasoning: said.note,
    reading: reading ? { value: reading, inWords: inWords(reading) } : undefined,
    abusive: settings.flagsAbuse && said.abusive ? abusiveWords(room, said.abusive) : undefined,
    board: {
      options: said.options.slice(0, 10).map(({ label, post }) => ({ label: label.trim(), post })),
      offers: reading ? offersFrom(room, reading) : undefined,
      motion: said.group === "agreed" && settled ? said.agreedOn : undefined,
      converge: trigger.kind === "tick" && mayConverge(turn, said) ? "ready" : undefined,
    },
  };
  if (said.move === "pass" && trigger.kind !== "mention") return { ...read, type: "silence" };
  const post = { ...read, type: "post", text: said.text } as const;
  const move = said.move === "pass" ? "answer" : said.move;
  if (isMilestone(trigger)) {
    const announcement = {
      agent: trigger.kind === "phase" ? said.hat : "blue",
      move: trigger.kind === "phase" ? "converge" : "final-call",
    };
    return offered.includes(move) ? { ...post, ...announcement } : { ...read, type: "silence" };
  }
  if (move === "go-round") {
    const hatsOffered = offeredHats(turn, trigger);
    // An owed go-round is in the hat that was asked for, whichever the model named.
    const goRound = hatsOffered.find((hat) => hat === said.hat || trigger.kind === "go-round");
    return { ...post, urgent, agent: goRound ?? said.hat, move, goRound };
  }
  return {
    ...post,
    urgent,
    agent: move === "confirm" || trigger.kind === "go-round" ? "blue" : said.hat,
    move,
    idea: (["offer-idea", "answer"].includes(move) && said.idea?.trim()) || undefined,
    marks: {
      cites: move === "summarise" ? realCitations(room, said.cites) : undefined,
      unverified: move === "give-fact" || (said.hat === "white" && move === "answer") || undefined,
    },
  };
}

const opening = z.object({ text: z.string() });

/** Nothing has been said yet, so this call is small and quick. Code adds how to call on the facilitator. */
export async function openingTurn(turn: Turn<Settings>): Promise<Draft> {
  const { language, settings } = turn;
  const facts = [`Write in ${language.catalogue.language.name}.`, openingPrompt];
  const said = await turn.askJson(
    { prompt: roomPrompt(turn, settings.guidance, facts), maxTokens: 200 },
    opening,
  );
  if (!said || !hasWords(said.text)) return silence("model");
  const text = `${said.text.trim()} ${howToCall(turn.room, language.say, "none")}`;
  return { type: "post", engine: "model", agent: "white", move: "open", text };
}
