import OpenAI, { APIError, type APIPromise } from "openai";
import type { Fault } from "./model";

/** What a server sent back, before any meaning is read into it. */
export interface Answer {
  status: number;
  body: string;
  headers?: Headers;
}

/** Why there is no answer to read. */
export interface NoAnswer {
  fault: Fault;
  detail?: string;
}

class TooLarge extends Error {}

export async function readAtMost(response: Response, mostBytes: number): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of response.body ?? []) {
    bytes += chunk.length;
    if (bytes > mostBytes) throw new TooLarge();
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

/** Far more than any reply that was asked for, thinking included. */
const mostReplyBytes = 1_000_000;

/** The library keeps only the `error` field of a refusal, so the whole body is put in that field. */
async function fetchKeepingErrors(...request: Parameters<typeof fetch>): Promise<Response> {
  const response = await fetch(...request);
  if (response.ok) return response;
  const { status, headers } = response;
  const error = await readAtMost(response, mostReplyBytes).catch(() => "");
  return Response.json({ error }, { status, headers });
}

export function connect(url: string, apiKey: string | undefined): OpenAI {
  return new OpenAI({
    baseURL: url,
    apiKey: apiKey ?? "none",
    fetch: fetchKeepingErrors,
    // The library's own retries sleep for as long as a server says, past any deadline.
    maxRetries: 0,
    logLevel: "off",
  });
}

/** The system's code for a failed connection, such as ECONNREFUSED. A message could hold the key. */
function networkCode(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  const { code } = error as { code?: unknown };
  return typeof code === "string" ? code : networkCode(error.cause);
}

/** Why a request, or the reading of its reply, threw. */
export function noAnswer(error: unknown, signal: AbortSignal): NoAnswer {
  if (signal.aborted) return { fault: "timeout" };
  if (error instanceof TooLarge) return { fault: "too-large" };
  return { fault: "unreachable", detail: networkCode(error) };
}

/** Waits for a request of the library's, and never rejects. */
export async function exchange(
  request: APIPromise<unknown>,
  signal: AbortSignal,
  mostBytes = mostReplyBytes,
): Promise<Answer | NoAnswer> {
  try {
    const response = await request.asResponse();
    return { status: response.status, body: await readAtMost(response, mostBytes) };
  } catch (error) {
    if (!signal.aborted && error instanceof APIError && error.status !== undefined) {
      return { status: error.status, body: String(error.error ?? ""), headers: error.headers };
    }
    return noAnswer(error, signal);
  }
}
