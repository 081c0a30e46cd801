import { randomBytes } from "node:crypto";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import PQueue from "p-queue";
import { limits } from "@/core/basics/limits";
import type { Caller } from "@/server/actions/action";
import type { Config } from "@/server/platform/config";
import { logFault } from "@/server/platform/log";
import { clientIp, isSameOrigin, visitedHost } from "@/server/platform/urls";
import { hasFewItems, tooManyItems } from "./body-items";

function contentSecurityPolicy(host: string | undefined, dev: boolean): string {
  // Safari does not count a WebSocket to the page's own host as 'self'.
  const sockets = host && /^[\w.:[\]-]+$/.test(host) ? ` ws://${host} wss://${host}` : "";
  // In development React rebuilds the server's stack traces in the browser, with eval.
  const evaluates = dev ? " 'unsafe-eval'" : "";
  return [
    "default-src 'self'",
    `script-src 'self' 'nonce-${randomBytes(16).toString("base64")}'${evaluates}`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    `connect-src 'self'${sockets}`,
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}

/** Room for the largest upload, and for what a form or JSON adds to it. */
export const mostBodyBytes = 2 * limits.uploadBytes;

/** The scheme by which the visitor came, which only a proxy or PUBLIC_URL can tell. */
export function visitedScheme({ headers }: IncomingMessage, { PUBLIC_URL }: Config): string {
  return String(
    headers["x-forwarded-proto"] ?? (PUBLIC_URL?.startsWith("https") ? "https" : "http"),
  );
}

const fromAnotherSite =
  "This request came from another site. If Milliner is behind a proxy, set PUBLIC_URL to the address that people open.";

export function refuse(response: ServerResponse, status: number, reason: string): void {
  response.writeHead(status, { "content-type": "text/plain; charset=utf-8", connection: "close" });
  response.end(`${reason}\n`);
}

export const takesGzip = ({ headers }: IncomingMessage): boolean =>
  /\bgzip(,|$)/.test(headers["accept-encoding"] ?? "");

/** Sends text that is for this visitor alone. It is compressed lightly, because that is done for each of them. */
export async function sendPrivate(
  request: IncomingMessage,
  response: ServerResponse,
  type: string,
  text: string,
): Promise<void> {
  response.setHeader("content-type", `${type}; charset=utf-8`);
  response.setHeader("cache-control", "private, no-store");
  if (text.length < 16_000 || !takesGzip(request)) return void response.end(text);
  const packed = await promisify(gzip)(text, { level: 1, chunkSize: 32_768 });
  response.setHeader("content-encoding", "gzip").end(packed);
}

/** Who sent a request that has passed `guarded`. */
export const callerOf = ({ headers }: IncomingMessage): Caller => ({
  cookies: headers.cookie,
  ip: String(headers["x-client-address"]),
  origin: `${headers["x-forwarded-proto"]}://${headers["x-forwarded-host"] ?? ""}`,
});

/** Next throws on a path that does not decode. A query is read leniently, but may not carry NUL either. */
export function isReadable(url: string): boolean {
  try {
    decodeURIComponent(url.split("?", 1)[0] as string);
    return !url.includes("%00");
  } catch {
    return false;
  }
}

export type Handle = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/**
 * The rest wait their turn. Otherwise, in a rush, a live room's posts would wait for the thread and the
 * database behind a thousand half-drawn pages.
 */
const servedAtOnce = 16;
/** A request that takes longer, such as a download or a call to a model, makes way for the next. */
const longestTurnMs = 250;

/**
 * A shared report, a study's link and its frame. Those who ask at one time share one drawing, so a queue would
 * only have more made.
 */
const sharedByAll = /^\/r\/|^\/study-frame|^\/s\/[^/?]+(\?|$)/;

/** What every request passes on its way to a page or a route. */
export function guarded(config: Config, handle: Handle, dev: boolean): RequestListener {
  const queue = new PQueue({ concurrency: servedAtOnce });
  return (request, response) => {
    const { headers, method, url = "" } = request;
    if (!isReadable(url))
      return refuse(response, 400, "This address is not valid. Check the link.");
    const reads = method === "GET" || method === "HEAD";
    if (!reads) {
      if (!isSameOrigin(request, config)) return refuse(response, 403, fromAnotherSite);
      if (headers["transfer-encoding"]) return refuse(response, 411, "Send a Content-Length.");
      if (Number(headers["content-length"]) > mostBodyBytes) {
        return refuse(response, 413, `An upload can be ${limits.uploadBytes / 1e6} MB at most.`);
      }
    }
    const host = visitedHost(request, config);
    // Next refuses a form whose Origin differs from this header.
    headers["x-forwarded-host"] = host;
    // Next takes its nonce from the request's copy, and next-auth assumes https unless told.
    const policy = contentSecurityPolicy(host, dev);
    headers["content-security-policy"] = policy;
    headers["x-forwarded-proto"] = visitedScheme(request, config);
    headers["x-milliner-path"] = url;
    headers["x-client-address"] = clientIp(request, config);
    response.setHeader("content-security-policy", policy);
    response.setHeader("x-content-type-options", "nosniff");
    response.setHeader("referrer-policy", "same-origin");
    const serve = (): Promise<void> =>
      handle(request, response).catch((error) => {
        logFault("A request failed")(error);
        if (response.headersSent) response.destroy();
        else refuse(response, 500, "Something went wrong on the server. Try again.");
      });
    if (reads && sharedByAll.test(url)) return void serve();
    // Everyone who opens a study's link waits for one drawing of its first screen, so that goes first.
    const turn = { timeout: longestTurnMs, priority: Number(reads && url.startsWith("/s/")) };
    hasFewItems(request)
      .then((few) => (few ? queue.add(serve, turn) : refuse(response, 413, tooManyItems)))
      // The queue rejects only when a request outlasts its turn, and the request then carries on.
      .catch(() => undefined);
  };
}
