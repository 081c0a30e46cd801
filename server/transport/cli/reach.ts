import type { Reach } from "@/server/platform/config";

/** The ways in which `milliner serve` can let other devices in. */
export const ways = ["lan", "tunnel"] as const;

/**
 * Reads `--lan` and `--tunnel` in every form in which they come out of `npm start`. npm keeps for itself
 * any flag that does not follow `--`, and PowerShell can drop that `--`. A plain word always gets through.
 */
export function readReach(
  words: string[],
  flags: Partial<Record<(typeof ways)[number], boolean>>,
  env = process.env,
): Reach {
  const npmTook = (setting: string): boolean =>
    ["start", "dev"].includes(env.npm_lifecycle_event ?? "") &&
    env[`npm_config_${setting}`] === "true";
  // npm reads --lan as its own -l -a -n, of which the first two are short for --long and --all.
  const lan = flags.lan || words.includes("lan") || (npmTook("long") && npmTook("all"));
  const tunnel = flags.tunnel || words.includes("tunnel") || npmTook("tunnel");
  return { lan, tunnel: tunnel ? {} : undefined };
}
