import { storable } from "@/core/basics/text";
import type { Answer } from "./exchange";
import type { Fault } from "./model";
import { parseJson } from "./reply";

export interface ServerError {
  fault: Fault;
  detail?: string;
  errorBody?: string;
  retryAfterMs?: number;
  /** The calls under way share one context, and together they did not fit. */
  crowded?: boolean;
}

/** llama.cpp's words when its slots fill their shared context. A prompt that is too long alone gets a 400. */
const crowdedWording = /context size has been exceeded/i;
/** Azure can ask for a day's wait over a limit that lasts a minute, and every study shares the wait. */
const longestWaitMs = 60_000;

const overflowWordings = [
  /context[_ ](length|size|window|limit)/,
  /(prompt|input) is too long/,
  /too many (input )?tokens/,
  /input token count.*exceeds/,
  /maximum (model|prompt) length/,
  /reduce the length of/,
];

function classify(status: number, said: string): Fault {
  if (status === 402 || /insufficient_quota|credit[_ ]balance|spend_limit/.test(said))
    return "credit";
  if (status === 429) return "rate-limit";
  if (status === 403 && /moderation|flagged/.test(said)) return "refusal";
  if (/content_filter/.test(said)) return "refusal";
  // Gemini answers a wrong key with 400.
  if (status === 401 || /api_key_invalid|pass a valid api key/.test(said)) return "auth";
  if (status === 403) return "forbidden";
  // OpenRouter's 404 when it has the model, but no provider of it takes every option in the request.
  if (/no endpoints found that (can handle|support)/.test(said)) return "rejected";
  if (status >= 500 && crowdedWording.test(said)) return "server";
  if (status === 404 || status === 405) return "not-found";
  if (status === 413 || overflowWordings.some((wording) => wording.test(said))) return "overflow";
  // A chat template that takes no system message throws, which llama.cpp reports as its own error.
  if (status === 500 && /system role|roles must alternate/.test(said)) return "rejected";
  return status >= 500 || status === 408 || status === 409 ? "server" : "rejected";
}

/** The sentences in an error, however the server has wrapped them. Echoes of the input are left out. */
function sentencesIn(value: unknown, depth = 0): string[] {
  if (typeof value === "string") return [value];
  if (typeof value !== "object" || value === null || depth > 6) return [];
  if (Array.isArray(value)) return value.flatMap((item) => sentencesIn(item, depth + 1));
  const { error, message, detail, metadata, raw, msg, loc } = value as Record<string, unknown>;
  if (Array.isArray(loc) && typeof msg === "string") return [`${loc.at(-1)}: ${msg}`];
  return [error, message, detail, metadata, raw].flatMap((part) => sentencesIn(part, depth + 1));
}

/** Servers quote a key whole, or show its two ends around a row of stars or dots. */
function withoutKey(text: string, apiKey: string | undefined): string {
  if (!apiKey) return text;
  const [start, end] = [apiKey.slice(0, 8), apiKey.slice(-4)];
  const quotesKey = (word: string): boolean =>
    word.includes(start) || word.includes(end) || word.includes("***");
  return text
    .replaceAll(apiKey, "[key]")
    .replace(/[\w*.+/=-]+/g, (word) => (quotesKey(word) ? "[key]" : word));
}

function waitAskedFor({ retryAfter, body }: Answer): number | undefined {
  // Gemini sends no header, and gives the delay among its error's details.
  const value = retryAfter ?? /"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1];
  if (!value) return undefined;
  const ms = Number.isNaN(Number(value)) ? Date.parse(value) - Date.now() : Number(value) * 1000;
  return ms > 0 ? Math.min(Math.ceil(ms), longestWaitMs) : undefined;
}

export function isWebPage({ body }: Answer): boolean {
  return body.trimStart().startsWith("<");
}

function readWebPage(status: number): ServerError {
  const fault = status < 400 ? "not-found" : classify(status, "");
  const advice = fault === "not-found" ? ". Check the address, which usually ends in /v1" : "";
  return { fault, detail: `it sent a web page, with status ${status}${advice}` };
}

/** Says what a server's refusal means, and keeps its own words for a person to read. */
export function readError(answer: Answer, apiKey: string | undefined): ServerError {
  const { status, body } = answer;
  const retryAfterMs = waitAskedFor(answer);
  if (isWebPage(answer)) return { ...readWebPage(status), retryAfterMs };

  const safe = (text: string, mostChars: number): string | undefined =>
    storable(withoutKey(text, apiKey).trim().slice(0, mostChars)) || undefined;
  const parsed = parseJson(body);
  const sentences = (parsed === undefined ? [body] : sentencesIn(parsed)).join("; ");
  // People's words can be echoed in an error, so only its codes and sentences say what it means.
  const codes = body.match(/"(code|type|reason)":\s*"\w+"/g) ?? [];
  const fault = classify(status, `${codes.join()} ${sentences.slice(0, 2_000)}`.toLowerCase());
  const detail = safe(sentences.replace(/\s+/g, " ").replace(/[. ]$/, ""), 300);
  return {
    fault,
    detail: fault === "auth" ? undefined : detail,
    errorBody: safe(body, 4_000),
    retryAfterMs,
    crowded: fault === "server" && crowdedWording.test(sentences),
  };
}
