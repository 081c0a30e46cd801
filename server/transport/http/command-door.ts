import { rmSync, writeFileSync } from "node:fs";
import type { RequestListener } from "node:http";
import { json } from "node:stream/consumers";
import { fail } from "@/core/basics/outcome";
import type { ActionName, Perform } from "@/server/actions";
import { operatorAt } from "@/server/actions/action";
import type { Config } from "@/server/platform/config";
import { doorFile } from "@/server/platform/data-folder";
import { describeFault } from "@/server/platform/fault";
import { logFault } from "@/server/platform/log";
import { newToken, sha256 } from "@/server/platform/tokens";
import { localUrl } from "@/server/platform/urls";
import { refuse } from "./handler";

const path = "/api/task";

/**
 * Only one process can open the embedded database, so commands ask the server to do their work.
 * The way in is a token in the data folder: whoever can read that can read the data already.
 */
export function withCommandDoor(
  config: Config,
  perform: Perform,
  otherwise: RequestListener,
): RequestListener {
  const token = newToken();
  const file = doorFile(config.MILLINER_DATA);
  writeFileSync(file, JSON.stringify({ url: localUrl(config) + path, token }), {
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
      const { name, input } = (await json(request)) as { name: ActionName; input: never };
      const caller = operatorAt(config, (...progress) => send({ progress }));
      send({ outcome: await perform(name, input, caller) });
    } catch (error) {
      const known = describeFault(error);
      if (!known) logFault("A command failed")(error);
      send({
        outcome: fail(
          known ?? "The server could not do that. Its log has the cause.",
          known ? "invalid" : "unavailable",
        ),
      });
    }
    clearInterval(alive);
    response.end();
  };
}
