import type { Kind } from "@/server/facilitation/toolkit/facilitator";
import { custom } from "./custom";
import type { Settings as CustomSettings } from "./custom/settings";
import { human } from "./human";
import { koala } from "./koala";
import { none } from "./none";
import { sixHats } from "./six-hats";
import { sixHatsPilot } from "./six-hats-pilot";
import { timed } from "./timed";
import { yesAnd } from "./yes-and";

export interface Preset {
  title: string;
  summary: string;
  kind: Kind;
  /** It repeats a system from a paper, and is listed apart from those for everyday use. */
  replication?: boolean;
  /** Where it differs from the kind's defaults. */
  settings?: object;
  /** The name of the program that these settings choose in place of a model, if any. */
  program?(settings: unknown): string | undefined;
}

function preset<S>(kind: Kind<S>, title: string, summary: string, settings?: object): Preset {
  return { kind: kind as Kind, title, summary, settings };
}

const replication: typeof preset = (...given) => ({ ...preset(...given), replication: true });

/** Every built-in facilitator. A new one is a folder beside this file and a line here. */
export const presets = new Map<string, Preset>([
  [
    "six-hats",
    preset(sixHats, "Six Hats", "Guides the group from ideas to a decision, and speaks sparingly."),
  ],
  [
    "timed",
    preset(
      timed,
      "Timed reminders",
      "Fixed posts at set times: at the start, at half time and near the end.",
    ),
  ],
  ["none", preset(none, "No facilitator", "People only.")],
  [
    "koala-reactive",
    replication(koala, "Koala, when asked", "An AI colleague that replies when named.", {
      controls: { mode: "asked" },
    }),
  ],
  [
    "koala-proactive",
    replication(
      koala,
      "Koala, proactive",
      "An AI colleague that joins in when it has something to add.",
    ),
  ],
  [
    "yes-and",
    replication(
      yesAnd,
      "YES AND",
      "Three AI experts take turns to build on your ideas, and a Sage sums up.",
    ),
  ],
  [
    "six-hats-pilot",
    replication(
      sixHatsPilot,
      "Six Hats, as in the pilot",
      "Six ungated agents, to replicate the PTFA study.",
    ),
  ],
  ["human", preset(human, "Human", "You write the posts, or approve the AI's drafts.")],
  [
    "custom",
    {
      ...preset(custom, "Your own", "Takes a turn at an interval, by your prompt or your program."),
      program: (settings) => (settings as CustomSettings).address || undefined,
    },
  ],
]);
