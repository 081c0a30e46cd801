"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { ActionButton } from "@/components/ui/form";
import { Section } from "@/components/ui/page";
import type { Outcome } from "@/core/basics/outcome";

export function CodeIdeas({
  uncoded,
  next,
}: {
  uncoded: number;
  next(): Promise<Outcome<number>>;
}): ReactNode {
  const router = useRouter();
  const [left, setLeft] = useState<number>();
  const run = async (): Promise<Outcome<number>> => {
    let outcome: Outcome<number> = { ok: true, value: uncoded };
    while (outcome.ok && outcome.value > 0) {
      const remaining = outcome.value;
      // Outside the button's transition, which would hold every update back until the end.
      setTimeout(() => setLeft(remaining));
      outcome = await next();
    }
    setLeft(undefined);
    router.refresh();
    return outcome;
  };
  return (
    <Section
      title="Count the ideas"
      hint={`The default model reads each finished discussion and lists its ideas, without knowing the condition or who spoke. Not yet coded: ${uncoded}.`}
    >
      <div className="flex flex-wrap items-center gap-3">
        <ActionButton action={run}>Code the ideas</ActionButton>
        {left !== undefined && (
          <progress aria-label="Discussions coded" max={uncoded} value={uncoded - left} />
        )}
      </div>
    </Section>
  );
}
