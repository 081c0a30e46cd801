import { z } from "zod";
import { needsApproval } from "@/core/room/turn";
import { followingTriggers, sixHats } from "@/server/facilitation/kinds/six-hats";
import { milestone } from "@/server/facilitation/kinds/six-hats/milestones";
import { settings as hatSettings } from "@/server/facilitation/kinds/six-hats/settings";
import type { Kind, Situation } from "@/server/facilitation/toolkit/facilitator";
import { closing } from "@/server/facilitation/triggers/triggers";

const settings = hatSettings.omit({ goRounds: true }).extend({
  drafts: z.boolean().default(true).meta({
    title: "Suggest drafts",
    description: "Six Hats writes drafts for you to approve or edit. It posts nothing itself.",
  }),
});

type Settings = z.infer<typeof settings>;

/** A researcher facilitates from the monitor. */
export const human: Kind<Settings> = {
  settings,
  model: "optional",
  cast: (chosen, language) => ({
    ...sixHats.cast(chosen, language),
    agents: [{ id: "facilitator", name: language.say("names.facilitator") }],
    answerer: "facilitator",
    controls: undefined,
  }),
  triggers: [(s: Situation) => milestone(s, false), closing, ...followingTriggers].map(
    (source) => (s) => (s.settings.drafts ? source(s) : undefined),
  ),
  gate: sixHats.gate,
  draftRules: [...sixHats.draftRules, { name: needsApproval, blocks: () => true }],
  async speak(turn) {
    const draft = await sixHats.speak(turn);
    // Nothing reaches the board but by the researcher's hand.
    return draft.type === "post"
      ? { ...draft, agent: "facilitator", board: undefined }
      : { ...draft, board: undefined };
  },
};
