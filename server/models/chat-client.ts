import PQueue from "p-queue";
import { type Call, type Option, requestBody } from "./chat-request";
import { type CallResult, failure, readCompletion } from "./completion";
import { ContextSize } from "./context-size";
import type { Endpoint } from "./endpoint";
import { exchange } from "./exchange";
import { tokensIn } from "./fit-call";
import { Habits } from "./habits";
import type { ModelRequest } from "./model";
import { Negotiation } from "./negotiation";
import { fullUrlOf, urlOf } from "./providers";

interface Attempt extends Call, Pick<ModelRequest, "urgent"> {
  /** No other call runs beside it. */
  alone?: boolean;
}

/** Far more than any reply that was asked for, thinking included. */
const mostReplyBytes = 1_000_000;

/** Makes single attempts at one OpenAI-compatible server, a limited number at a time. */
export class ChatClient {
  readonly context: ContextSize;
  private readonly queue: PQueue;
  /** The attempts that are running or queued. */
  private readonly attempts = new Set<Attempt>();
  private sharesContext = false;

  constructor(
    readonly endpoint: Endpoint,
    readonly habits = new Habits(),
  ) {
    this.context = new ContextSize(endpoint);
    this.queue = new PQueue({ concurrency: endpoint.concurrency });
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
    const url = options.includes("address-as-given") ? urlOf(endpoint) : fullUrlOf(endpoint);
    const body = requestBody(endpoint, call, options);
    const answer = await exchange(
      { kind: "completion", url, apiKey: endpoint.apiKey, body, mostBytes: mostReplyBytes },
      signal,
    );
    const promptChars = call.prompt.system.length + call.prompt.user.length;
    const asked = { promptChars, maxTokens: call.maxTokens };
    return readCompletion(answer, endpoint, asked);
  }
}
