import OpenAI, { APIError } from "openai";
import type { ChatCompletion, ChatCompletionCreateParamsNonStreaming } from "openai/resources";
import PQueue from "p-queue";
import { storable } from "@/core/basics/text";
import { type Endpoint, isOpenAi } from "./endpoint";
import { type Fault, type ModelRequest, noUsage, type Prompt, type Reply } from "./model";

export interface CallResult extends Reply {
  retryAfterMs?: number;
  /** The server refused a parameter, which the next attempt leaves out or replaces. */
  adapted?: boolean;
}

/** The optional parameters that a server accepts, as learnt from its refusals. */
interface Dialect {
  effort: boolean;
  store: boolean;
  cap: "max_completion_tokens" | "max_tokens";
  format: "json_schema" | "json_object" | "text";
}

/** Makes single attempts at one OpenAI-compatible server, a limited number at a time. */
export class ChatClient {
  private readonly openai: OpenAI;
  private readonly queue: PQueue;
  private dialect: Dialect;

  constructor(readonly endpoint: Endpoint) {
    this.openai = new OpenAI({
      baseURL: endpoint.baseUrl ?? "https://api.openai.com/v1",
      apiKey: endpoint.apiKey ?? "none",
      // The library's own retries sleep for as long as a server says, past any deadline.
      maxRetries: 0,
      logLevel: "off",
    });
    this.queue = new PQueue({ concurrency: endpoint.concurrency });
    // Ollama ignores max_completion_tokens, and OpenAI's reasoning models refuse max_tokens.
    const cap = isOpenAi(endpoint.baseUrl) ? "max_completion_tokens" : "max_tokens";
    this.dialect = { effort: true, store: true, cap, format: "json_schema" };
  }

  async attempt(prompt: Prompt, request: ModelRequest, signal: AbortSignal): Promise<CallResult> {
    let used = this.dialect;
    const send = (): Promise<ChatCompletion> => {
      used = this.dialect;
      return this.openai.chat.completions.create(this.body(prompt, request), { signal });
    };
    try {
      return this.read(await this.queue.add(send, { priority: request.urgent ? 1 : 0, signal }));
    } catch (error) {
      if (signal.aborted) return this.failure("timeout");
      if (!(error instanceof APIError))
        return this.failure("server", "its reply could not be read");
      if (error.status === undefined) return this.failure("unreachable");
      const said = `${error.code ?? ""} ${error.type ?? ""} ${error.param ?? ""} ${error.message}`;
      const fault = classify(error.status, said);
      const better = fault === "rejected" ? adapt(used, said) : undefined;
      if (better && this.dialect === used) this.dialect = better;
      const retryAfterMs = retryAfter(error.headers);
      return { ...this.failure(fault, error.message), retryAfterMs, adapted: Boolean(better) };
    }
  }

  private body(prompt: Prompt, request: ModelRequest): ChatCompletionCreateParamsNonStreaming {
    const { effort, store, cap, format } = this.dialect;
    const { schema, maxTokens } = request;
    const enforced = schema && format === "json_schema";
    const shape =
      schema && !enforced ? `\n\nReply in JSON that fits: ${JSON.stringify(schema)}` : "";
    return {
      model: this.endpoint.model,
      messages: [
        { role: "system", content: prompt.system },
        { role: "user", content: prompt.user + shape },
      ],
      // A model that cannot stop reasoning spends its cap on that first.
      [cap]: effort ? maxTokens : maxTokens + 2_000,
      ...(effort && { reasoning_effort: "none" }),
      ...(store && { store: false }),
      ...(schema && format === "json_object" && { response_format: { type: format } }),
      ...(enforced && {
        response_format: { type: format, json_schema: { name: "reply", strict: true, schema } },
      }),
    };
  }

  private read(completion: ChatCompletion): CallResult {
    const choice = completion.choices?.[0];
    // OpenRouter reports some errors inside a 200, at the top or in the choice.
    type Erring = { error?: { code?: unknown; message?: string } } | undefined;
    const error = (completion as Erring)?.error ?? (choice as Erring)?.error;
    if (error) {
      const said = JSON.stringify(error);
      return this.failure(classify(Number(error.code) || 500, said), error.message ?? said);
    }
    if (!choice) return this.failure("server", "its reply held no completion");

    const count = (value: unknown): number => Math.max(0, Math.round(Number(value) || 0));
    const promptTokens = count(completion.usage?.prompt_tokens);
    const completionTokens = count(completion.usage?.completion_tokens);
    const { inputPrice, outputPrice } = this.endpoint;
    const costUsd = (promptTokens * inputPrice + completionTokens * outputPrice) / 1e6;
    const { content, refusal } = choice.message ?? {};
    const text = storable(String(content ?? refusal ?? ""));
    const reply = { text, usage: { promptTokens, completionTokens, costUsd } };
    if (refusal || choice.finish_reason === "content_filter") return { ...reply, fault: "refusal" };
    if (choice.finish_reason === "length") return { ...reply, fault: "cut-off" };
    return text.trim() ? reply : { ...reply, fault: "empty" };
  }

  private failure(fault: Fault, said?: string): CallResult {
    const { apiKey } = this.endpoint;
    // An answer to a refused key quotes the key, whole or in part.
    const safe = fault === "auth" ? undefined : apiKey ? said?.replaceAll(apiKey, "[key]") : said;
    return { text: "", usage: noUsage, fault, detail: safe && storable(safe.slice(0, 200)) };
  }
}

function classify(status: number, said: string): Fault {
  if (status === 402 || /insufficient_quota|credit_balance|spend_limit/.test(said)) return "credit";
  if (status === 401 || status === 403) return "auth";
  if (status === 404) return "not-found";
  if (status === 429) return "rate-limit";
  if (status === 413 || /context[_ ](length|size|window)|too many tokens/i.test(said))
    return "overflow";
  if (/content_filter/.test(said)) return "refusal";
  return status >= 500 || status === 408 || status === 409 ? "server" : "rejected";
}

function adapt(used: Dialect, said: string): Dialect | undefined {
  if (used.effort && /reasoning|thinking/i.test(said)) return { ...used, effort: false };
  if (used.store && /\bstore\b/.test(said)) return { ...used, store: false };
  if (said.includes(used.cap)) {
    return { ...used, cap: used.cap === "max_tokens" ? "max_completion_tokens" : "max_tokens" };
  }
  if (used.format !== "text" && /response_format|json_schema|json_object|structured/i.test(said)) {
    return { ...used, format: used.format === "json_schema" ? "json_object" : "text" };
  }
  return undefined;
}

function retryAfter(headers: Headers | undefined): number | undefined {
  const value = headers?.get("retry-after");
  if (!value) return undefined;
  const ms = Number.isNaN(Number(value)) ? Date.parse(value) - Date.now() : Number(value) * 1000;
  return ms > 0 ? ms : undefined;
}
