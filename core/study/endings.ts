export const endings = [
  "completed",
  "no-consent",
  "screened-out",
  "failed-check",
  "no-group",
  "group-ended",
  "left-behind",
  "dropped",
  "removed",
  "withdrawn",
] as const;
export type Ending = (typeof endings)[number];

/**
 * Whether nothing that they wrote is data. Someone may have been screened out for being a child.
 * Someone who fails a check after joining a group did take part, and the analysis plan says whether they count.
 */
export function isTurnedAway({
  status,
  groupId,
}: {
  status: string;
  groupId: string | null;
}): boolean {
  return status === "screened-out" || (status === "failed-check" && groupId === null);
}

/** Whether they did all that was asked of them, so that the study's full reward is theirs. */
export function earnsReward(status: string): boolean {
  return status === "completed" || status === "group-ended" || status === "left-behind";
}

/** Whoever earns the full reward keeps their place, so the places bound what a study costs. */
export const holdsPlace = (status: string): boolean => status === "active" || earnsReward(status);

/** Whether it ended for them before the last of a study's steps, so that a researcher can let them carry on. */
export function mayBeReinstated(
  { status, step }: { status: string; step: number },
  steps: number,
): boolean {
  return status !== "active" && status !== "withdrawn" && step < steps;
}
