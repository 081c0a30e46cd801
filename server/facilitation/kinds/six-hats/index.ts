import { defaultControls } from "@/core/room/controls";
import { openGoRound } from "@/core/room/go-rounds";
import { rationedAnswer } from "@/server/facilitation/toolkit/answers";
import type { Draft } from "@/server/facilitation/toolkit/draft";
import type { Kind, TriggerSource, Turn } from "@/server/facilitation/toolkit/facilitator";
import { unread } from "@/server/facilitation/toolkit/reading";
import { isUnprompted } from "@/server/facilitation/toolkit/trigger";
import { lull, mention } from "@/server/facilitation/triggers/triggers";
import { closingTurn } from "./closing";
import { allowsUrgent, draftRules, gate } from "./gate";
import { goRoundTrigger, nextHat } from "./go-rounds";
import { hatAgents } from "./hats";
import { look } from "./look";
import { agreement, milestone, wordedClosing } from "./milestones";
import { modelTurn, openingTurn } from "./model-turn";
import { offerTrigger, offerTurn } from "./offers";
import { ruleTurn } from "./rule-engine";
import { opening, scripted } from "./script";
import { type Settings, settings } from "./settings";

const isScripted = ({ trigger }: Turn): boolean =>
  !isUnprompted(trigger) && trigger.kind !== "mention";

function announce(turn: Turn<Settings>): Draft | Promise<Draft> {
  const { room, trigger, hasModel } = turn;
  if (!hasModel || trigger.owedBy === undefined) return scripted(turn);
  // The first go-round follows at once, and has the question that is fitted to the topic.
  if (trigger.kind === "opening") return nextHat(turn) ? scripted(turn) : openingTurn(turn);
  if (trigger.kind === "go-round") return modelTurn(turn);
  // With nothing said, or a decision in hand, there is nothing to fit the words to.
  if (!room.lastPersonPost) return scripted(turn);
  if (trigger.kind === "closing") return closingTurn(turn);
  return room.decision ? scripted(turn) : modelTurn(turn);
}

function speak(turn: Turn<Settings>): Draft | Promise<Draft> {
  const { trigger, settings: chosen } = turn;
  if (trigger.lane === "offer") return offerTurn(turn);
  if (isScripted(turn)) return announce(turn);
  const rationed = rationedAnswer({ ...turn, settings: chosen.triggers });
  if (rationed) return rationed;
  const useModel = turn.hasModel && !turn.room.closed;
  return useModel ? modelTurn(turn) : ruleTurn(turn, chosen.gate.words, { sparing: true });
}

/** The turns that follow the talk, as against the clock. */
export const followingTriggers: TriggerSource<Settings>[] = [
  agreement,
  (s) => mention(s, s.settings.triggers.answerWithinSec),
  (s) =>
    openGoRound(s.room)
      ? undefined
      : lull(s, { gapSec: s.settings.gate.gapSec, ...s.settings.triggers }),
  look,
];

/** The Six Thinking Hats. The model judges the moment, and code holds the budget. */
export const sixHats: Kind<Settings> = {
  settings,
  model: "optional",
  cast: ({ controls, triggers, goRounds }, language) => ({
    goRounds,
    agents: hatAgents(language),
    answerer: "blue",
    controls: { ...defaultControls, ...controls },
    convergeAtPercent: triggers.convergeAtPercent,
    finalCallAtPercent: triggers.finalCallAtPercent,
  }),
  triggers: [
    (s) => milestone(s, s.room.setup.usesModel),
    wordedClosing,
    offerTrigger,
    goRoundTrigger,
    ...followingTriggers,
  ],
  gate,
  draftRules,
  allowsUrgent,
  rereads: true,
  speak,
  script: {
    opening: (start) =>
      start.room.setup.usesModel && !nextHat(start) ? undefined : opening(start),
    later: ({ goRounds, phasesHidden, board }) =>
      `${goRounds ? "any go-rounds, " : ""}${phasesHidden ? "" : "a call to choose, "}${board ? "requests to confirm, " : ""}a final call and a closing`,
  },
  cover: (turn) =>
    isScripted(turn)
      ? scripted(turn)
      : ruleTurn(turn, turn.settings.gate.words, { sparing: true, modelFailed: true }),
  listens: (turn) =>
    turn.trigger.kind === "tick" &&
    turn.hasModel &&
    turn.room.setup.board &&
    !turn.room.decision &&
    unread(turn).length >= turn.settings.gate.newPosts,
};
