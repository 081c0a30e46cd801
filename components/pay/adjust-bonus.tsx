"use client";

import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Form, type Values } from "@/components/ui/form";
import { NumberInput } from "@/components/ui/number-input";
import { Section } from "@/components/ui/page";
import { Table } from "@/components/ui/table";
import { inMajorUnits } from "@/core/basics/numbers";
import { type Outcome, succeed } from "@/core/basics/outcome";
import type { LedgerSummary } from "@/core/contract/pay";

const reasons = { waiting: "Waiting", outage: "Outages", score: "Scores", adjustment: "Adjusted" };

interface Props {
  onProlific: boolean;
  lines: LedgerSummary["dueLines"];
  adjust(values: Values): Promise<Outcome<{ owedCents: number }>>;
}

export function AdjustBonus({ onProlific, lines, adjust }: Props): ReactNode {
  const used = Object.entries(reasons).filter(([reason]) =>
    lines.some(({ parts }) => reason in parts),
  );
  const send = async (values: Values): Promise<Outcome<string>> => {
    const done = await adjust(values);
    return done.ok
      ? succeed(`They are now owed ${inMajorUnits(done.value.owedCents)} outside any batch.`)
      : done;
  };
  return (
    <Section
      title="Adjust one person’s bonus"
      hint="The change is logged, and goes into their next batch. Only what is in no batch can be taken off."
    >
      {lines.length > 0 && (
        <details open={!onProlific}>
          <summary className="text-sm">What each person is owed</summary>
          <Table
            label="Owed, and in no batch"
            head={[
              onProlific ? "Prolific id" : "Person",
              ...used.map(([, words]) => words),
              "Owed",
            ]}
            rows={lines.map(({ payee, cents, parts }) => [
              payee,
              ...used.map(([reason]) => inMajorUnits(parts[reason] ?? 0)),
              inMajorUnits(cents),
            ])}
          />
        </details>
      )}
      <Form
        secondary
        clears
        submit="Adjust the bonus"
        className="max-w-2xl space-y-3"
        action={send}
      >
        <div className="grid gap-3 sm:grid-cols-2">
          <Field label={onProlific ? "Prolific id" : "Their id or seat code"}>
            <input name="outsideId" required autoComplete="off" className="input" />
          </Field>
          <Field label="Amount to add" hint="With a minus sign, it is taken off.">
            <NumberInput name="amount" required />
          </Field>
        </div>
      </Form>
    </Section>
  );
}
