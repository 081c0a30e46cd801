import { z } from "zod";
import { pick } from "@/core/basics/random";
import { comparable, words } from "@/core/basics/text";
import { defaultControls } from "@/core/room/controls";
import { present } from "@/core/room/state";
import { type Hat, hatAgents, hats } from "@/server/facilitation/kinds/six-hats/hats";
import { ruleTurn } from "@/server/facilitation/kinds/six-hats/rule-engine";
import { byFrequency } from "@/server/facilitation/toolkit/controls";
import { type Draft, silence } from "@/server/facilitation/toolkit/draft";
import type { Kind, Situation, Turn } from "@/server/facilitation/toolkit/facilitator";
import { roomPrompt } from "@/server/facilitation/toolkit/prompt";
import { latestPeoplePosts, silentSince } from "@/server/facilitation/toolkit/reading";
import { amount, callSec, prose, startingControls } from "@/server/facilitation/toolkit/settings";
import type { Trigger } from "@/server/facilitation/toolkit/trigger";
import { isRunning, tick } from "@/server/facilitation/triggers/triggers";
import { fromEach } from "@/server/models/consultation";
import { guidance, pilotHats } from "./prompts";

const hatFields = Object.fromEntries(
  hats.map((hat) => [hat, prose(`The ${hat} hat`, pilotHats[hat])]),
) as Record<Hat, ReturnType<typeof prose>>;

const settings = z.strictObject({
  guidance: prose("Prompt shared by the six agents", guidance),
  hats: z.strictObject(hatFields).prefault({}).meta({ title: "Hat prompts" }),
  tickSec: amount("Ask the agents every (seconds)", 30, [1, 600]),
  inactivitySec: amount("Inactivity lasts (seconds)", 60, [2, 600]),
  diversityPosts: amount("Posts over which diversity is judged", 6, [2, 50]),
  diversityPercent: amount(
    "Diversity is low below (% distinct words)",
    60,
    [1, 100],
    "It is also low when one person wrote all of those posts.",
  ),
  controls: startingControls({ holdWhileTyping: false }),
  callSec,
});

type Settings = z.infer<typeof settings>;

function inactivity(situation: Situation<Settings>): Trigger | undefined {
  const { room, cursor } = situation;
  if (!isRunning(situation) || !room.controls.breakSilence) return undefined;
  const since = Math.max(silentSince(room), cursor.lull?.at ?? 0);
  return { kind: "lull", lane: "lull", at: since + situation.settings.inactivitySec * 1000 };
}

function lowDiversity(situation: Situation<Settings>): Trigger | undefined {
  const { room, cursor, settings: chosen } = situation;
  const recent = latestPeoplePosts(room, chosen.diversityPosts);
  const [first, last] = [recent[0], recent.at(-1)];
  const allNew =
    recent.length >= chosen.diversityPosts && (first?.seq ?? 0) > (cursor.post?.seq ?? 0);
  if (!last || !allNew || !isRunning(situation)) return undefined;
  const said = recent.flatMap((post) => words(comparable(post.text?.slice(0, 500) ?? "")));
  const sameWords = 100 * new Set(said).size < chosen.diversityPercent * said.length;
  const oneVoice = present(room).length > 1 && recent.every((post) => post.by === last.by);
  // Asked once a tick at most, so that a flood of posts cannot multiply the six calls.
  const at = Math.max(last.at, (cursor.post?.at ?? 0) + chosen.tickSec * 1000);
  return sameWords || oneVoice ? { kind: "post", lane: "post", at } : undefined;
}

const occasions: Partial<Record<Trigger["kind"], string>> = {
  lull: "The group has gone quiet. Re-engage them with a suggestion or a request to elaborate.",
  post: "Recent contributions lack variety. Re-engage them with a suggestion or a request to elaborate.",
};

async function askAllSix(turn: Turn<Settings>): Promise<Draft> {
  const { room, settings: chosen, trigger } = turn;
  const task = [
    `The group has ${present(room).length} participants.`,
    occasions[trigger.kind] ?? "Decide whether to intervene now.",
  ];
  const replies = await fromEach([...hats], async (agent) => {
    const prompt = roomPrompt(turn, `${chosen.guidance}\n\n${chosen.hats[agent]}`, task);
    return { agent, text: (await turn.askText({ agent, prompt, maxTokens: 500 })) ?? "" };
  });
  const speaker = pick(
    replies.filter(({ text }) => text),
    turn.random,
  );
  if (!speaker) return silence("model");
  const unverified = speaker.agent === "white" || undefined;
  return { type: "post", engine: "model", ...speaker, move: "comment", marks: { unverified } };
}

/** The PTFA paper's facilitator, for replication: six agents, and no gate of its own. */
export const sixHatsPilot: Kind<Settings> = {
  settings,
  model: "optional",
  cast: ({ controls }, language) => ({
    agents: hatAgents(language),
    controls: { ...defaultControls, ...controls },
  }),
  triggers: [
    (s) =>
      tick(
        s,
        s.settings.tickSec * byFrequency(s.room, { rarely: 2000, sometimes: 1000, often: 500 }),
      ),
    inactivity,
    lowDiversity,
  ],
  gate: [],
  draftRules: [],
  speak: (turn) => (turn.hasModel ? askAllSix(turn) : ruleTurn(turn, 35)),
};
