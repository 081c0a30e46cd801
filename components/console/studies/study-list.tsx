import Link from "next/link";
import type { ReactNode } from "react";
import { StatusTag } from "@/components/console/status-tag";
import { When } from "@/components/ui/when";
import type { StudySummary } from "@/core/contract/monitor";

function StudyRow({ row, name }: { row: StudySummary; name: string }): ReactNode {
  const { id, status, simulated, isClass, createdAt, _count } = row;
  return (
    <div className="flex flex-wrap items-center gap-x-3">
      <Link
        href={`/console/studies/${id}${isClass ? "/class" : ""}`}
        prefetch={false}
        className="words min-w-0 flex-1 basis-56 py-1 font-medium hover:text-accent"
      >
        {name}
      </Link>
      {simulated && <span className="tag">Simulated</span>}
      <StatusTag status={status} />
      <span className="hint">
        {_count.participants} arrived · <When at={createdAt} />
      </span>
    </div>
  );
}

/** One study's rehearsals, newest first. */
export function RehearsalList({ rows }: { rows: StudySummary[] }): ReactNode {
  return (
    <ul aria-label="Rehearsals" className="ms-2 border-s ps-4 text-sm empty:hidden">
      {rows.map((row, index) => (
        <li key={row.id}>
          <StudyRow row={row} name={`Rehearsal ${rows.length - index}`} />
        </li>
      ))}
    </ul>
  );
}

/** Each study has its rehearsals under it. Those that have no study here come last. */
export function StudyList({ rows }: { rows: StudySummary[] }): ReactNode {
  const listed = new Set(rows.map(({ id }) => id));
  const top = rows.filter(({ rehearsalOf }) => !listed.has(rehearsalOf ?? ""));
  return (
    <ul className="divide-y">
      {top
        .sort((a, b) => Number(a.simulated) - Number(b.simulated))
        .map((row) => (
          <li key={row.id} className="py-2">
            <StudyRow row={row} name={row.title} />
            <RehearsalList rows={rows.filter(({ rehearsalOf }) => rehearsalOf === row.id)} />
          </li>
        ))}
    </ul>
  );
}
