"use client";

import type { ReactNode } from "react";
import { Alert } from "@/components/ui/alert";
import { ActionButton } from "@/components/ui/form";
import { Section } from "@/components/ui/page";
import { When } from "@/components/ui/when";
import { limits } from "@/core/basics/limits";
import { inMajorUnits } from "@/core/basics/numbers";
import type { Outcome } from "@/core/basics/outcome";
import type { BatchRow, LedgerSummary } from "@/core/contract/pay";

type OnBatch<More = object> = (input: { batch: number } & More) => Promise<Outcome<unknown>>;

interface BatchActions {
  make(): Promise<Outcome<unknown>>;
  markPaid: OnBatch;
  void: OnBatch;
  /** Present once the study is linked to Prolific. */
  prolific?: { quote: OnBatch; pay: OnBatch<{ totalCents: number }> };
}

const statusWords = { open: "Not paid", sent: "Outcome unknown", paid: "Paid", void: "Void" };
const people = (count: number): string => `${count} ${count === 1 ? "person" : "people"}`;

function Batch({
  row,
  file,
  actions,
}: {
  row: BatchRow;
  file: string;
  actions: BatchActions;
}): ReactNode {
  const { number: batch, status, cents, quoteCents } = row;
  const { prolific } = actions;
  const unsettled = status === "open" || status === "sent";
  return (
    <li className="space-y-2 py-3">
      <p className="flex flex-wrap items-center gap-x-3 text-sm">
        <strong>Batch {batch}</strong>
        <span className="tabular-nums">
          {inMajorUnits(cents)} for {people(row.people)}
        </span>
        <span className={`tag ${status === "paid" ? "bg-good-tint text-good" : ""}`}>
          {statusWords[status]}
        </span>
        <span className="hint">
          <When at={new Date(row.createdAt)} />
        </span>
      </p>
      {status === "sent" && (
        <Alert tone="warn">
          Prolific was asked to pay this batch, and has not answered. Look at the study’s bonuses
          there. If they were paid, mark it as paid. If not, void it and make a new one.
        </Alert>
      )}
      {status === "open" && row.changedAt && (
        <Alert tone="warn">
          Someone was taken out of this batch, <When at={new Date(row.changedAt)} />, so a file from
          before then has another total. Download it again, unless you have paid it already.
        </Alert>
      )}
      <div className="flex flex-wrap gap-2 empty:hidden">
        {status === "open" && prolific && quoteCents !== undefined && (
          <ActionButton
            className="btn btn-primary"
            confirm={`Pay ${inMajorUnits(quoteCents)} from your Prolific balance? Do not, if you have pasted this batch into Prolific yourself.`}
            action={() => prolific.pay({ batch, totalCents: quoteCents })}
          >
            Pay {inMajorUnits(quoteCents)}, with Prolific’s fees
          </ActionButton>
        )}
        {status === "open" && prolific && (
          <ActionButton action={() => prolific.quote({ batch })}>
            {quoteCents === undefined ? "Get Prolific’s total" : "Get the total again"}
          </ActionButton>
        )}
        {status !== "void" && (
          <a className="btn" download href={file}>
            Download
          </a>
        )}
        {unsettled && (
          <>
            <ActionButton
              confirm={`Has batch ${batch} been paid? This cannot be undone.`}
              action={() => actions.markPaid({ batch })}
            >
              Mark as paid
            </ActionButton>
            <ActionButton
              className="btn btn-danger"
              confirm={`Void batch ${batch}? Its people go into the next batch, so do this only if it was never paid.`}
              action={() => actions.void({ batch })}
            >
              Void
            </ActionButton>
          </>
        )}
      </div>
    </li>
  );
}

export function Batches({
  studyId,
  ledger,
  rate,
  paysScores,
  actions,
}: {
  studyId: string;
  ledger: LedgerSummary;
  /** The pay for an hour of waiting. Only a study on Prolific has one. */
  rate?: number;
  paysScores: boolean;
  actions: BatchActions;
}): ReactNode {
  const { due, accruingCents, batches } = ledger;
  return (
    <Section
      title={paysScores ? "Bonuses" : "Bonuses for waiting"}
      hint={[
        rate !== undefined &&
          `Waits in the lobby, for a slow member and through an outage are paid at ${rate.toFixed(2)} an hour, in your Prolific currency.`,
        paysScores && "Scores earn the bonuses that the design sets.",
        "Each amount goes into one batch only.",
      ]
        .filter(Boolean)
        .join(" ")}
    >
      <p className="text-sm">
        {due.people > 0
          ? `${inMajorUnits(due.cents)} is owed to ${people(due.people)}, and is in no batch.`
          : "Nothing is waiting for a batch."}{" "}
        {accruingCents > 0 &&
          `Another ${inMajorUnits(accruingCents)} falls due when those still in the study finish.`}{" "}
        {due.people > limits.batchPeople && `A batch holds ${limits.batchPeople} people at most.`}
      </p>
      {due.people > 0 && (
        <div className="flex flex-wrap gap-2">
          <ActionButton className="btn btn-primary" action={() => actions.make()}>
            Make a batch
          </ActionButton>
        </div>
      )}
      {batches.length > 0 && !actions.prolific && (
        <p className="hint">
          {rate === undefined
            ? "Download a batch, pay each person on it, and then mark it as paid."
            : "Paste a batch into Prolific’s bulk bonus form once, and then mark it as paid. Each payment there pays again."}
        </p>
      )}
      <ul className="divide-y empty:hidden">
        {batches.map((row) => (
          <Batch
            key={row.number}
            row={row}
            actions={actions}
            file={`/console/studies/${studyId}/files/bonuses-${row.number}.csv`}
          />
        ))}
      </ul>
    </Section>
  );
}
