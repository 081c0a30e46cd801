import type { Clock } from "@/server/platform/clock";
import type { ModelRequest, Reply } from "./model";

/** Gives `call` a signal that aborts at the request's deadline, or when its caller no longer wants it. */
export async function byDeadline(
  request: ModelRequest,
  clock: Clock,
  call: (signal: AbortSignal) => Promise<Reply>,
): Promise<Reply> {
  const late = new AbortController();
  const cancel = clock.at(request.deadline, () => late.abort());
  const signal = request.signal ? AbortSignal.any([request.signal, late.signal]) : late.signal;
  const { text, usage, sent, version, fault, detail, errorBody } =
    await call(signal).finally(cancel);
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
  // A virtual clock stands still during the call, so real time must bound it too.
  const limit = AbortSignal.timeout(Math.max(1, Math.ceil(deadline - clock.now())));
  const began = performance.now();
  const result = await clock.during(send(AbortSignal.any([signal, limit])));
  await clock.charge(performance.now() - began, signal);
  const late = signal.aborted || limit.aborted;
  return late ? { ...result, fault: result.fault ?? "timeout" } : result;
}
