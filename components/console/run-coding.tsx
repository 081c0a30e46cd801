"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { ActionButton } from "@/components/ui/form";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { CodingProgress } from "@/core/contract/coding";

export type CodingStep = (values: {
  after?: string;
  again?: boolean;
}) => Promise<Outcome<CodingProgress>>;

interface Props {
  next: CodingStep;
  /** To start afresh, the question to ask first. */
  again?: string;
  children: ReactNode;
}

/** A button that takes a model through every discussion, and then says which it could not do. */
export function RunCoding({ next, again, children }: Props): ReactNode {
  const router = useRouter();
  const [left, setLeft] = useState<number>();
  const run = async (): Promise<Outcome> => {
    const failures: string[] = [];
    let outcome = await next({ again: Boolean(again) });
    while (outcome.ok) {
      const { after, ...step } = outcome.value;
      failures.push(...step.failures);
      if (step.left === 0) break;
      // Outside the button's transition, which would hold every update back until the end.
      setTimeout(() => setLeft(step.left));
      outcome = await next({ after });
    }
    setLeft(undefined);
    router.refresh();
    if (!outcome.ok) return outcome;
    const causes = [...new Set(failures)].join(". ");
    return failures.length === 0
      ? succeed()
      : fail(
          `Discussions that the model could not do: ${failures.length}. ${causes}. The others are done. Run it again to try these once more.`,
        );
  };
  return (
    <div className="flex flex-wrap items-center gap-3">
      <ActionButton action={run} confirm={again}>
        {children}
      </ActionButton>
      <span role="status" className="hint">
        {left !== undefined && `${left} to go`}
      </span>
    </div>
  );
}
