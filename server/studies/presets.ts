import { readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "@/server/platform/package-root";

/** Each is a design file in `presets/`. The first is the one to offer first. */
export const studyPresets: Record<string, { title: string; summary: string }> = {
  "six-hats-trial": {
    title: "Six Hats trial",
    summary:
      "Timed reminders against Six Hats, with the board in both arms. Groups of three, two rounds.",
  },
  "ptfa-pilot": {
    title: "PTFA pilot",
    summary: "Repeats the paper: timed reminders against six ungated agents, with no board.",
  },
  "koala-study-1": {
    title: "Koala, study 1",
    summary: "Three short brainstorms: no AI, Koala when asked, and proactive Koala.",
  },
  "koala-study-2": {
    title: "Koala, study 2",
    summary: "Two brainstorms with proactive Koala. In the second the group can adjust it.",
  },
  "yes-and": {
    title: "YES AND",
    summary: "One person with three AI experts: turn-taking against the linear design.",
  },
};

export function presetText(name: string): string | undefined {
  return Object.hasOwn(studyPresets, name)
    ? readFileSync(join(packageRoot, "presets", `${name}.yaml`), "utf8")
    : undefined;
}
