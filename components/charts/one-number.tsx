import type { ReactNode } from "react";

/** Stands in place of a chart that would have one bar, and so nothing to compare it with. */
export function OneNumber({ value, notes }: { value: string; notes: string[] }): ReactNode {
  return (
    <p className="flex flex-wrap items-baseline gap-x-3">
      <span className="font-semibold text-2xl tabular-nums">{value}</span>
      <span className="words hint">{notes.filter(Boolean).join(" · ")}</span>
    </p>
  );
}
