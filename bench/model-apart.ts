import { fork } from "node:child_process";
import { once } from "node:events";
import { startModel } from "./site";

/** The stand-in model in a process of its own. In the load's process, its work would count as delay in posts. */
export async function startModelApart(): ReturnType<typeof startModel> {
  const child = fork(import.meta.filename);
  const [settings] = await once(child, "message");
  return { settings, close: () => child.disconnect() };
}

if (process.argv[1] === import.meta.filename) {
  process.on("disconnect", () => process.exit(0));
  process.send?.((await startModel()).settings);
}
