import type { ReactNode } from "react";
import { Section } from "@/components/ui/page";
import { Table } from "@/components/ui/table";
import {
  amount,
  type ComparisonResult,
  figureRows,
  type PeoplesView,
  sides,
} from "@/core/contract/compare";
import { patternNames, patterns } from "@/core/contract/labels";
import { dollars } from "@/core/contract/spending";

/** The share and its interval on a line from B to A, so that it grows to the right as the headline's figure does. The headline says the same in words. */
function Scale({ result: { share, low, high, a, b } }: { result: ComparisonResult }): ReactNode {
  if (share === null || low === null || high === null) return null;
  const place = (value: number): string => `${100 * value}%`;
  return (
    <div aria-hidden className="max-w-2xl space-y-1 px-2">
      <div className="relative h-6">
        <div className="absolute inset-x-0 top-2 h-2 rounded-full bg-sunken" />
        <div
          className="absolute top-2 h-2 rounded-full bg-accent/40"
          style={{ left: place(low), width: `${100 * (high - low)}%` }}
        />
        <div className="absolute inset-y-0 left-1/2 w-px bg-edge" />
        <div
          className="absolute top-1 size-4 -translate-x-1/2 rounded-full bg-accent"
          style={{ left: place(share) }}
        />
      </div>
      <div className="words grid grid-cols-3 gap-2 text-soft text-xs">
        <span>Always {b.title}</span>
        <span className="text-center">Even</span>
        <span className="text-end">Always {a.title}</span>
      </div>
    </div>
  );
}

export function Verdict({ result }: { result: ComparisonResult }): ReactNode {
  const { headline, caveat, notes, judge, discussions } = result;
  return (
    <section aria-label="Result" className="card space-y-3">
      <p className="words max-w-3xl font-medium text-lg">{headline}</p>
      <Scale result={result} />
      {notes.length > 0 && (
        <ul className="words list-disc space-y-1 ps-5 text-sm">
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
      {discussions > 0 && (
        <p className="words hint">
          Judged by {judge}. {caveat}
        </p>
      )}
    </section>
  );
}

interface FiguresProps {
  result: ComparisonResult;
  byPeople: PeoplesView["patterns"];
}

export function Figures({ result, byPeople }: FiguresProps): ReactNode {
  const { a, b, spentUsd } = result;
  const patternRows = patternNames.map((name) => [
    patterns[name],
    ...sides.map((side) => {
      const people = byPeople[side][name];
      return `${amount(result[side].patterns[name] ?? 0)}${people ? ` (people: ${people})` : ""}`;
    }),
  ]);
  return (
    <div className="grid items-start gap-4 lg:grid-cols-[3fr_2fr]">
      <Section
        title="What each did"
        hint={`A moment is a point at which the judge, from the talk alone, thought that the group needed help. It reads each pair twice, so its counts can be halves.${spentUsd > 0 ? ` With the judge, it all cost ${dollars(spentUsd)}.` : ""}`}
      >
        <Table
          label="What each did"
          head={["Measure", a.title, b.title]}
          rows={figureRows(result)}
        />
      </Section>
      <Section
        title="Kinds of post"
        hint="Three faults and four helpful kinds, as seen in the study that first tried Six Hats agents with people."
      >
        <Table label="Kinds of post" head={["Pattern", a.title, b.title]} rows={patternRows} />
      </Section>
    </div>
  );
}
