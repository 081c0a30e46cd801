import type { InputOf } from "@/server/actions";
import { designNamed } from "@/server/actions/offline/design-file";
import { runAction } from "./run-action";

export async function rehearse(
  source: string,
  {
    json,
    encoding,
    ...options
  }: Omit<InputOf<"rehearseDesign">, "design"> & { json?: boolean; encoding?: string },
): Promise<void> {
  const design = designNamed(source, encoding);
  const report = await runAction(
    "rehearseDesign",
    { ...options, design },
    { mayStartAfresh: true },
  );
  const endings = Object.entries(report.endings).map(([ending, count]) => `${count} ${ending}`);
  const lines = [
    `Simulated study ${report.study}: ${report.groups} groups and ${report.discussions} discussions.`,
    `Groups in each cell: ${report.cells.join(", ")}. People: ${endings.join(", ")}.`,
    ...report.notes,
    `To export it: milliner export ${report.study} --out DIR`,
  ];
  console.log(json ? JSON.stringify(report) : lines.join("\n"));
}
