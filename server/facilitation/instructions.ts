import type { ModelCall } from "@/core/room/turn";
import { instructionKey } from "@/server/models/instructions";

/**
 * Leaves on each call only the instructions that are new to its room, so that a room stores each
 * once. `known` and the second result are the keys of those that it has.
 */
export function withNewInstructions(
  calls: ModelCall[],
  known: string[] = [],
): [ModelCall[], string[]] {
  const keys = new Set(known);
  const isNew = (text: string): boolean => keys.size < keys.add(instructionKey(text)).size;
  const stored = calls.map(({ told = [], ...call }) => {
    const fresh = told.filter(isNew);
    return fresh.length > 0 ? { ...call, told: fresh } : call;
  });
  return [stored, [...keys]];
}
