import type { IncomingMessage } from "node:http";
import { networkInterfaces } from "node:os";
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

/** A visitor can forge X-Forwarded-For, except for its last entry, which our proxy adds. */
export function clientAddress(
  { headers, socket }: IncomingMessage,
  { TRUST_PROXY }: Config,
): string {
  const forwarded = TRUST_PROXY
    ? String(headers["x-forwarded-for"] ?? "")
        .split(",")
        .at(-1)
        ?.trim()
    : "";
  return forwarded || (socket.remoteAddress ?? "");
}

const isWildcard = (host: string): boolean => host === "0.0.0.0" || host === "::";

export function localUrl({ HOST, PORT }: Config): string {
  const own = { "0.0.0.0": "127.0.0.1", "::": "::1" }[HOST] ?? HOST;
  const host = own.includes(":") ? `[${own}]` : own;
  return `http://${host}:${PORT}`;
}

/** The address at which other devices reach this server, if it listens for them. */
export function sharedUrl({ PUBLIC_URL, HOST, PORT }: Config): string | undefined {
  if (PUBLIC_URL) return new URL(PUBLIC_URL).origin;
  const interfaces = isWildcard(HOST) ? Object.values(networkInterfaces()).flat() : [];
  const outward = interfaces.find((each) => each?.family === "IPv4" && !each.internal);
  return outward && `http://${outward.address}:${PORT}`;
}

/**
 * The address to put in links for other people, given the one by which this browser came.
 * A host who is on localhost shares the address on their network, if there is one.
 */
export function publicOrigin(
  config: Config,
  visited: string,
): { origin: string; localOnly: boolean } {
  const local = /^\w+:\/\/(localhost|127\.|\[::1\])/.test(visited);
  const shared = config.PUBLIC_URL || local ? sharedUrl(config) : undefined;
  return { origin: shared ?? visited, localOnly: local && !shared };
}
