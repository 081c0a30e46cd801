import { z } from "zod";
import {
  amount,
  answering,
  callSec,
  prose,
  startingControls,
} from "@/server/facilitation/toolkit/settings";
import { type Hat, hats } from "./hats";
import { guidance, hatPrompts } from "./prompts";

type HatSchema = z.ZodType<{ role: string; situations: string }>;

function hatSchema(hat: Hat): HatSchema {
  const { role, situations } = hatPrompts[hat];
  const title = `${hat.charAt(0).toUpperCase()}${hat.slice(1)} Hat`;
  const fields = { role: prose("Role", role), situations: prose("When and how", situations) };
  return z.strictObject(fields).prefault({}).meta({ title });
}

const hatSettings = z
  .strictObject(
    Object.fromEntries(hats.map((hat) => [hat, hatSchema(hat)])) as Record<Hat, HatSchema>,
  )
  .prefault({} as never)
  .meta({ title: "Hat prompts" });

export const settings = z.strictObject({
  guidance: prose("Main prompt", guidance),
  hats: hatSettings,
  triggers: z
    .strictObject({
      tickSec: amount(
        "Read a new post within (seconds)",
        35,
        [1, 600],
        "Sooner in a busy room, or if it asks whether the group is done.",
      ),
      lullSec: amount("A lull lasts about (seconds)", 45, [2, 600], "Fitted to the group's pace."),
      nudgeWithinSec: amount("First nudge within (seconds)", 90, [8, 1_200]),
      convergeAtPercent: amount("Converge at (% of the length)", 50, [1, 99]),
      finalCallAtPercent: amount("Final call at (% of the length)", 85, [1, 99]),
      ...answering,
    })
    .prefault({})
    .meta({ title: "Triggers" }),
  gate: z
    .strictObject({
      gapSec: amount("Least time after its last post (seconds)", 60, [0, 1_200]),
      postsPerPerson: amount("Posts a person to wait for", 1, [0, 10]),
      sharePercent: amount(
        "Most of the room's posts (%)",
        15,
        [1, 100],
        "Nudges and owed posts aside.",
      ),
      newPosts: amount("New posts that are worth an early look", 4, [1, 50]),
      urgentGapSec: amount("Least time before an urgent post (seconds)", 20, [0, 1_200]),
      urgentAtFirst: amount(
        "Urgent posts allowed at first",
        2,
        [0, 20],
        "Zero makes every post wait its turn.",
      ),
      urgentEveryPosts: amount("People's posts that earn another", 16, [1, 1_000]),
      words: amount("Most words in an unprompted post", 35, [20, 300]),
      summaryWords: amount("Most words in a summary", 80, [20, 600]),
      answerWords: amount("Most words in an answer", 120, [20, 600]),
      staleAfterPosts: amount("Newer posts that make a draft stale", 4, [1, 50]),
      staleAfterSec: amount("Age that makes a draft stale (seconds)", 40, [1, 600]),
    })
    .prefault({})
    .meta({ title: "Gate" }),
  goRounds: z.boolean().default(true).meta({
    title: "Hold go-rounds",
    description: "Everyone answers one hat's question unseen, and the answers appear together.",
  }),
  flagsAbuse: z.boolean().default(true).meta({
    title: "Flag abuse to the host",
    description:
      "The model's reading also names posts and options that look abusive. It costs no further call.",
  }),
  controls: startingControls({}),
  callSec,
});

/** The human facilitator shares these settings, but for the go-rounds. */
export type Settings = Omit<z.infer<typeof settings>, "goRounds"> & { goRounds?: boolean };
