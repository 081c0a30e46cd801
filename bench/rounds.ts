import { median } from "simple-statistics";
import type { Run } from "./run";

/**
 * Measures each build in turn, three times over, so that a slow spell of the machine falls on all of
 * them alike. Resolves to each build's results, by round.
 */
export async function interleaved<Key extends string, Build, Result>(
  run: Run,
  builds: Record<Key, Build>,
  measure: (build: Build, earlier: Result[]) => Promise<Result>,
): Promise<Record<Key, Result[]>> {
  const results = {} as Record<Key, Result[]>;
  for (let round = 0; round < (run.quick ? 1 : 3); round++)
    for (const key in builds) {
      results[key] ??= [];
      results[key].push(await measure(builds[key], results[key]));
    }
  return results;
}

/** Each ratio is of two figures from the same round. */
export function medianRatio(own: number[], theirs: number[]): number {
  return median(own.map((value, round) => value / (theirs[round] as number)));
}
