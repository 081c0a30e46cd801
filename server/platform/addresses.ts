import type { IncomingMessage } from "node:http";
import { networkInterfaces } from "node:os";
import type { Config } from "./config";

/** Browsers name the page behind every socket and form. A program that sends no Origin has no victim. */
export function isSameOrigin({ headers }: IncomingMessage, { PUBLIC_URL }: Config): boolean {
  if (headers.origin === undefined) return true;
  const from = URL.canParse(headers.origin) ? new URL(headers.origin).host : undefined;
  return (
    from !== undefined &&
    (from === headers.host || from === (PUBLIC_URL && new URL(PUBLIC_URL).host))
  );
}

/** Only the last entry of X-Forwarded-For is the proxy's own word. */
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
