import type { ReactNode } from "react";
import { ActionButton } from "@/components/ui/form";
import { Section } from "@/components/ui/page";
import { Refresher } from "@/components/ui/refresher";
import type { Outcome } from "@/core/basics/outcome";
import type { LastRound } from "@/core/contract/last-round";

interface Props {
  round?: LastRound;
  /** Why none can start yet. */
  notYet?: string;
  actions: Record<"start" | "close" | "discard", () => Promise<Outcome>>;
}

export function LastRoundPanel({ round, notYet, actions }: Props): ReactNode {
  return (
    <Section
      title="A last round"
      hint="Puts the decisions that most groups reached to everyone who has finished, on their last page. A question needs two different decisions. The result joins the report when you close the vote."
    >
      {round?.open && <Refresher everyMs={4_000} />}
      {round?.questions.map(({ number, text, choices, leftOff }) => (
        <div key={number} className="words text-sm">
          <h3 className="font-medium">{text}</h3>
          <ul>
            {choices.map(({ id, text: words, votes }) => (
              <li key={id}>
                {words ?? "Withheld or erased"}: <b className="tabular-nums">{votes}</b>
              </li>
            ))}
          </ul>
          {leftOff > 0 && (
            <p className="hint">
              Not on the ballot: {leftOff} other {leftOff === 1 ? "decision" : "decisions"}. It has
              the six commonest and any that tie with the sixth, drawn by lot if that makes more
              than 20.
            </p>
          )}
        </div>
      ))}
      <div className="flex flex-wrap gap-2">
        {!round && notYet && <p className="text-sm">{notYet}</p>}
        {!round && !notYet && (
          <ActionButton action={actions.start}>Put the leading decisions to everyone</ActionButton>
        )}
        {round?.open && (
          <ActionButton
            className="btn btn-primary"
            confirm="Close the vote and show everyone the result?"
            action={actions.close}
          >
            Close the vote
          </ActionButton>
        )}
        {round && (
          <ActionButton
            className="btn btn-danger"
            confirm="Discard the last round and all its votes?"
            action={actions.discard}
          >
            Discard it
          </ActionButton>
        )}
      </div>
    </Section>
  );
}
