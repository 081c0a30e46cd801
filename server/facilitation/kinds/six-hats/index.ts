import { defaultControls } from "@/core/room/controls";
import { rationedAnswer } from "@/server/facilitation/toolkit/answers";
import type { Draft, Kind, Turn } from "@/server/facilitation/toolkit/facilitator";
import { isUnprompted } from "@/server/facilitation/toolkit/facilitator";
import { unread } from "@/server/facilitation/toolkit/reading";
import { closing, lull, mention, tick } from "@/server/facilitation/triggers/triggers";
import { draftRules, gate } from "./gate";
import { hatAgents } from "./hats";
import { modelTurn } from "./model-turn";
import { ruleTurn } from "./rule-engine";
import { agreement, milestone, scripted } from "./script";
import { type Settings, settings } from "./settings";

function speak(turn: Turn<Settings>): Draft | Promise<Draft> {
  const { trigger, settings: chosen } = turn;
  if (!isUnprompted(trigger) && !trigger.answering) return scripted(turn);
  const rationed = rationedAnswer({ ...turn, settings: chosen.triggers });
  if (rationed) return rationed;
  const useModel = turn.hasModel && !turn.room.closed;
  return useModel ? modelTurn(turn) : ruleTurn(turn, chosen.gate.words);
}

/** The Six Thinking Hats, with their timing held by code. */
export const sixHats: Kind<Settings> = {
  settings,
  model: "optional",
  cast: ({ controls, triggers }, language) => ({
    agents: hatAgents(language),
    controls: { ...defaultControls, ...controls },
    convergeAtPercent: triggers.convergeAtPercent,
    finalCallAtPercent: triggers.finalCallAtPercent,
  }),
  triggers: [
    milestone,
    agreement,
    (s) => mention(s, s.settings.triggers.answerWithinSec),
    closing,
    (s) => lull(s, { gapSec: s.settings.gate.gapSec, ...s.settings.triggers }),
    (s) => tick(s, s.settings.triggers.tickSec * 1000),
  ],
  gate,
  draftRules,
  speak,
  cover: (turn) => ruleTurn(turn, turn.settings.gate.words, true),
  listens: (turn) =>
    turn.trigger.kind === "tick" &&
    turn.room.setup.board &&
    !turn.room.decision &&
    unread(turn).length >= (turn.hasModel ? turn.settings.gate.newPosts + 1 : 1),
};
