import type { ReactNode } from "react";
import { Section } from "@/components/ui/page";
import { Table } from "@/components/ui/table";
import { capitalised } from "@/core/basics/text";
import { type Findings, stagesShown } from "@/core/contract/results";

const counted = (count: number, one: string, many: string): string =>
  `${count} ${count === 1 ? one : many}`;

export function FlowTable({ findings }: { findings: Findings }): ReactNode {
  const { arrived, conditions } = findings.flow;
  const stages = stagesShown(findings);
  return (
    <Section
      title="Who was counted"
      hint={`${counted(arrived, "person", "people")} arrived, and got a condition only once they had a group. Finished means that the discussions ran to their end, and that a person completed the study. Analysed is for the primary outcome${stages.includes("kept") ? ", and kept is what the exclusions leave for the other figures" : ""}.`}
    >
      <Table
        label="Who was counted"
        head={["Condition", ...stages.map(capitalised)]}
        rows={conditions.map((condition) => [
          condition.name,
          ...stages.map((stage) => (
            <div key={stage} className="whitespace-nowrap">
              <p>{counted(condition[stage].groups, "group", "groups")}</p>
              <p className="text-soft text-xs">
                {counted(condition[stage].people, "person", "people")}
              </p>
            </div>
          )),
        ])}
      />
    </Section>
  );
}
