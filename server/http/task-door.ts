import { rmSync, writeFileSync } from "node:fs";
import type { RequestListener } from "node:http";
import { json } from "node:stream/consumers";
import { fail } from "@/core/outcome";
import { doorFile } from "../data-folder";
import { describeFault } from "../fault";
import { logged } from "../log";
import type { Services } from "../services";
import type { AnyTask, TaskName } from "../tasks";
import { newToken, sha256 } from "../tokens";
import { refuse } from "./handler";
import { localUrl } from "./request";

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
      const task = (await import("../tasks")).tasks[name] as AnyTask;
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
