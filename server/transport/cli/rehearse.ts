import { existsSync, readFileSync } from "node:fs";
import { orStop, UserFault } from "@/server/platform/fault";
import type { RehearsalOptions } from "@/server/simulation/rehearse";
import { presetText, readDesign, studyPresets } from "@/server/studies/presets";
import { runTask } from "./run-action";

export async function rehearse(
  source: string,
  { json, ...options }: RehearsalOptions & { json?: boolean },
): Promise<void> {
  const design =
    presetText(source) ??
    (existsSync(source) ? new TextDecoder().decode(readFileSync(source)) : undefined);
  if (design === undefined)
    throw new UserFault(
      `"${source}" is neither a file nor a preset. The presets are: ${Object.keys(studyPresets).join(", ")}.`,
    );
  orStop(readDesign(design), source);
  const report = await runTask("rehearse", { ...options, design });
  const endings = Object.entries(report.endings).map(([ending, count]) => `${count} ${ending}`);
  const lines = [
    `Simulated study ${report.study}: ${report.groups} groups and ${report.discussions} discussions.`,
    `Groups in each cell: ${report.cells.join(", ")}. People: ${endings.join(", ")}.`,
    ...report.notes,
    `To export it: milliner export ${report.study} --out DIR`,
  ];
  console.log(json ? JSON.stringify(report) : lines.join("\n"));
}
