import { fork } from "node:child_process";
import { once } from "node:events";
import { Load, type Outcome } from "./load";
import type { Invited } from "./site";

/**
 * People who talk in these rooms while `work` is done. They have a process of their own: in one that also plays a
 * crowd, their deliveries would wait for that process, and the server would get the blame.
 */
export async function whileTalking(
  url: string,
  rooms: Invited[],
  work: () => Promise<unknown>,
): Promise<Outcome> {
  const child = fork(import.meta.filename, [url, JSON.stringify(rooms)]);
  const failed = new AbortController();
  child.on("exit", () => failed.abort());
  try {
    await once(child, "message", failed);
    await work();
    child.send("stop");
    return (await once(child, "message", failed))[0];
  } finally {
    child.kill();
  }
}

if (process.argv[1] === import.meta.filename) {
  const [url = "", rooms = ""] = process.argv.slice(2);
  process.on("disconnect", () => process.exit());
  const load = await new Load(url).enter(JSON.parse(rooms));
  await load.sendPosts({ perSecond: 50, until: 1 });
  process.send?.("ready");
  process.send?.(await load.sendPosts({ perSecond: 50, until: once(process, "message") }));
}
