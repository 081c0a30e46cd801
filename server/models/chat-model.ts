import { type Clock, sleepUntil } from "@/server/platform/clock";
import type { CallResult, ChatClient } from "./chat-client";
import { type Model, type ModelRequest, noUsage, type Reply } from "./model";

const mostAttempts = 6;
const mostRetries = 2;

/** On the safe side for English. Denser scripts are caught by the retry on overflow. */
const charsPerToken = 3;

/** A model whose calls retry what is worth retrying, and always end by their deadline. */
export function chatModel(client: ChatClient, clock: Clock): Model {
  let notBefore = 0;

  async function attempts(request: ModelRequest, signal: AbortSignal): Promise<Reply> {
    let budget = (client.endpoint.contextTokens - request.maxTokens) * charsPerToken;
    let last: CallResult = { text: "", usage: noUsage, fault: "rate-limit" };
    for (let tried = 0, retries = 0; tried < mostAttempts; tried++) {
      if (notBefore >= request.deadline) return last;
      if (notBefore > clock.now()) await sleepUntil(clock, notBefore, signal);
      const prompt = request.prompt(budget);
      // A virtual clock stands still during the call, so real time must bound it too.
      const limit = AbortSignal.timeout(Math.max(1, Math.ceil(request.deadline - clock.now())));
      const began = performance.now();
      last = await clock.during(client.attempt(prompt, request, AbortSignal.any([signal, limit])));
      await clock.charge(performance.now() - began, signal);
      if (signal.aborted || limit.aborted) return { ...last, fault: last.fault ?? "timeout" };

      if (last.adapted) continue;
      if (last.fault === "overflow") {
        budget = Math.min(budget, prompt.system.length + prompt.user.length) * 0.6;
        if (request.prompt(budget).user === prompt.user) return last;
        continue;
      }
      if (last.retryAfterMs) notBefore = clock.now() + last.retryAfterMs;
      const temporary = ["rate-limit", "server", "unreachable"].includes(last.fault ?? "");
      if (!temporary || retries === mostRetries) return last;
      await sleepUntil(clock, clock.now() + 400 * 2 ** retries++, signal);
      if (signal.aborted) return last;
    }
    return last;
  }

  return {
    name: client.endpoint.model,
    async ask(request) {
      const late = new AbortController();
      const cancel = clock.at(request.deadline, () => late.abort());
      const signal = request.signal ? AbortSignal.any([request.signal, late.signal]) : late.signal;
      const { text, usage, fault, detail } = await attempts(request, signal).finally(cancel);
      return { text, usage, detail, fault: request.signal?.aborted ? "cancelled" : fault };
    },
  };
}
