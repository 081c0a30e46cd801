import { z } from "zod";
import { faults } from "@/core/room/faults";
import { overtaken, questionWaiting } from "@/server/facilitation/gate/rules";
import { rationedAnswer, scriptedAnswer } from "@/server/facilitation/toolkit/answers";
import { type Draft, type DraftPost, hasWords } from "@/server/facilitation/toolkit/draft";
import type { Kind, Turn } from "@/server/facilitation/toolkit/facilitator";
import { moment, roomPrompt, waitingFor } from "@/server/facilitation/toolkit/prompt";
import { mention, tick } from "@/server/facilitation/triggers/triggers";
import { type Ask, ModelFailure } from "@/server/models/consultation";
import { programReply } from "@/server/models/program-protocol";
import { requestFor } from "./request";
import { type Settings, settings, usualName } from "./settings";

const agent = "facilitator";

// Anthropic can refuse a schema that asks for reasoning, so a model is asked for a note.
const postOrSilence = z.object({ note: z.string(), text: z.string().nullable() });
const post = postOrSilence.extend({ text: z.string() });
const reply = programReply.extend({ note: z.string().nullish().catch(undefined) });

function promptFor(turn: Turn<Settings>, mustPost: boolean): Ask["prompt"] {
  const { room, trigger, settings: chosen } = turn;
  if (chosen.address)
    return () => ({ system: "", user: JSON.stringify(requestFor(turn, mustPost)) });
  const system = `${chosen.prompt}

Your name is ${room.setup.agents[0]?.name}. Reply with JSON: "note", one sentence on what the group \
needs, which it never sees, and "text", your post.`;
  const unasked = mustPost
    ? "It is your turn, and you must post."
    : 'It is your turn. If the group is better off without a post, make "text" null.';
  const task =
    trigger.kind === "mention" ? `You were addressed in ${waitingFor(trigger)}. Answer.` : unasked;
  return roomPrompt(turn, system, [...moment(turn), task]);
}

async function speak(turn: Turn<Settings>): Promise<Draft> {
  const rationed = rationedAnswer(turn);
  if (rationed) return rationed;
  const answering = turn.trigger.kind === "mention";
  const mustPost = answering || !turn.settings.mayStaySilent;
  const said = await turn.askJson(
    { prompt: promptFor(turn, mustPost), maxTokens: 1_200 },
    reply,
    mustPost ? post : postOrSilence,
  );
  const draft: DraftPost = {
    type: "post",
    engine: "model",
    agent,
    move: answering ? "answer" : "comment",
    text: said?.text ?? "",
    reasoning: said?.reasoning ?? said?.note ?? undefined,
  };
  if (mustPost && !hasWords(draft.text)) throw new ModelFailure(faults.silent, "silent");
  return draft;
}

/** A researcher's own facilitator: a model that follows their prompt, or their program. */
export const custom: Kind<Settings> = {
  settings,
  model: "required",
  cast: ({ name, answers }, { say }) => ({
    agents: [{ id: agent, name: name === usualName ? say("names.facilitator") : name, asks: true }],
    answerer: answers ? agent : undefined,
  }),
  triggers: [
    (s) => (s.settings.answers ? mention(s, s.settings.answerWithinSec) : undefined),
    (s) => tick(s, s.settings.intervalSec * 1000),
  ],
  gate: [
    // A question that it will never answer must not silence it.
    {
      ...questionWaiting,
      blocks: (check) => check.settings.answers && questionWaiting.blocks(check),
    },
    overtaken(({ mayStaySilent }) => (mayStaySilent ? 6 : Infinity)),
  ],
  draftRules: [],
  speak,
  cover: (turn) => scriptedAnswer(turn, "unavailable"),
};
