import type { CompletionUsage } from "openai/resources";
import { firstChars, storable } from "@/core/basics/text";
import type { Endpoint } from "./endpoint";
import type { Answer, NoAnswer } from "./exchange";
import { type Fault, noUsage, type Reply } from "./model";
import { parseJson, withoutThinking } from "./reply";
import { isWebPage, readError, type ServerError } from "./server-error";
import { readUsage } from "./usage";

/** The result of one request. */
export interface CallResult extends Reply, Pick<ServerError, "retryAfterMs" | "crowded"> {
  /** The server took the request and ran the model, whatever the model then wrote. */
  accepted?: boolean;
  /** The model spent its tokens on thinking, and had too few left to answer. */
  thoughtTooLong?: boolean;
}

type Erring = { error?: { code?: unknown } };

interface Choice extends Erring {
  finish_reason?: string;
  message?: Partial<Record<"content" | "refusal" | "reasoning" | "reasoning_content", unknown>>;
}

interface Completion extends Erring {
  model?: unknown;
  choices?: Choice[];
  usage?: Partial<CompletionUsage>;
}

/** Content is a string or a list of parts. Parts that are not text, such as thinking, are left out. */
function textOf(content: unknown): string {
  return [content].flat().map(textIn).join("");
}

function textIn(part: unknown): string {
  if (typeof part === "string") return part;
  const { type = "text", text } = (part ?? {}) as { type?: unknown; text?: unknown };
  return (type === "text" || type === "output_text") && typeof text === "string" ? text : "";
}

export function failure(error: ServerError): CallResult {
  return { text: "", usage: noUsage, ...error };
}

/** The sizes of what was asked for, against which a reply is judged. */
export interface Asked {
  promptChars: number;
  maxTokens: number;
}

function faultOf(choice: Choice, answer: string, { maxTokens }: Asked): Fault | undefined {
  if (choice.message?.refusal || choice.finish_reason === "content_filter") return "refusal";
  // A server that ignores the cap on tokens must not fill the database.
  if (answer.length > Math.max(20_000, 10 * maxTokens)) return "too-large";
  if (choice.finish_reason === "length") return "cut-off";
  return answer ? undefined : "empty";
}

export function readCompletion(
  answer: Answer | NoAnswer,
  endpoint: Endpoint,
  asked: Asked,
): CallResult {
  if ("fault" in answer) return failure(answer);
  if (answer.status >= 300 || isWebPage(answer)) return failure(readError(answer, endpoint.apiKey));

  const completion = (parseJson(answer.body) ?? {}) as Completion;
  const choice = completion.choices?.[0];
  // OpenRouter reports some errors inside a 200, at the top or in the choice.
  const error = completion.error ?? choice?.error;
  if (error) {
    // LM Studio answers a wrong path with 200, and names the path in a sentence.
    const status = Number(error.code) || (/unexpected endpoint/i.test(answer.body) ? 404 : 500);
    return failure(readError({ status, body: JSON.stringify({ error }) }, endpoint.apiKey));
  }
  if (!choice) {
    const { errorBody } = readError(answer, endpoint.apiKey);
    return failure({ fault: "server", detail: "its reply held no completion", errorBody });
  }

  const { content, refusal, reasoning, reasoning_content } = choice.message ?? {};
  const text = storable(textOf(content) || textOf(refusal));
  const thinking = textOf(reasoning ?? reasoning_content);
  const visible = withoutThinking(text);
  const fault = faultOf(choice, visible, asked);
  const chars = { prompt: asked.promptChars, reply: text.length + thinking.length };
  // Some servers hide the thinking. It then shows as a cut-off reply far too short for its cap.
  const thought =
    thinking !== "" || visible !== text.trim() || visible.length < asked.maxTokens / 2;
  return {
    text,
    usage: readUsage(completion.usage, chars, endpoint),
    // llama.cpp reports the path of its model's file, whose folders may name a user.
    version:
      firstChars(textIn(completion.model).replace(/^(?:\w:)?[/\\](?:.*[/\\])?/, ""), 200) ||
      undefined,
    fault,
    accepted: true,
    thoughtTooLong: fault === "cut-off" && thought,
  };
}
