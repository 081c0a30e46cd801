import { resolve } from "node:path";
import { runAction } from "./run-action";

export async function exportDataset(
  id: string,
  { out, demographics, only }: { out: string; demographics?: boolean; only?: string },
): Promise<void> {
  const folder = resolve(out);
  const { discussions: count } = await runAction("exportDataset", {
    dataset: id,
    folder,
    demographics,
    only: only?.split(","),
  });
  console.log(`Wrote ${count} ${count === 1 ? "discussion" : "discussions"} to ${folder}`);
}
