import type { Engine, TriggerKind } from "./events";
import type { Fault } from "./faults";
import type { RoomState } from "./state";

export type TurnOutcome = "posted" | "silent" | "gated" | "stale" | "failed";

/** One model call, as it came back. */
export interface ModelCall {
  agent?: string;
  reply: string;
  /** Why the call failed: as a code, and in words that include all that the server sent. */
  cause?: Fault;
  fault?: string;
  /** The model's name as its server reported it, which often has a date or a build in it. */
  version?: string;
  /** The call's instructions that the room's model had not been sent before. They hold nobody's words. */
  told?: string[];
}

/**
 * The record of one turn. `outcome` tells what became of the first-choice engine's draft. When an
 * owed post then came from the rule engine, `postSeq` is set although the outcome is not "posted".
 */
export interface TurnRecord {
  at: number;
  trigger: TriggerKind;
  seenSeq: number;
  settingsHash: string;
  engine: Engine;
  model?: string;
  outcome: TurnOutcome;
  /** The rule that stopped the draft, or the failure in words, which can include the server's own. */
  detail?: string;
  /** Why the turn failed. */
  fault?: Fault;
  agent?: string;
  move?: string;
  draft?: string;
  reasoning?: string;
  /** How the model understood the discussion at this point. */
  reading?: string;
  postSeq?: number;
  calls: ModelCall[];
  promptTokens: number;
  completionTokens: number;
  costUsd: number;
  latencyMs: number;
  /** How long after its due time the turn began. */
  lateMs: number;
}

/** A turn as it is read back, where a field that was absent is null. */
export type TurnView = { number: number } & {
  [Field in keyof TurnRecord]:
    | TurnRecord[Field]
    | (undefined extends TurnRecord[Field] ? null : never);
};

/** The name of the rule under which a draft waits for a researcher. */
export const needsApproval = "needs-approval";

/** Whether this turn left a draft that still waits for a researcher. */
export function awaitsApproval(
  { at, detail }: { at: number; detail?: string | null },
  room: RoomState,
): boolean {
  return detail === needsApproval && at > (room.lastFacilitatorPost?.at ?? 0);
}
