import type { ReactNode } from "react";
import { Disclosure, Section } from "@/components/ui/page";
import { Table } from "@/components/ui/table";
import { When } from "@/components/ui/when";
import type { LogLine } from "@/core/contract/monitor";

export function LogTable({ lines }: { lines: LogLine[] }): ReactNode {
  return (
    <Section title="Log">
      <Disclosure title={`What researchers have done (${lines.length})`}>
        <Table
          label="Log"
          head={["When", "Who", "What"]}
          rows={lines.map(({ at, who, what }) => [<When key="at" at={new Date(at)} />, who, what])}
        />
      </Disclosure>
    </Section>
  );
}
