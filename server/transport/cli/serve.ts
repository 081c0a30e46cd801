import { setFlagsFromString } from "node:v8";
import type { Services } from "@/server/actions/services";
import { type Roles, startNode } from "@/server/main";
import { localUrl } from "@/server/platform/addresses";
import { readConfig } from "@/server/platform/config";
import { UserFault } from "@/server/platform/fault";
import { log, logged } from "@/server/platform/log";

async function greeting({
  config,
  accounts,
  endpoints,
  database,
  sharedUrl,
}: Services): Promise<string> {
  const address = config.PUBLIC_URL ? sharedUrl : localUrl(config);
  const [firstLink, model] = await Promise.all([accounts.firstLink(), endpoints.choose()]);
  return [
    `Milliner is running at ${address}`,
    ...(firstLink
      ? ["", "Create the first account with this one-time link:", `  ${address}${firstLink}`]
      : []),
    "",
    sharedUrl
      ? `Other devices can reach it at ${sharedUrl}`
      : "To let other devices on your network in, start it with HOST=0.0.0.0",
    model
      ? `Model: ${model.name}`
      : "Model: none, so Six Hats runs on built-in rules. Set OPENAI_API_KEY or OPENAI_BASE_URL, or use the Models page.",
    `Data: ${database.embedded ? config.MILLINER_DATA : "the Postgres in DATABASE_URL"}`,
  ].join("\n");
}

export async function serve(roles: Roles): Promise<void> {
  const config = readConfig();
  if (!config.DATABASE_URL && !(roles.web && roles.worker)) {
    throw new UserFault("Separate workers need a shared Postgres. Set DATABASE_URL.");
  }
  // Left alone, V8 collects a busy node's whole heap every ten seconds, and each time posts wait.
  setFlagsFromString("--heap-growing-percent=300");
  log.level = config.LOG_LEVEL;
  const node = await startNode(config, roles);
  let stopping = false;
  const stop = (): void => {
    if (stopping) return;
    stopping = true;
    setTimeout(() => process.exit(1), 20_000).unref();
    node
      .stop()
      .catch(logged("Stopping failed"))
      .finally(() => process.exit(0));
  };
  process.on("SIGINT", stop).on("SIGTERM", stop);
  console.log(
    roles.web ? `\n${await greeting(node.services)}\n` : "The Milliner worker is running.",
  );
}
