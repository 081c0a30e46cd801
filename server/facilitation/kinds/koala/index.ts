import { z } from "zod";
import { defaultControls } from "@/core/room/controls";
import { reactionEmoji } from "@/core/room/events";
import {
  citeSummary,
  noRepeat,
  onePoint,
  withinWords,
} from "@/server/facilitation/gate/draft-rules";
import { flooding, lullEnded, overtaken, questionWaiting } from "@/server/facilitation/gate/rules";
import { rationedAnswer, scriptedAnswer } from "@/server/facilitation/toolkit/answers";
import { byFrequency, wordLimit } from "@/server/facilitation/toolkit/controls";
import { type Draft, silence } from "@/server/facilitation/toolkit/draft";
import type { GateRule, Kind, Turn } from "@/server/facilitation/toolkit/facilitator";
import { moment, roomPrompt, waitingFor } from "@/server/facilitation/toolkit/prompt";
import { realCitations } from "@/server/facilitation/toolkit/reading";
import {
  amount,
  answering,
  callSec,
  prose,
  startingControls,
} from "@/server/facilitation/toolkit/settings";
import { questionsOf } from "@/server/facilitation/toolkit/trigger";
import { afterPosts, lull, mention } from "@/server/facilitation/triggers/triggers";
import { guidance, replyForm } from "./prompts";

const settings = z.strictObject({
  guidance: prose("Main prompt", guidance),
  thresholds: z
    .strictObject({
      often: amount("When it speaks often", 50, [0, 100]),
      sometimes: amount("When it speaks sometimes", 75, [0, 100]),
      rarely: amount("When it speaks rarely", 90, [0, 100]),
    })
    .prefault({})
    .meta({ title: "Least value of an unprompted post" }),
  burstSec: amount("Posts this close together count once (seconds)", 2, [0.5, 60]),
  lullSec: amount("A long silence lasts (seconds)", 45, [2, 600]),
  words: amount("Most words in an unprompted post", 60, [10, 600]),
  answerWords: amount("Most words in an answer", 250, [10, 600]),
  ...answering,
  controls: startingControls({ breakSilence: false, holdWhileTyping: false, mergeReplies: false }),
  callSec,
});

type Settings = z.infer<typeof settings>;

const weighing = z.object({
  source: z.string().catch(""),
  target: z.string().catch("all"),
  move: z.enum(["comment", "offer-idea", "summarise", "react"]).catch("comment"),
  reply: z.string(),
  reaction: z.enum(reactionEmoji).nullable().catch(null),
  idea: z.string().nullable().catch(null),
  cites: z.array(z.number()).catch([]),
  evaluation: z.string().catch(""),
  value: z.number(),
  decision: z.enum(["submit", "pass"]),
});

/** The paper's model was unreliable at telling whom a post is for, so code decides that. */
const meantForSomeoneElse: GateRule = {
  name: "meant-for-someone-else",
  blocks: ({ seen, trigger }) => trigger.kind === "post" && Boolean(seen.lastPersonPost?.to),
};

/** Only thanks or agreement can be answered with a reaction. */
function wantsWords({ trigger, language: { cue } }: Turn<Settings>): boolean {
  return questionsOf(trigger).some(
    ({ text = "" }) =>
      /[?？]/.test(text) ||
      cue("request").test(text) ||
      !(cue("thanks").test(text) || cue("agreement").test(text)),
  );
}

function task(turn: Turn<Settings>): string {
  const { room, trigger, settings: chosen } = turn;
  if (trigger.kind === "mention") {
    const most = wordLimit(room, chosen.answerWords);
    return `You were named in ${waitingFor(trigger)}, so you must reply, in at most ${most} words.${wantsWords(turn) ? " A reaction will not do." : ""}`;
  }
  const cause = trigger.kind === "lull" ? "The group has gone quiet." : "Nobody has named you.";
  return `${cause} A reply may have at most ${wordLimit(room, chosen.words)} words.`;
}

async function speak(turn: Turn<Settings>): Promise<Draft> {
  const { room, trigger, settings: chosen } = turn;
  const rationed = rationedAnswer(turn);
  if (rationed) return rationed;
  const prompt = roomPrompt(turn, `${chosen.guidance}\n\n${replyForm}`, [
    ...moment(turn),
    task(turn),
  ]);
  const said = await turn.askJson({ prompt, maxTokens: 900 }, weighing);
  if (!said) return silence("model");

  const { source, target, value, decision, evaluation, move } = said;
  const reasoning = `From ${source} to ${target}. Value ${value}, ${decision}. ${evaluation}`;
  if (decision === "pass" && trigger.kind !== "mention") return { ...silence("model"), reasoning };
  const draft = { engine: "model", agent: "koala", reasoning, value } as const;
  if (said.reaction && (move === "react" || !said.reply.trim()) && !wantsWords(turn)) {
    return { ...draft, type: "reaction", move: "react", emoji: said.reaction };
  }
  const cites = move === "summarise" ? realCitations(room, said.cites) : undefined;
  const idea = (move === "offer-idea" && said.idea?.trim()) || undefined;
  return {
    ...draft,
    type: "post",
    move: move === "react" ? "comment" : move,
    text: said.reply,
    marks: { cites },
    idea,
  };
}

export const koala: Kind<Settings> = {
  settings,
  model: "required",
  cast: ({ controls }) => ({
    agents: [{ id: "koala", name: "Koala", aliases: ["コアラ"], eager: true }],
    answerer: "koala",
    controls: { ...defaultControls, ...controls },
  }),
  triggers: [
    (s) => mention(s, s.settings.answerWithinSec),
    (s) => afterPosts(s, s.settings.burstSec * 1000),
    (s) => lull(s, { lullSec: s.settings.lullSec, gapSec: s.settings.lullSec }),
  ],
  gate: [questionWaiting, lullEnded, overtaken(() => 4), meantForSomeoneElse, flooding],
  draftRules: [
    {
      name: "below-threshold",
      blocks: ({ room, trigger, settings: { thresholds } }, { value = 0 }) =>
        trigger.kind !== "mention" && value < byFrequency(room, thresholds),
    },
    withinWords((chosen, _move, unprompted) => (unprompted ? chosen.words : chosen.answerWords)),
    onePoint,
    noRepeat,
    citeSummary,
  ],
  speak,
  cover: (turn) => scriptedAnswer(turn, "unavailable"),
};
