import type { ReactNode } from "react";
import { Alert } from "@/components/ui/alert";
import {
  type Estimate,
  effectText,
  type Findings,
  onlyRepeats,
  primaryBySample,
  samples,
} from "@/core/contract/results";
import type { StudyOutcome } from "@/core/study/analysis/outcomes";
import { FigureCell } from "./figure-cell";

interface Block {
  /** The primary comparison itself has none. */
  title?: string;
  outcome: StudyOutcome;
  rows: Estimate[];
}

/** The primary comparison, the same among only those groups that have a result, and then after each kind of exclusion. */
function blocksOf(findings: Findings, outcome: StudyOutcome): Block[] {
  const blocks = primaryBySample(findings).map(
    ([sample, rows], index): Block => ({
      title: index > 0 ? samples[sample] : undefined,
      outcome,
      rows,
    }),
  );
  const beside = findings.outcomes.find(({ name }) => name === outcome.beside);
  if (!beside || onlyRepeats(findings, beside)) return blocks;
  const rows = findings.estimates.filter(
    (row) => row.outcome === beside.name && row.sample === "assigned",
  );
  const title = `${beside.title}${findings.samples.length > 1 ? ", before any exclusion" : ""}. ${beside.about}`;
  return blocks.toSpliced(1, 0, { title, outcome: beside, rows });
}

function Rows({ title, outcome, rows, contrasts }: Block & Pick<Findings, "contrasts">): ReactNode {
  const cell = "py-2 pe-3 align-top";
  return (
    <tbody className={title ? "text-soft text-sm" : "text-sm sm:text-base"}>
      {title && (
        <tr>
          <th scope="rowgroup" colSpan={4} className="pt-4 pb-1 font-medium text-xs">
            {title}
          </th>
        </tr>
      )}
      {rows
        .filter(({ against }) => !against)
        .map((arm) => (
          <tr key={arm.condition} className="border-t">
            <th scope="row" className={`${cell} break-words font-medium`}>
              {arm.condition}
            </th>
            <td className={cell}>{arm.n}</td>
            <td className={cell}>
              <FigureCell row={arm} outcome={outcome} />
            </td>
            {contrasts.length > 0 && (
              <td className="space-y-2 py-2 align-top">
                {contrasts
                  .filter(({ condition }) => condition === arm.condition)
                  .map(({ condition, against }) => {
                    const row = rows.find(
                      (it) => it.condition === condition && it.against === against,
                    );
                    const notes = [`against ${against}`, row && effectText(row, outcome)];
                    const note = notes.filter(Boolean).join(", ");
                    return <FigureCell key={against} row={row} outcome={outcome} note={note} />;
                  })}
              </td>
            )}
          </tr>
        ))}
    </tbody>
  );
}

/** The answer to the study's question: one sentence and one table. */
export function PrimaryResult({
  findings,
  planHref,
}: {
  findings: Findings;
  planHref: string;
}): ReactNode {
  const { headline, afterExclusions, interim, cautions, declared, outcomes, contrasts } = findings;
  const primary = outcomes.find(({ name }) => name === findings.primary);
  const head = ["Condition", "Groups", "Mean and 95% interval"];
  if (contrasts.length > 0) head.push("Difference, 95% interval and effect size");
  return (
    <section aria-labelledby="primary" className="card min-w-0 space-y-3">
      <div className="flex flex-wrap items-center gap-2">
        <h2 id="primary" className="font-semibold text-sm text-soft">
          Primary result
        </h2>
        <a href={planHref} className={`tag ${declared ? "" : "bg-warn-tint text-warn"}`}>
          {declared ? "Planned before launch" : "Not declared: a default plan"}
        </a>
        {interim && <span className="tag bg-warn-tint text-warn">Interim: still recruiting</span>}
      </div>
      <p className="words max-w-3xl font-medium text-lg leading-snug">{headline}</p>
      {afterExclusions && <p className="words max-w-3xl">{afterExclusions}</p>}
      {primary && (
        <>
          <section
            aria-label="Table: Primary result"
            tabIndex={0}
            className="relative overflow-x-auto"
          >
            <table className="w-full max-w-3xl text-left tabular-nums">
              <thead>
                <tr className="text-soft text-xs">
                  {head.map((title) => (
                    <th key={title} scope="col" className="py-2 pe-3 align-bottom font-medium">
                      {title}
                    </th>
                  ))}
                </tr>
              </thead>
              {blocksOf(findings, primary).map((block) => (
                <Rows key={block.title ?? ""} {...block} contrasts={contrasts} />
              ))}
            </table>
          </section>
          <p className="hint max-w-3xl">
            {primary.about} Every group whose discussion began counts.
            {contrasts.length > 0 &&
              ` A difference is clear if its interval leaves out zero. One that includes zero does not show that the conditions are alike. The effect size is ${primary.kind === "rate" ? "Cohen's h" : "Hedges' g"}, for which 0.2 is usually called small, 0.5 medium and 0.8 large.`}
          </p>
        </>
      )}
      {cautions.length > 0 && <Alert>{cautions.join("\n")}</Alert>}
    </section>
  );
}
