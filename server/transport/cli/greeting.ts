import type { Services } from "@/server/actions/services";
import { localUrl, sharedUrl } from "@/server/platform/addresses";
/** What `milliner serve` prints once it is listening. */
export async function greeting({
  config,
  accounts,
  endpoints,
  database,
}: Services): Promise<string> {
  const shared = sharedUrl(config);
  const address = config.PUBLIC_URL ? shared : localUrl(config);
  const [firstLink, model] = await Promise.all([accounts.firstLink(), endpoints.choose()]);
  return [
    `Milliner is running at ${address}`,
    ...(firstLink
      ? ["", "Create the first account with this one-time link:", `  ${address}${firstLink}`]
      : []),
    "",
    shared
      ? `Other devices can reach it at ${shared}`
      : "To let other devices on your network in, start it with HOST=0.0.0.0",
    model
      ? `Model: ${model.name}`
      : "Model: none, so Six Hats runs on built-in rules. Set OPENAI_API_KEY or OPENAI_BASE_URL, or use the Models page.",
    `Data: ${database.embedded ? config.MILLINER_DATA : "the Postgres in DATABASE_URL"}`,
  ].join("\n");
}
