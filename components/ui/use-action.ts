import { unstable_rethrow } from "next/navigation";
import { useEffect, useState, useTransition } from "react";
import { fail, type Outcome } from "@/core/basics/outcome";
import { serverIsUp } from "./server-is-up";

export interface Running<T> {
  pending: boolean;
  outcome?: Outcome<T>;
  run(action: () => Promise<Outcome<T>>): void;
}

const unreachable = "The server did not answer. What you typed is still here, so try again.";

const lookAgainMs = 2_000;

/** Runs a server action, and turns a lost connection into a refusal that lasts until it is back. */
export function useAction<T>(offline: string = unreachable): Running<T> {
  const [pending, start] = useTransition();
  const [outcome, setOutcome] = useState<Outcome<T>>();
  const [lost, setLost] = useState<Outcome<T>>();
  useEffect(() => {
    if (!lost || lost !== outcome) return;
    const timer = setInterval(async () => {
      if (await serverIsUp()) setOutcome((shown) => (shown === lost ? undefined : shown));
    }, lookAgainMs);
    return () => clearInterval(timer);
  }, [lost, outcome]);
  const run: Running<T>["run"] = (action) =>
    start(async () => {
      try {
        setOutcome(await action());
      } catch (error) {
        unstable_rethrow(error);
        const failure = fail(offline, "unavailable");
        setOutcome(failure);
        // If the server is up, the action itself failed, and no reconnection will mend that.
        void serverIsUp().then((up) => up || setLost(failure));
      }
    });
  return { pending, outcome: pending ? undefined : outcome, run };
}
