// The thread that makes every request to a model's server or a researcher's program, for `exchange.ts`.
import { type MessagePort, parentPort } from "node:worker_threads";
import { LRUCache } from "lru-cache";
import OpenAI, { APIError } from "openai";
import type { ChatCompletionCreateParamsNonStreaming } from "openai/resources";
import type { Fault } from "./model";

/** One request. A reply of more than `mostBytes` is given up. */
export type Errand = { url: string; mostBytes: number } & (
  | { kind: "completion"; apiKey?: string; body: ChatCompletionCreateParamsNonStreaming }
  | { kind: "look-up"; apiKey?: string; headers: Record<string, string | null | undefined> }
  | { kind: "program"; headers: Record<string, string>; body: string }
);

/** What a server sent back, before any meaning is read into it. */
export interface Answer {
  status: number;
  body: string;
  retryAfter?: string | null;
}

/** Why there is no answer to read. */
export interface NoAnswer {
  fault: Fault;
  detail?: string;
}

/** A message without an errand cancels the one that has its id. */
export type ToThread = { id: number; errand?: Errand };
export type FromThread = { id: number; answer: Answer | NoAnswer };

class TooLarge extends Error {}

async function readAtMost(response: Response, mostBytes: number): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of response.body ?? []) {
    bytes += chunk.length;
    if (bytes > mostBytes) throw new TooLarge();
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

const mostErrorBytes = 1_000_000;

/** The library keeps only the `error` field of a refusal, so the whole body is put in that field. */
async function fetchKeepingErrors(...request: Parameters<typeof fetch>): Promise<Response> {
  const response = await fetch(...request);
  if (response.ok) return response;
  const { status, headers } = response;
  const error = await readAtMost(response, mostErrorBytes).catch(() => "");
  return Response.json({ error }, { status, headers });
}

/** A client is made of many objects, too many to make for each call. */
const clients = new LRUCache<string, OpenAI>({ max: 50 });

function client(baseURL: string, apiKey = "none"): OpenAI {
  const key = JSON.stringify([baseURL, apiKey]);
  const kept =
    clients.get(key) ??
    // The library's own retries sleep for as long as a server says, past any deadline.
    new OpenAI({ baseURL, apiKey, fetch: fetchKeepingErrors, maxRetries: 0, logLevel: "off" });
  clients.set(key, kept);
  return kept;
}

async function send(errand: Errand, signal: AbortSignal): Promise<Response> {
  if (errand.kind === "completion") {
    const { url, apiKey, body } = errand;
    return client(url, apiKey).chat.completions.create(body, { signal }).asResponse();
  }
  // A redirect would carry a signature, or a key in a provider's own header, to wherever it leads.
  const redirect = "manual";
  if (errand.kind === "look-up") {
    const { origin, pathname, search } = new URL(errand.url);
    const options = { signal, headers: errand.headers, fetchOptions: { redirect } } as const;
    return client(origin, errand.apiKey)
      .get(pathname + search, options)
      .asResponse();
  }
  const { url, headers, body } = errand;
  return fetch(url, { method: "POST", headers, body, signal, redirect });
}

/** The system's code for a failed connection, such as ECONNREFUSED. A message could hold the key. */
function networkCode(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  const { code } = error as { code?: unknown };
  return typeof code === "string" ? code : networkCode(error.cause);
}

async function answerTo(errand: Errand, signal: AbortSignal): Promise<Answer | NoAnswer> {
  try {
    const response = await send(errand, signal);
    const { ok, status } = response;
    if (ok) return { status, body: await readAtMost(response, errand.mostBytes) };
    // Only a program's refusal gets here. Its page may name its URL, so it is never read.
    await response.body?.cancel();
    return { status, body: "" };
  } catch (error) {
    if (error instanceof APIError && error.status !== undefined) {
      const retryAfter = error.headers?.get("retry-after");
      return { status: error.status, body: String(error.error ?? ""), retryAfter };
    }
    if (error instanceof TooLarge) return { fault: "too-large" };
    return { fault: "unreachable", detail: networkCode(error) };
  }
}

const port = parentPort as MessagePort;
const underWay = new Map<number, AbortController>();

port.on("message", async ({ id, errand }: ToThread) => {
  if (!errand) return underWay.get(id)?.abort();
  const cancel = new AbortController();
  underWay.set(id, cancel);
  port.postMessage({ id, answer: await answerTo(errand, cancel.signal) } satisfies FromThread);
  underWay.delete(id);
});
