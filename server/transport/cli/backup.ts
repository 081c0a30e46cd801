import { resolve } from "node:path";
import { runAction } from "./run-action";

export async function backup(file: string): Promise<void> {
  await runAction("backUp", { file: resolve(file) });
  console.log(`Wrote ${resolve(file)}. It holds participants' ids and text, so keep it safe.`);
}
