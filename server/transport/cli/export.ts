import { resolve } from "node:path";
import { runTask } from "./run-action";

export async function exportDataset(
  id: string,
  { out, demographics, only }: { out: string; demographics?: boolean; only?: string },
): Promise<void> {
  const folder = resolve(out);
  const count = await runTask("export", { id, folder, demographics, only: only?.split(",") });
  console.log(`Wrote ${count} ${count === 1 ? "discussion" : "discussions"} to ${folder}`);
}
