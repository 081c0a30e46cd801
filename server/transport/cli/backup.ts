import { resolve } from "node:path";
import { runTask } from "./run-action";

export async function backup(file: string): Promise<void> {
  await runTask("backup", { file: resolve(file) });
  console.log(`Wrote ${resolve(file)}. It holds participants' ids and text, so keep it safe.`);
}
