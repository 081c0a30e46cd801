import { rmSync, writeFileSync } from "node:fs";
import type { RequestListener } from "node:http";
import { json } from "node:stream/consumers";
import { fail } from "@/core/basics/outcome";
import type { Services } from "@/server/actions/services";
import { localUrl } from "@/server/platform/addresses";
import { doorFile } from "@/server/platform/data-folder";
import { describeFault } from "@/server/platform/fault";
import { logged } from "@/server/platform/log";
import { newToken, sha256 } from "@/server/platform/tokens";
import type { AnyTask, TaskName } from "@/server/tasks";
import { refuse } from "./handler";

const path = "/api/task";

/**
 * Only one process can open the embedded database, so commands ask the server to do their work.
 * The way in is a token in the data folder: whoever can read that can read the data already.
 */
export function withTaskDoor(services: Services, otherwise: RequestListener): RequestListener {
  const token = newToken();
  const file = doorFile(services.config.MILLINER_DATA);
  writeFileSync(file, JSON.stringify({ url: localUrl(services.config) + path, token }), {
    mode: 0o600,
  });
  process.once("exit", () => rmSync(file, { force: true }));

  return async (request, response) => {
    if (request.url !== path) return otherwise(request, response);
    if (sha256(request.headers.authorization ?? "") !== sha256(`Bearer ${token}`))
      return refuse(response, 404, "Not found.");
    const send = (message: object): boolean => response.write(`${JSON.stringify(message)}\n`);
    const alive = setInterval(() => send({}), 20_000);
    try {
      const { name, input } = (await json(request)) as { name: TaskName; input: unknown };
      const task = (await import("@/server/tasks")).tasks[name] as AnyTask;
      send({ outcome: await task(services, input, (...progress) => send({ progress })) });
    } catch (error) {
      const known = describeFault(error);
      if (!known) logged("A task failed")(error);
      send({ outcome: fail(known ?? "The server could not do that. Its log has the cause.") });
    }
    clearInterval(alive);
    response.end();
  };
}
