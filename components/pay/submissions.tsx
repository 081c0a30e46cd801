import type { ReactNode } from "react";
import { inWords } from "@/components/console/status-tag";
import { ActionButton } from "@/components/ui/form";
import { Empty } from "@/components/ui/page";
import { Table } from "@/components/ui/table";
import type { Outcome } from "@/core/basics/outcome";
import type { SubmissionRow } from "@/core/contract/pay";
import type { SubmissionStep } from "@/core/study/prolific";

interface Props {
  rows: SubmissionRow[];
  settle(input: { step: "approve" | "ask-return" }): Promise<Outcome<unknown>>;
}

const steps: Record<SubmissionStep, string> = {
  look: "Look at it on Prolific",
  approve: "Approve",
  "ask-return": "Ask for a return",
  none: "Nothing",
};

function atProlific({ status, returnRequested }: SubmissionRow): string {
  const words = inWords(status.toLowerCase());
  return returnRequested && status !== "RETURNED" ? `${words}, asked to return` : words;
}

function endingHere({ ending, thenWithdrew }: SubmissionRow): string {
  if (!ending) return "Never arrived";
  return thenWithdrew ? `${inWords(ending)}, then withdrew` : inWords(ending);
}

export function Submissions({ rows, settle }: Props): ReactNode {
  if (rows.length === 0) return <Empty>Prolific has no submissions for this study yet.</Empty>;
  const count = (step: SubmissionStep): number => rows.filter(({ next }) => next === step).length;
  const order = Object.keys(steps);
  return (
    <>
      <div className="flex flex-wrap gap-2 empty:hidden">
        {count("approve") > 0 && (
          <ActionButton
            className="btn btn-primary"
            confirm="Approve these submissions? Prolific pays their reward, and that cannot be undone."
            action={settle.bind(null, { step: "approve" })}
          >
            Approve {count("approve")}
          </ActionButton>
        )}
        {count("ask-return") > 0 && (
          <ActionButton
            confirm="Ask these people to return their submissions? Prolific sends each a message with the reason."
            action={settle.bind(null, { step: "ask-return" })}
          >
            Ask {count("ask-return")} to return
          </ActionButton>
        )}
      </div>
      <Table
        label="Submissions"
        head={["Prolific id", "At Prolific", "Here", "To do"]}
        rows={rows
          .toSorted((a, b) => order.indexOf(a.next) - order.indexOf(b.next))
          .map((row) => [
            <span key="id" className="break-all">
              {row.outsideId}
            </span>,
            atProlific(row),
            endingHere(row),
            steps[row.next],
          ])}
      />
    </>
  );
}
