import type { ReactNode } from "react";

const statuses: Record<string, [string, string]> = {
  waiting: ["Waiting", "bg-warn-tint text-warn"],
  running: ["Live", "bg-good-tint text-good"],
  open: ["Open", "bg-good-tint text-good"],
  closed: ["Closed", ""],
  draft: ["Draft", ""],
  rehearsing: ["Rehearsing", "bg-warn-tint text-warn"],
  interrupted: ["Interrupted", "bg-warn-tint text-warn"],
};

export function StatusTag({ status }: { status: string }): ReactNode {
  const [label, colours] = statuses[status] ?? [status, ""];
  return <span className={`tag ${colours}`}>{label}</span>;
}

/** "no-group" reads as "No group". */
export function inWords(name: string): string {
  const spaced = name.replaceAll(/[-_]/g, " ");
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}
