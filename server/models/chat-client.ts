import type OpenAI from "openai";
import PQueue from "p-queue";
import { type Call, type Option, requestBody } from "./chat-request";
import { type CallResult, failure, readCompletion } from "./completion";
import { ContextSize } from "./context-size";
import type { Endpoint } from "./endpoint";
import { connect, exchange } from "./exchange";
import { tokensIn } from "./fit-call";
import { Habits } from "./habits";
import type { ModelRequest } from "./model";
import { Negotiation } from "./negotiation";
import { fullUrlOf, urlOf } from "./providers";

interface Attempt extends Call, Pick<ModelRequest, "urgent"> {
  /** No other call runs beside it. */
  alone?: boolean;
}

/** Makes single attempts at one OpenAI-compatible server, a limited number at a time. */
export class ChatClient {
  readonly context: ContextSize;
  private readonly queue: PQueue;
  /** The attempts that are running or queued. */
  private readonly attempts = new Set<Attempt>();
  private sharesContext = false;
  private readonly asGiven: OpenAI;
  private readonly atFullUrl: OpenAI;

  constructor(
    readonly endpoint: Endpoint,
    readonly habits = new Habits(),
  ) {
    this.context = new ContextSize(endpoint);
    this.queue = new PQueue({ concurrency: endpoint.concurrency });
    this.asGiven = connect(urlOf(endpoint), endpoint.apiKey);
    this.atFullUrl = connect(fullUrlOf(endpoint), endpoint.apiKey);
  }

  /** Runs the model at most once, though the server may first refuse several forms of the request. */
  async attempt(call: Attempt, signal: AbortSignal): Promise<CallResult> {
    const priority = call.urgent ? 1 : 0;
    this.attempts.add(call);
    this.limitCallsAtOnce();
    try {
      return await this.queue.add(() => this.negotiate(call, signal), { priority, signal });
    } catch (error) {
      if (signal.aborted) return failure({ fault: "timeout" });
      throw error;
    } finally {
      this.attempts.delete(call);
      this.limitCallsAtOnce();
    }
  }

  /** A server whose calls share one context is sent only as many at once as fit in it. */
  private limitCallsAtOnce(): void {
    if (!this.sharesContext) return;
    const sizes = [...this.attempts].map((call) => (call.alone ? Infinity : tokensIn(call)));
    const fitting = Math.floor(this.context.tokens / Math.max(1, ...sizes));
    this.queue.concurrency = Math.max(1, Math.min(fitting, this.endpoint.concurrency));
  }

  private async negotiate(call: Call, signal: AbortSignal): Promise<CallResult> {
    const negotiation = new Negotiation(this.endpoint, this.habits, call);
    for (;;) {
      const result = await this.send(call, negotiation.options(), signal);
      if (result.crowded) this.sharesContext = true;
      if (result.accepted) {
        this.context.noteThatModelRan();
        await negotiation.settle();
      }
      if (result.fault !== "rejected" && result.fault !== "not-found") return result;
      const final = negotiation.concede(result);
      if (final) return final;
    }
  }

  private async send(call: Call, options: Option[], signal: AbortSignal): Promise<CallResult> {
    const { endpoint } = this;
    const openai = options.includes("address-as-given") ? this.asGiven : this.atFullUrl;
    const request = openai.chat.completions.create(requestBody(endpoint, call, options), {
      signal,
    });
    const promptChars = call.prompt.system.length + call.prompt.user.length;
    const asked = { promptChars, maxTokens: call.maxTokens };
    return readCompletion(await exchange(request, signal), endpoint, asked);
  }
}
