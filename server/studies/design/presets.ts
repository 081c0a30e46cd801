import { readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "@/server/platform/package-root";

/** Each is a design file in `presets/`. They are listed in this order. */
export const studyPresets: Record<
  string,
  { title: string; summary: string; replication?: boolean }
> = {
  "six-hats-trial": {
    title: "Six Hats trial",
    summary:
      "Timed reminders against Six Hats, with the board in both arms. Groups of three, two rounds.",
  },
  "ptfa-pilot": {
    replication: true,
    title: "PTFA pilot",
    summary: "Repeats the paper: timed reminders against six ungated agents, with no board.",
  },
  "koala-study-1": {
    replication: true,
    title: "Koala, study 1",
    summary: "Three short brainstorms: no AI, Koala when asked, and proactive Koala.",
  },
  "koala-study-2": {
    replication: true,
    title: "Koala, study 2",
    summary: "Two brainstorms with proactive Koala. In the second the group can adjust it.",
  },
  "yes-and": {
    replication: true,
    title: "YES AND",
    summary: "One person with three AI experts: turn-taking against the linear design.",
  },
  "hidden-profile": {
    title: "Hidden profile",
    summary:
      "Each of three members has facts that the others lack. With and without Six Hats, scored before and after.",
  },
  "card-puzzle": {
    title: "Card puzzle",
    summary: "A reasoning puzzle whose answer is a set of cards: alone, together, and alone again.",
  },
  "survival-ranking": {
    title: "Survival ranking",
    summary: "Eight things to rank, alone and together, scored by their distance from a key.",
  },
  "common-statement": {
    title: "Common statement",
    summary:
      "No chat. A model drafts statements from private opinions, and the group ranks and criticises them.",
  },
  class: {
    title: "Class",
    summary:
      "A class or a meeting. The host starts everyone, nobody is left over, and a wall shows every room.",
  },
  blank: { title: "Blank", summary: "One question and one condition, to build on." },
};

export function presetText(name: string): string | undefined {
  return Object.hasOwn(studyPresets, name)
    ? readFileSync(join(packageRoot, "presets", `${name}.yaml`), "utf8")
    : undefined;
}
