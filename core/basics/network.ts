/** Who can reach a URL, judging by its host name alone. */
type Network = "this-computer" | "local" | "tunnel" | "internet";

const thisComputer = /^(?:localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;
/**
 * Matches an IP address, or a host name that no registry gives out. Any IP counts, since some
 * campuses give laptops public ones.
 */
const local = /^[\d.]+$|^[^.]+$|\.(?:local|lan|internal|home\.arpa)$/;

export function networkOf(url: string): Network {
  const [, host = ""] = /^\w+:\/\/(\[[^\]]*\]|[^:/]*)/.exec(url) ?? [];
  if (thisComputer.test(host)) return "this-computer";
  if (host.endsWith(".trycloudflare.com")) return "tunnel";
  return local.test(host) ? "local" : "internet";
}
