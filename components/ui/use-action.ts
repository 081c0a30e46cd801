import { unstable_rethrow } from "next/navigation";
import { useState, useTransition } from "react";
import { fail, type Outcome } from "@/core/basics/outcome";

export interface Running<T> {
  pending: boolean;
  outcome?: Outcome<T>;
  run(action: () => Promise<Outcome<T>>): void;
}

const unreachable = "The server did not answer. What you typed is still here, so try again.";

/** Runs a server action, and turns a lost connection into a refusal like any other. */
export function useAction<T>(offline: string = unreachable): Running<T> {
  const [pending, start] = useTransition();
  const [outcome, setOutcome] = useState<Outcome<T>>();
  const run: Running<T>["run"] = (action) =>
    start(async () => {
      try {
        setOutcome(await action());
      } catch (error) {
        unstable_rethrow(error);
        setOutcome(fail(offline, "unavailable"));
      }
    });
  return { pending, outcome: pending ? undefined : outcome, run };
}
