"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { Alert } from "@/components/ui/alert";
import { ActionButton, Spinner } from "@/components/ui/form";
import type { Outcome } from "@/core/basics/outcome";
import type { ModelRun } from "@/core/contract/coding";

/** One kind of work that a model does on a study. */
export interface ModelWork {
  /** Its last run, as the page was drawn. */
  run?: ModelRun;
  start(values: { again: boolean }): Promise<Outcome>;
  look(): Promise<Outcome<ModelRun | undefined>>;
}

interface Props {
  work: ModelWork;
  /** To start afresh, the question to ask first. */
  again?: string;
  children: ReactNode;
}

const lookEveryMs = 1_000;

function troubleIn({ stoppedBy, failed, causes }: ModelRun): string | undefined {
  if (stoppedBy) return `The last run stopped. ${stoppedBy}. Earlier results are kept.`;
  return failed > 0
    ? `Discussions that the model could not do: ${failed}. ${causes.join(". ")}. Any earlier results for those are kept.`
    : undefined;
}

/** Starts a model on every discussion and follows it. The server carries on if the page is closed. */
export function RunCoding({ work: { run, start, look }, again, children }: Props): ReactNode {
  const router = useRouter();
  const [left, setLeft] = useState<number>();
  const follow = useEffectEvent(async () => {
    const now = await look().catch(() => undefined);
    if (!now?.ok) return;
    setLeft(now.value?.running ? now.value.left : undefined);
    if (!now.value?.running) router.refresh();
  });
  useEffect(() => {
    if (!run?.running) return;
    const timer = setInterval(follow, lookEveryMs);
    return () => clearInterval(timer);
  }, [run?.running]);
  if (run?.running)
    return (
      <p role="status" className="hint flex min-h-9 items-center gap-2">
        <Spinner /> The model is reading{left ? `, with ${left} to go` : ""}. You can leave this
        page.
      </p>
    );
  const trouble = run && troubleIn(run);
  return (
    <div className="space-y-2">
      <div className="flex flex-wrap items-center gap-3">
        <ActionButton action={() => start({ again: Boolean(again) })} confirm={again}>
          {children}
        </ActionButton>
      </div>
      {trouble && <Alert tone="warn">{trouble}</Alert>}
    </div>
  );
}
