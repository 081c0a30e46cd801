import { z } from "zod";
import { timeLeft } from "@/core/room/state";
import type { Kind, Turn } from "@/server/facilitation/toolkit/facilitator";
import { amount, prose } from "@/server/facilitation/toolkit/settings";
import { isRunning, once } from "@/server/facilitation/triggers/triggers";
import { languageOf } from "@/server/platform/language";

const english = languageOf("en").catalogue.facilitator.timed;
const hint = "{elapsed} and {left} become the time gone and the time left.";

const settings = z.strictObject({
  opening: prose("Post at the start", english.opening, hint),
  halfway: prose("Second post", english.halfway, hint),
  halfwayPercent: amount("Time of the second post (% of the length)", 50, [1, 99]),
  finalCall: prose("Last post", english.finalCall, hint),
  finalCallPercent: amount("Time of the last post (% of the length)", 85, [1, 99]),
});

type Settings = z.infer<typeof settings>;

function wording({ settings, trigger, language, room, now }: Turn<Settings>): string {
  const key =
    trigger.kind === "opening" ? "opening" : trigger.kind === "phase" ? "halfway" : "finalCall";
  // Wording that was left as it came is spoken in the room's language.
  const text =
    settings[key] === english[key] ? language.catalogue.facilitator.timed[key] : settings[key];
  return text
    .replaceAll("{elapsed}", language.duration(now - room.startedAt))
    .replaceAll("{left}", language.duration(timeLeft(room, now)));
}

/** The control condition of the PTFA study: three fixed posts, whatever the group does. */
export const timed: Kind<Settings> = {
  settings,
  model: "unused",
  cast: (chosen, { say }) => ({
    agents: [{ id: "facilitator", name: say("names.facilitator") }],
    convergeAtPercent: chosen.halfwayPercent,
    finalCallAtPercent: chosen.finalCallPercent,
  }),
  triggers: [
    (situation) => {
      const { schedule, finalCall } = situation.room;
      if (!isRunning(situation)) return undefined;
      const halfway = once(situation, "phase");
      return (
        once(situation, "opening") ??
        (halfway && { ...halfway, at: schedule.convergesAt }) ??
        (finalCall ? once(situation, "final-call") : undefined)
      );
    },
  ],
  gate: [],
  draftRules: [],
  speak: (turn) => ({
    engine: "script",
    agent: "facilitator",
    move: "remind",
    text: wording(turn),
  }),
};
