"use client";

import { Check } from "lucide-react";
import { type ReactNode, useOptimistic } from "react";
import { Result } from "@/components/ui/form";
import { useAction } from "@/components/ui/use-action";
import type { Outcome } from "@/core/basics/outcome";
import type { NameDoubt } from "@/core/contract/publishing";

type Settle = (verdict: { context: string; isName: boolean }) => Promise<Outcome>;

function Doubt({ doubt, settle }: { doubt: NameDoubt; settle: Settle }): ReactNode {
  const { context, before, word, after } = doubt;
  const [verdict, setVerdict] = useOptimistic(doubt.isName);
  const { outcome, run } = useAction();
  const choice = (isName: boolean, label: string): ReactNode => (
    <button
      type="button"
      aria-pressed={verdict === isName}
      className={`btn btn-small ${verdict === isName ? "btn-primary" : ""}`}
      onClick={() =>
        run(() => {
          setVerdict(isName);
          return settle({ context, isName });
        })
      }
    >
      {verdict === isName && <Check />} {label}
    </button>
  );
  return (
    <li className="flex flex-wrap items-center gap-2 py-2 text-sm">
      <p dir="auto" className="words min-w-0 flex-1 basis-56">
        {before}
        <mark className="rounded bg-warn-tint px-0.5 font-semibold text-ink">{word}</mark>
        {after}
      </p>
      {choice(true, "A name")}
      {choice(false, "Not a name")}
      {outcome && !outcome.ok && (
        <div className="w-full">
          <Result outcome={outcome} />
        </div>
      )}
    </li>
  );
}

/** The words that the participants' copy masks in case they are names. A settled one keeps its place, so that a slip can be put right. */
export function NameDoubts({ doubts, settle }: { doubts: NameDoubt[]; settle: Settle }): ReactNode {
  if (doubts.length === 0) return null;
  const open = doubts.filter(({ isName }) => isName === undefined).length;
  return (
    <div>
      <h3 className="font-medium text-sm">Are these names?</h3>
      <p role="status" className="hint">
        {open > 0
          ? `${open} left to settle. Until you do, the participants’ copy shows [name] there.`
          : "All are settled."}
      </p>
      <ul aria-label="Doubtful words" className="max-h-96 divide-y overflow-y-auto">
        {doubts.map((doubt) => (
          <Doubt key={doubt.context} doubt={doubt} settle={settle} />
        ))}
      </ul>
    </div>
  );
}
