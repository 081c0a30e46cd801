import { resolve } from "node:path";
import { runAction } from "./run-action";

export async function backup(file: string): Promise<void> {
  const { list } = await runAction("backUp", { file: resolve(file) });
  console.log(`Wrote ${resolve(file)}. It holds participants' ids and text, so keep it safe.
The server adds later withdrawals to ${list}, for as long as both files stay where they are.
Left out: sign-ins, API tokens, invitations, the environment's settings, and the data folder with its \`secret\`, without which saved keys and tokens cannot be read.`);
}
