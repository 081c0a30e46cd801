import { z } from "zod";
import { pick } from "@/core/basics/random";
import { comparable } from "@/core/basics/text";
import { defaultControls } from "@/core/room/controls";
import { noRepeat, withinWords } from "@/server/facilitation/gate/draft-rules";
import { flooding, lullEnded, questionWaiting } from "@/server/facilitation/gate/rules";
import {
  mentionedAgent,
  rationedAnswer,
  scriptedAnswer,
} from "@/server/facilitation/toolkit/answers";
import { byFrequency, wordLimit } from "@/server/facilitation/toolkit/controls";
import { type Draft, type DraftPost, silence } from "@/server/facilitation/toolkit/draft";
import type { Kind, Situation, Turn } from "@/server/facilitation/toolkit/facilitator";
import { moment, roomPrompt, waitingFor } from "@/server/facilitation/toolkit/prompt";
import { memoryOf, realCitations } from "@/server/facilitation/toolkit/reading";
import { latestSummary, type Summary, summaryLines } from "@/server/facilitation/toolkit/summary";
import { closing, lull, mentionOfEach } from "@/server/facilitation/triggers/triggers";
import type { Ask } from "@/server/models/consultation";
import { fromEach } from "@/server/models/consultation";
import { currentRun, floorOpens, floorToPeople, interjection, roundSoFar } from "./floor";
import { assess, casting, contribute } from "./prompts";
import { type Persona, persona, personasOf, type Settings, settings } from "./settings";

const assessment = z.object({ topic: z.string(), intent: z.string(), confidence: z.number() });
const contribution = z.object({
  text: z.string(),
  nominate: z.string().nullable().catch(null),
  summary: z.string().nullable().catch(null),
});
const seed = z.object({ text: z.string(), cites: z.array(z.number()).catch([]) });
const cast = z.object({ personas: z.array(z.object({ name: z.string(), expertise: z.string() })) });

function personaWords({ design, words, linearWords }: Settings): number {
  return design === "linear" ? linearWords : words;
}

function threshold({ room, settings: chosen }: Situation<Settings>): number {
  return chosen.threshold + byFrequency(room, { rarely: 1, sometimes: 0, often: -2 });
}

/** The personas share one summary, which whoever speaks keeps up to date. */
const summaryOf = (turn: Turn): Summary | undefined =>
  memoryOf(turn)?.reading as Summary | undefined;

function asking(turn: Turn<Settings>, who: Persona, task: string, keepsSummary = false): Ask {
  const { room } = turn;
  const others = personasOf(turn.settings).filter(({ id }) => id !== who.id);
  const company = `The other experts are: ${others.map(({ name }) => name).join(", ") || "none"}.`;
  const system = `${turn.settings.guidance}\n\nYour name is ${who.name}. ${who.expertise} ${company}`;
  return {
    agent: who.id,
    maxTokens: 600,
    prompt: (budgetChars) => {
      const remembered = summaryLines(
        room,
        summaryOf(turn),
        keepsSummary ? budgetChars : undefined,
      );
      return roomPrompt(turn, system, [...moment(turn), ...remembered, task])(budgetChars);
    },
  };
}

async function personaSpeaks(turn: Turn<Settings>, who: Persona, move: string): Promise<DraftPost> {
  const { room, trigger, settings: chosen } = turn;
  const asked = trigger.kind === "mention" ? `You were called on in ${waitingFor(trigger)}. ` : "";
  const task = `${asked}Write at most ${wordLimit(room, personaWords(chosen))} words. ${contribute}`;
  const said = await turn.askJson(asking(turn, who, task, true), contribution);
  const next = personasOf(chosen).find(
    ({ id, name }) => id !== who.id && comparable(name) === comparable(said?.nominate ?? ""),
  );
  const summary = latestSummary(room, said?.summary, summaryOf(turn));
  const reading = summary && { value: summary, inWords: summary.text };
  return {
    type: "post",
    engine: "model",
    agent: who.id,
    move,
    text: said?.text ?? "",
    to: next && [next.id],
    reading,
  };
}

async function sageSpeaks(turn: Turn<Settings>): Promise<Draft> {
  const { room, settings: chosen } = turn;
  if (!room.lastPersonPost) return silence("script");
  const task = `Write at most ${wordLimit(room, chosen.sageWords)} words.`;
  const prompt = roomPrompt(turn, chosen.sage, [...summaryLines(room, summaryOf(turn)), task]);
  const said = await turn.askJson({ agent: "sage", prompt, maxTokens: 600 }, seed);
  const cites = realCitations(room, said?.cites ?? []);
  return {
    type: "post",
    engine: "model",
    agent: "sage",
    move: "synthesise",
    text: said?.text ?? "",
    marks: { cites },
  };
}

/** Every persona rates what it could add. The most confident above the threshold speaks. */
async function selfSelect(turn: Turn<Settings>): Promise<Draft> {
  const { room, settings: chosen } = turn;
  const views = await fromEach(personasOf(chosen), async (who) => {
    const view = await turn.askJson(asking(turn, who, assess), assessment);
    return { who, ...view, confidence: Math.min(Math.max(view?.confidence ?? 0, 0), 10) };
  });
  const reasoning = views
    .map(
      (view) =>
        `${view.who.name}: confidence ${view.confidence}. ${view.topic ?? ""} / ${view.intent ?? ""}`,
    )
    .join("\n");
  const bar = threshold(turn);
  const best = Math.max(...views.map(({ confidence }) => confidence));
  const keenest = views.filter(({ confidence }) => confidence === best && confidence > bar);
  const speaker = pick(keenest, turn.random)?.who;
  if (!speaker) return { ...silence("model"), reasoning };
  const move = currentRun(room).at(-1)?.voice?.agent === speaker.id ? "continued" : "self-selected";
  const passed = views.map(({ who }) => who.id).filter((id) => id !== speaker.id);
  return {
    ...(await personaSpeaks(turn, speaker, move)),
    reasoning,
    marks: { passed },
    value: best,
  };
}

function speak(turn: Turn<Settings>): Draft | Promise<Draft> {
  const { room, trigger, settings: chosen } = turn;
  const rationed = rationedAnswer(turn);
  if (rationed) return rationed;
  const everyone = personasOf(chosen);
  if (trigger.kind === "closing" || mentionedAgent(turn) === "sage") return sageSpeaks(turn);
  if (chosen.design === "linear" && trigger.kind !== "mention") {
    const next = everyone[roundSoFar(room)];
    return next ? personaSpeaks(turn, next, "in-order") : sageSpeaks(turn);
  }
  const called = mentionedAgent(turn) ?? currentRun(room).at(-1)?.to?.[0];
  const nominee = everyone.find(({ id }) => id === called);
  return nominee ? personaSpeaks(turn, nominee, "nominated") : selfSelect(turn);
}

export const yesAnd: Kind<Settings> = {
  settings,
  model: "required",
  cast: (chosen, { say }) => ({
    agents: [
      ...personasOf(chosen).map(({ id, name }) => ({ id, name })),
      { id: "sage", name: say("names.sage"), aliases: ["Sage"] },
    ],
    answerer: "sage",
    controls: { ...defaultControls, ...chosen.controls },
  }),
  triggers: [
    (s) => mentionOfEach(s, s.settings.answerWithinSec),
    floorOpens,
    (s) => lull(s, { lullSec: s.settings.lullSec, gapSec: s.settings.lullSec }),
    closing,
  ],
  gate: [questionWaiting, interjection, lullEnded, floorToPeople, flooding],
  draftRules: [
    {
      name: "not-confident-enough",
      blocks: (check, { value = Infinity }) => value <= threshold(check),
    },
    withinWords((chosen, move) =>
      move === "synthesise" ? chosen.sageWords : personaWords(chosen),
    ),
    noRepeat,
  ],
  speak,
  cover: (turn) => scriptedAnswer(turn, "unavailable"),
  async tailor(problem, ask) {
    const prompt = () => ({ system: casting, user: JSON.stringify(problem) });
    const said = await ask({ prompt, maxTokens: 700 }, cast);
    const personas = z.array(persona).min(1).safeParse(said?.personas.slice(0, 3)).data;
    return personas && { personas };
  },
};
