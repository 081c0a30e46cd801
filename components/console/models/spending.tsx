import type { ReactNode } from "react";
import { Alert } from "@/components/ui/alert";
import { Section } from "@/components/ui/page";
import { Table } from "@/components/ui/table";
import { capWarning, costInWords, type Spending } from "@/core/contract/spending";

export function CapWarning({ spending }: { spending: Spending }): ReactNode {
  const warning = capWarning(spending);
  return warning && <Alert tone="warn">{warning}</Alert>;
}

export function SpendingTable({ spending, of }: { spending: Spending; of: string }): ReactNode {
  if (spending.calls === 0) return null;
  const count = (number: number): string => number.toLocaleString("en");
  return (
    <Section
      title={`Model cost: ${costInWords(spending).toLowerCase()}`}
      hint={`Every call made ${of}, at the prices that were set when it was made.`}
    >
      <Table
        label="Model cost"
        head={["For", "Cost", "Calls", "Tokens in", "Tokens out"]}
        rows={spending.rows.map((row) => [
          row.label,
          costInWords(row),
          ...[row.calls, row.promptTokens, row.completionTokens].map(count),
        ])}
      />
    </Section>
  );
}
