import { type Clock, sleepUntil } from "@/server/platform/clock";
import type { ChatClient } from "./chat-client";
import { failure } from "./completion";
import { byDeadline, onTheClock } from "./deadline";
import { isPriced } from "./endpoint";
import { charsIn, fitCall, outgrows } from "./fit-call";
import { type Model, type ModelRequest, noUsage, type Reply, type Usage } from "./model";
import { addUsage } from "./usage";

const mostAttempts = 6;
const mostRetries = 2;

/** A model whose calls retry what is worth retrying, and always end by their deadline. */
export function chatModel(client: ChatClient, clock: Clock): Model {
  const { context, habits } = client;
  let notBefore = 0;

  /** A slow look-up must not hold a call past its deadline, so the call stops waiting for it. */
  async function askForContextSize(signal: AbortSignal): Promise<void> {
    if (signal.aborted) return;
    const aborted = new Promise((resolve) => signal.addEventListener("abort", resolve));
    await clock.during(Promise.race([context.ask(), aborted]));
  }

  async function attempts(request: ModelRequest, signal: AbortSignal): Promise<Reply> {
    let last = failure({ fault: "rate-limit" });
    let usage: Usage = { ...noUsage, unpriced: !isPriced(client.endpoint) };
    let mostChars = Infinity;
    let alone = false;
    for (
      let tried = 0, retries = 0;
      tried < mostAttempts && notBefore < request.deadline;
      tried++
    ) {
      if (notBefore > clock.now()) await sleepUntil(clock, notBefore, signal);
      let call = fitCall(client, request, mostChars);
      if (context.worthAsking && outgrows(context.tokens, call, request)) {
        await askForContextSize(signal);
        call = fitCall(client, request, mostChars);
      }
      const { thinkingTokens } = habits;
      const result = await onTheClock(request, clock, signal, (bounded) =>
        client.attempt({ ...call, urgent: request.urgent, alone }, bounded),
      );
      last = { ...result, sent: call.bare };
      if (last.crowded) alone = true;
      usage = addUsage(usage, last.usage);
      if (last.thoughtTooLong) {
        const canThinkMore = await clock.during(habits.allowMoreThinking(thinkingTokens));
        if (!canThinkMore) break;
      } else if (last.fault === "overflow") {
        if (context.worthAsking) await askForContextSize(signal);
        mostChars = Math.min(mostChars, charsIn(call.prompt)) * 0.6;
        const next = fitCall(client, request, mostChars);
        const same = next.prompt.user === call.prompt.user;
        if (same && next.thinkingTokens === call.thinkingTokens) break;
      } else {
        const temporary = ["rate-limit", "server", "unreachable"].includes(last.fault ?? "");
        if (temporary && last.retryAfterMs) notBefore = clock.now() + last.retryAfterMs;
        if (!temporary || retries === mostRetries) break;
        await sleepUntil(clock, clock.now() + 400 * 2 ** retries++, signal);
      }
      if (signal.aborted) break;
    }
    return { ...last, usage };
  }

  return {
    name: client.endpoint.model,
    ask: (request) => byDeadline(request, clock, (signal) => attempts(request, signal)),
  };
}
