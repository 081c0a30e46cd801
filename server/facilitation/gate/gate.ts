import { limits } from "@/core/basics/limits";
import { longerThan } from "@/core/basics/text";
import type { Facilitate } from "@/core/room/commands";
import type { TurnOutcome } from "@/core/room/turn";
import { controlRules } from "@/server/facilitation/toolkit/controls";
import {
  type Check,
  type Draft,
  type GateRule,
  isUnprompted,
  type Kind,
  type Turn,
} from "@/server/facilitation/toolkit/facilitator";
import { isPass } from "@/server/models/reply";
import { roomStopped } from "./rules";

/** What the first-choice engine made of a turn. */
export interface Attempt {
  draft?: Draft;
  failure?: string;
  /** The rule that blocked the turn before it began. */
  blockedBy?: GateRule;
}

export interface Verdict {
  outcome: TurnOutcome;
  detail?: string;
  /** What goes into the room. It may be the cover for an owed post. */
  spoken?: Draft;
}

export function blockingRule(kind: Kind, check: Check<unknown>): GateRule | undefined {
  if (!isUnprompted(check.trigger)) return undefined;
  return [roomStopped, ...controlRules, ...kind.gate].find((rule) => rule.blocks(check));
}

export function hasWords(draft: Draft | undefined): draft is Draft & { text: string } {
  return Boolean(draft?.text?.trim()) && !isPass(draft?.text ?? "");
}

/** Runs the gate again, on the room as it is at commit. */
export function judge(kind: Kind, turn: Turn, check: Check<unknown>, attempt: Attempt): Verdict {
  const { draft, failure } = attempt;
  const rule = attempt.blockedBy ?? blockingRule(kind, check);
  const wanted = hasWords(draft) || draft?.reaction !== undefined;
  const stopped: Verdict | undefined = rule && {
    outcome: rule.stale && !attempt.blockedBy ? "stale" : "gated",
    detail: rule.name,
  };
  if (stopped && (wanted || attempt.blockedBy || (!draft && !failure))) return stopped;

  const objection =
    draft && wanted ? draftObjection(kind, check, { text: "", ...draft }) : undefined;
  if (wanted && !objection) return { outcome: "posted", spoken: draft };
  const verdict: Verdict = failure
    ? { outcome: "failed", detail: failure }
    : { outcome: objection ? "gated" : draft ? "silent" : "stale", detail: objection };
  const owed = !rule && turn.trigger.owedBy !== undefined;
  const { room, now, cursor } = check;
  return owed ? { ...verdict, spoken: kind.cover?.({ ...turn, room, now, cursor }) } : verdict;
}

function draftObjection(
  kind: Kind,
  check: Check<unknown>,
  draft: Draft & { text: string },
): string | undefined {
  if (longerThan(draft.text, limits.postChars)) return "post-limit";
  return kind.draftRules.find((rule) => rule.blocks(check, draft))?.name;
}

/** Turns a verdict into a command. What was read from the room counts even if nothing is said. */
export function commandFor(
  { room, seen, trigger }: Check<unknown>,
  { spoken, outcome }: Verdict,
  read: Draft | undefined,
): Facilitate {
  const current = outcome === "stale" ? undefined : read;
  const command: Facilitate = {
    type: "facilitate",
    options: read?.options,
    motion: current?.motion,
    converge: current?.converge,
    proposal: spoken?.proposal,
  };
  if (!spoken?.agent) return command;

  const { agent, engine, move = "comment", to, passed, cites, unverified, idea } = spoken;
  const target = (trigger.answering?.at(-1) ?? seen.lastPersonPost)?.seq;
  if (!hasWords(spoken)) {
    const emoji = spoken.reaction;
    return emoji && target ? { ...command, reaction: { agent, post: target, emoji } } : command;
  }
  const conversational = isUnprompted(trigger) || trigger.lane === "mention";
  const inThread = (conversational && target && room.controls.placement === "thread") || undefined;
  const held = (isUnprompted(trigger) && room.controls.askFirst) || undefined;
  const post = {
    text: spoken.text.trim(),
    voice: { agent, engine, cites, unverified, passed, inThread, held },
    cause: { trigger: trigger.kind, move },
    replyTo: inThread || trigger.answering ? target : undefined,
    to,
  };
  const options = [...(command.options ?? []), ...(idea ? [{ label: idea }] : [])];
  return { ...command, post, options };
}
