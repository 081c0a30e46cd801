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

/** Whether they were turned away on the strength of an answer, so that their answers are not data. */
export function isTurnedAway(status: string): boolean {
  return status === "screened-out" || status === "failed-check";
}

/** Whether they did all that was asked of them, so that the study's full reward is theirs. */
export function earnsReward(status: string): boolean {
  return status === "completed" || status === "group-ended" || status === "left-behind";
}
