import type { ReactNode } from "react";
import { type ModelWork, RunCoding } from "@/components/console/data/run-coding";
import { ActionButton } from "@/components/ui/form";
import { Disclosure, Section } from "@/components/ui/page";
import type { Outcome } from "@/core/basics/outcome";
import type { DifferingBallots } from "@/core/contract/coding";

interface Props {
  ballots: DifferingBallots[];
  check: ModelWork;
  judge(verdict: { discussion: string; same: boolean; seen: number }): () => Promise<Outcome>;
}

/** The condition is not shown, so that it cannot sway whoever judges. */
export function BallotChecks({ ballots, check, judge }: Props): ReactNode {
  const waiting = ballots.filter(({ checkedBy }) => !checkedBy);
  const checked = ballots.filter(({ checkedBy }) => checkedBy);
  const list = (rows: DifferingBallots[]): ReactNode => (
    <ul className="divide-y">
      {rows.map(({ id, choices, same, checkedBy }) => (
        <li key={id} className="flex flex-wrap items-center gap-2 py-3">
          <ul className="min-w-0 flex-1 basis-56 list-disc ps-5 text-sm">
            {[...choices.entries()].map(([place, choice]) => (
              <li key={place} dir="auto" className="words">
                {choice}
              </li>
            ))}
          </ul>
          {checkedBy && (
            <span className="hint">
              {same ? "The same" : "Different"},{" "}
              {checkedBy === "model" ? "model-labelled" : "says a researcher"}
            </span>
          )}
          {[true, false].map((verdict) => (
            <ActionButton
              key={String(verdict)}
              className="btn btn-small"
              action={judge({ discussion: id, same: verdict, seen: choices.length })}
            >
              {verdict ? "The same" : "Different"}
            </ActionButton>
          ))}
        </li>
      ))}
    </ul>
  );
  return (
    <Section
      title="Do these ballots name the same decision?"
      hint="Everyone in these groups said that they decided, in different words. Judge them yourself, or have the study's general model do it."
    >
      <RunCoding
        work={check}
        again={waiting.length > 0 ? undefined : "Replace the model's checks? Your own stay."}
      >
        {waiting.length > 0 ? "Have the model check them" : "Have the model check again"}
      </RunCoding>
      {waiting.length > 0 && (
        <Disclosure title={`To check (${waiting.length})`} open={waiting.length <= 5}>
          {list(waiting)}
        </Disclosure>
      )}
      {checked.length > 0 && (
        <Disclosure title={`Checked (${checked.length})`}>{list(checked)}</Disclosure>
      )}
    </Section>
  );
}
