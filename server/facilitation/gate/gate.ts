import { limits } from "@/core/basics/limits";
import { longerThan } from "@/core/basics/text";
import type { Fault } from "@/core/room/faults";
import type { TurnOutcome } from "@/core/room/turn";
import type { Draft, DraftPost, DraftReaction } from "@/server/facilitation/toolkit/draft";
import type { Check, GateRule, Kind, Turn } from "@/server/facilitation/toolkit/facilitator";
import { isAhead, isUnprompted } from "@/server/facilitation/toolkit/trigger";
import type { ModelFailure } from "@/server/models/consultation";
import { controlRules } from "./control-rules";
import { roomStopped } from "./rules";

// The gate decides whether a draft becomes a post. Its rules about the moment run before the model
// is called, to save the call, and again at commit. Its rules about the words run at commit.

/** What the first-choice engine made of a turn. With none of these, its call was cancelled. */
export interface Drafted {
  draft?: Draft;
  /** Why the model gave no usable reply. */
  failure?: ModelFailure;
  /** The rule that blocked the turn before it began. */
  blockedBy?: GateRule;
  /** The draft had to wait, and people have posted since the model read the room. */
  outdated?: boolean;
}

/** The turn is taken again at once, so it needs no cover. */
export const postedMeanwhile = "posted-meanwhile";

export interface Verdict {
  outcome: TurnOutcome;
  detail?: string;
  fault?: Fault;
  /** What goes into the room. It may be the cover for an owed post. */
  spoken?: Draft;
  /** The draft passed only because it was urgent. */
  urgent?: boolean;
}

export function blockingRule(
  kind: Kind,
  check: Check<unknown>,
  urgent = false,
): GateRule | undefined {
  if (!isUnprompted(check.trigger)) return undefined;
  return [roomStopped, ...controlRules, ...kind.gate].find(
    (rule) => !(urgent && rule.yieldsToUrgent) && rule.blocks(check),
  );
}

type OutcomeRow = [applies: unknown, outcome: TurnOutcome, detail?: string];

/** Runs the gate again, on the room as it is at commit. */
export function judge(kind: Kind, turn: Turn, check: Check<unknown>, drafted: Drafted): Verdict {
  const { draft, failure, blockedBy } = drafted;
  if (isAhead(turn.trigger) && !turn.trigger.wanted(check.room))
    return { outcome: "stale", detail: "no-longer-due" };
  if (drafted.outdated) return { outcome: "stale", detail: postedMeanwhile };
  const ordinarily = blockingRule(kind, check);
  const wantsUrgent = draft?.type === "post" && draft.urgent;
  const urgent = Boolean(ordinarily && wantsUrgent && kind.allowsUrgent?.(check));
  const rule = blockedBy ?? (urgent ? blockingRule(kind, check, true) : ordinarily);
  const speaks = draft !== undefined && draft.type !== "silence";
  const objection = speaks && !rule ? draftObjection(kind, check, draft) : undefined;

  // The first row that applies gives the outcome. If none does, the call was cancelled midway.
  const table: OutcomeRow[] = [
    [failure, "failed", failure?.message],
    [blockedBy, "gated", blockedBy?.name],
    [draft?.type === "silence", "silent"],
    [rule?.stale, "stale", rule?.name],
    [rule, "gated", rule?.name],
    [objection, "gated", objection],
    [speaks, "posted"],
  ];
  const [, outcome, detail]: OutcomeRow = table.find(([applies]) => applies) ?? [true, "stale"];
  if (outcome === "posted") return { outcome, spoken: draft, urgent: urgent || undefined };

  const owed = !rule && turn.trigger.owedBy !== undefined;
  const { room, now, cursor } = check;
  return {
    outcome,
    detail,
    fault: failure?.fault,
    spoken: owed ? kind.cover?.({ ...turn, room, now, cursor }) : undefined,
  };
}

function draftObjection(
  kind: Kind,
  check: Check<unknown>,
  said: DraftPost | DraftReaction,
): string | undefined {
  // A reaction is weighed as a post with no words.
  const draft: DraftPost = { text: "", ...said, type: "post" };
  if (longerThan(draft.text, limits.postChars)) return "post-limit";
  return kind.draftRules.find((rule) => rule.blocks(check, draft))?.name;
}
