import { setMaxListeners } from "node:events";
import type { Clock } from "@/server/platform/clock";
import type { ModelRequest, Reply } from "./model";

/**
 * Aborts `controller` when `signal` does, until the returned function is called. `AbortSignal.any` and
 * `AbortSignal.timeout` cannot be let go of, so what they hold would wait for a full garbage collection.
 */
function follow(signal: AbortSignal | undefined, controller: AbortController): () => void {
  if (!signal) return () => undefined;
  const abort = (): void => controller.abort();
  if (signal.aborted) abort();
  // Many calls can share a signal, and Node would print a warning at the eleventh.
  setMaxListeners(0, signal);
  signal.addEventListener("abort", abort);
  return () => signal.removeEventListener("abort", abort);
}

/** Gives `call` a signal that aborts at the request's deadline, or when its caller no longer wants it. */
export async function byDeadline(
  request: ModelRequest,
  clock: Clock,
  call: (signal: AbortSignal) => Promise<Reply>,
): Promise<Reply> {
  const end = new AbortController();
  const cancel = clock.at(request.deadline, () => end.abort());
  const unfollow = follow(request.signal, end);
  const { text, usage, sent, version, fault, detail, errorBody } = await call(end.signal).finally(
    () => {
      cancel();
      unfollow();
    },
  );
  return {
    text,
    usage,
    sent,
    version,
    detail,
    errorBody,
    fault: request.signal?.aborted ? "cancelled" : fault,
  };
}

/** Makes one request over the network, and charges the clock for the time that it took. */
export async function onTheClock<Result extends Reply>(
  { deadline }: ModelRequest,
  clock: Clock,
  signal: AbortSignal,
  send: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const end = new AbortController();
  // A virtual clock stands still during the call, so real time must bound it too.
  const limit = setTimeout(() => end.abort(), Math.max(1, Math.ceil(deadline - clock.now())));
  const unfollow = follow(signal, end);
  const began = performance.now();
  const result = await clock.during(send(end.signal)).finally(() => {
    clearTimeout(limit);
    unfollow();
  });
  await clock.charge(performance.now() - began, signal);
  const late = signal.aborted || end.signal.aborted;
  return late ? { ...result, fault: result.fault ?? "timeout" } : result;
}
