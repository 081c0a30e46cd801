import type { Services } from "@/server/actions/services";
import type { Config } from "@/server/platform/config";
import { localUrl, networkUrls, sharedUrl } from "@/server/platform/urls";

/** Where other devices find the server, and who carries what they send. */
function waysIn(config: Config): string[] {
  const shared = sharedUrl(config);
  if (!shared)
    return config.lan
      ? ["This computer is on no network yet. Once it is, the console's links have its address."]
      : [
          "Only this computer can reach it. To let others in, stop it and start it again with one of these:",
          "  npm start lan      for devices on the same network",
          "  npm start tunnel   for any device, through Cloudflare",
        ];
  const reachedAt = `Other devices can reach it at ${shared}`;
  if (config.PUBLIC_URL) return [reachedAt];
  const others = networkUrls(config).filter((url) => url !== shared);
  return [
    reachedAt,
    config.tunnel
      ? "Anyone on the internet can open that address. Cloudflare carries the traffic, and can read it. The address changes at each start."
      : "The traffic is plain HTTP, so whoever runs or shares the network may be able to read it.",
    ...(others.length > 0 ? [`It is also at ${others.join(" and ")}`] : []),
  ];
}

/** What `milliner serve` prints once it is listening. */
export async function greeting({
  config,
  accounts,
  endpoints,
  database,
}: Services): Promise<string> {
  const url = config.PUBLIC_URL ? sharedUrl(config) : localUrl(config);
  const [firstLink, model] = await Promise.all([accounts.firstLink(), endpoints.choose()]);
  return [
    `Milliner is running at ${url}`,
    ...(firstLink
      ? ["", "Create the first account with this one-time link:", `  ${url}${firstLink}`]
      : []),
    "",
    ...waysIn(config),
    model
      ? `Model: ${model.name}`
      : "Model: none, so Six Hats runs on built-in rules. Set OPENAI_API_KEY or OPENAI_BASE_URL, or use the Models page.",
    `Data: ${database.embedded ? config.MILLINER_DATA : "the Postgres in DATABASE_URL"}`,
  ].join("\n");
}
