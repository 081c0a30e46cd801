import type { ReactNode } from "react";
import { ActionButton } from "@/components/ui/form";
import { Section } from "@/components/ui/page";
import { inMajorUnits } from "@/core/basics/numbers";
import type { Outcome } from "@/core/basics/outcome";
import type { OwedAfterWithdrawing } from "@/core/contract/pay";

interface Props {
  people: OwedAfterWithdrawing[];
  markPaid(input: { participant: string }): Promise<Outcome>;
}

export function WithdrawnAndOwed({ people, markPaid }: Props): ReactNode {
  if (people.length === 0) return null;
  return (
    <Section
      title="Withdrew, and still owed"
      hint="Their data is erased. Each id is kept only until its person is paid, as they were told."
    >
      <ul className="divide-y">
        {people.map(({ participant, payee, earned, bonusCents, batches }) => (
          <li key={participant} className="flex flex-wrap items-center gap-2 py-2 text-sm">
            <span className="words min-w-0 flex-1 basis-48 font-medium">{payee}</span>
            {earned && <span className="tag">The study’s reward</span>}
            {bonusCents > 0 && <span className="tag">A bonus of {inMajorUnits(bonusCents)}</span>}
            {batches.map((batch) => (
              <span key={batch} className="hint">
                Their bonus is paid with batch {batch}
              </span>
            ))}
            {(earned || bonusCents > 0) && (
              <ActionButton
                className="btn btn-small"
                confirm={
                  batches.length > 0
                    ? `Has ${payee} been paid what is in no batch? Their id is erased once the batch is paid too.`
                    : `Has ${payee} been paid? Their id will be erased.`
                }
                action={markPaid.bind(null, { participant })}
              >
                {bonusCents > 0 ? "Mark as paid" : "Mark the reward as paid"}
              </ActionButton>
            )}
          </li>
        ))}
      </ul>
    </Section>
  );
}
