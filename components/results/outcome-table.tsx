import type { ReactNode } from "react";
import { Table } from "@/components/ui/table";
import { byKey } from "@/core/basics/collections";
import type { Findings } from "@/core/contract/results";
import type { StudyOutcome } from "@/core/study/analysis/outcomes";
import { FigureCell } from "./figure-cell";

interface Props {
  label: string;
  findings: Findings;
  outcomes: StudyOutcome[];
}

/** A row for each outcome, after all exclusions, and another without any that were made since launch. */
export function OutcomeTable({ label, findings, outcomes }: Props): ReactNode {
  const { estimates, contrasts, samples, flow } = findings;
  const byOutcome = byKey(estimates, ({ outcome, sample }) => `${outcome} ${sample}`);
  const shown = samples.slice(samples.includes("later") ? -2 : -1).toReversed();
  const conditions = flow.conditions.map(({ name }) => name);
  const rows = outcomes.flatMap((outcome) =>
    shown.map((sample, index) => {
      const own = byOutcome.get(`${outcome.name} ${sample}`) ?? [];
      const rowOf = (condition: string, against?: string) =>
        own.find((row) => row.condition === condition && row.against === against);
      return [
        <div key="title" className="words min-w-24 max-w-md sm:min-w-40">
          {index === 0 && <p>{outcome.title}</p>}
          <p className={`text-soft text-xs ${index === 0 ? "max-sm:hidden" : ""}`}>
            {index === 0 ? outcome.about : "The same, with those who were excluded after launch"}
          </p>
        </div>,
        ...conditions.map((name) => {
          const row = rowOf(name);
          return <FigureCell key={name} row={row} outcome={outcome} note={row && `n = ${row.n}`} />;
        }),
        ...contrasts.map(({ condition, against }) => (
          <FigureCell
            key={`${condition} ${against}`}
            row={rowOf(condition, against)}
            outcome={outcome}
          />
        )),
      ];
    }),
  );
  const differences = contrasts.map(({ condition, against }) => `${condition} − ${against}`);
  return <Table label={label} head={["Outcome", ...conditions, ...differences]} rows={rows} />;
}
