import type { IncomingMessage } from "node:http";
import { networkInterfaces } from "node:os";
import { networkOf } from "@/core/basics/network";
import type { Config } from "./config";

/**
 * Browsers send an Origin with every socket and form. A request without one comes from a program,
 * which cannot borrow a visitor's cookies, so it is let through.
 */
export function isSameOrigin({ headers }: IncomingMessage, { PUBLIC_URL }: Config): boolean {
  if (headers.origin === undefined) return true;
  const from = URL.canParse(headers.origin) ? new URL(headers.origin).host : undefined;
  return (
    from !== undefined &&
    (from === headers.host || from === (PUBLIC_URL && new URL(PUBLIC_URL).host))
  );
}

/**
 * The host in the visitor's address bar. A proxy may have rewritten Host, as nginx does unless told
 * not to, so an Origin that is ours comes first and PUBLIC_URL next.
 */
export function visitedHost(request: IncomingMessage, config: Config): string | undefined {
  const { origin, host, "x-forwarded-host": forwarded } = request.headers;
  const known = origin && isSameOrigin(request, config) ? origin : config.PUBLIC_URL;
  return known ? new URL(known).host : (forwarded?.toString().split(",")[0] ?? host);
}

/** A visitor can forge X-Forwarded-For, except for its last entry, which our proxy or the tunnel adds. */
export function clientIp(
  { headers, socket }: IncomingMessage,
  { TRUST_PROXY, tunnel }: Config,
): string {
  // cloudflared connects from this computer. A device on the local network does not, and is not believed.
  const tunnelled = tunnel && socket.remoteAddress === socket.localAddress;
  const entries = TRUST_PROXY || tunnelled ? String(headers["x-forwarded-for"] ?? "") : "";
  return entries.split(",").at(-1)?.trim() || (socket.remoteAddress ?? "");
}

/** The network address on which pages are served. */
export const listeningHost = ({ HOST, lan }: Config): string =>
  lan && HOST !== "::" ? "0.0.0.0" : HOST;

const isWildcard = (host: string): boolean => host === "0.0.0.0" || host === "::";

export function localUrl(config: Config): string {
  const listening = listeningHost(config);
  const own = { "0.0.0.0": "127.0.0.1", "::": "::1" }[listening] ?? listening;
  const host = own.includes(":") ? `[${own}]` : own;
  return `http://${host}:${config.PORT}`;
}

/** What containers, virtual machines and VPNs call their networks, on which no phone is. */
const virtualNetwork =
  /^(?:docker|br-|bridge|veth|virbr|vbox|vmnet|tun|tap|utun|wg|zt|ppp|tailscale)|virtual|vmware|vpn/i;

/** This computer's address on each of its networks, the likeliest for a phone first. */
export function networkUrls(
  config: Config,
  interfaces?: ReturnType<typeof networkInterfaces>,
): string[] {
  if (!isWildcard(listeningHost(config)))
    return networkOf(localUrl(config)) === "this-computer" ? [] : [localUrl(config)];
  const [real, others]: [string[], string[]] = [[], []];
  for (const [name, addresses = []] of Object.entries(interfaces ?? networkInterfaces()))
    for (const { family, internal, address } of addresses) {
      if (family !== "IPv4" || internal) continue;
      // A computer gives itself 169.254 when no network answers, and 192.168.56 is VirtualBox's.
      const unlikely = virtualNetwork.test(name) || /^(?:169\.254|192\.168\.56)\./.test(address);
      (unlikely ? others : real).push(`http://${address}:${config.PORT}`);
    }
  return [...real, ...others];
}

/** The address at which other devices reach this server, if it listens for them. */
export function sharedUrl(config: Config): string | undefined {
  if (config.PUBLIC_URL) return new URL(config.PUBLIC_URL).origin;
  return config.tunnel?.url ?? networkUrls(config)[0];
}

/**
 * The address to put in links for other people, given the one by which this browser came.
 * A host who is on localhost shares the address on their network, if there is one.
 */
export function publicOrigin(
  config: Config,
  visited: string,
): { origin: string; localOnly: boolean } {
  const local = networkOf(visited) === "this-computer";
  const shared = config.PUBLIC_URL || config.tunnel || local ? sharedUrl(config) : undefined;
  return { origin: shared ?? visited, localOnly: local && !shared };
}
