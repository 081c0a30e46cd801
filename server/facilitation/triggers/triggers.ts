import type { Post } from "@/core/room/state";
import { byFrequency } from "@/server/facilitation/toolkit/controls";
import type { Situation } from "@/server/facilitation/toolkit/facilitator";
import {
  isQuestion,
  paceMs,
  peoplePostsAfter,
  silentSince,
} from "@/server/facilitation/toolkit/reading";
import type { Mention, Plain, Trigger } from "@/server/facilitation/toolkit/trigger";
import { wishIn } from "./wishes";

export function isRunning({ room }: Situation): boolean {
  return room.status === "running" && !room.pausedAt;
}

/** A post that is due once, as soon as `since` (a sequence number) is past the lane's mark. */
export function once(
  { cursor, now }: Situation,
  kind: Plain["kind"],
  since = 1,
): Trigger | undefined {
  return (cursor[kind]?.seq ?? 0) < since ? { kind, lane: kind, at: now } : undefined;
}

export function closing(situation: Situation): Trigger | undefined {
  const { closed, startedAt } = situation.room;
  const ready = closed && startedAt > 0 && waitingQuestions(situation).length === 0;
  return ready ? once(situation, "closing") : undefined;
}

export function tick(situation: Situation, everyMs: number): Trigger | undefined {
  if (!isRunning(situation)) return undefined;
  const { runningSince } = situation.room;
  const last = Math.max(situation.cursor.tick?.at ?? 0, runningSince);
  const at = runningSince + (Math.floor((last - runningSince) / everyMs) + 1) * everyMs;
  return { kind: "tick", lane: "tick", at };
}

/** Fires when people have stopped posting for `settleMs`, so that a burst counts once. */
export function afterPosts(situation: Situation, settleMs: number): Trigger | undefined {
  const { room, cursor } = situation;
  const fresh = peoplePostsAfter(room, Math.max(cursor.post?.seq ?? 0, room.lastQuestionSeq));
  const [first, last] = [fresh[0], fresh.at(-1)];
  if (!first || !last || !isRunning(situation)) return undefined;
  return { kind: "post", lane: "post", at: Math.min(last.at + settleMs, first.at + 5 * settleMs) };
}

export function waitingQuestions(situation: Situation): Post[] {
  const { room, cursor } = situation;
  const answered = cursor.mention?.seq ?? 0;
  if (room.lastQuestionSeq <= answered) return [];
  const posts = peoplePostsAfter(room, answered);
  return posts.filter((post) => isQuestion(room, post) && !wishIn(situation, post));
}

export function mention(
  situation: Situation,
  answerWithinSec: number,
): (Trigger & Mention) | undefined {
  const waiting = waitingQuestions(situation);
  const [first] = waiting;
  if (!first) return undefined;
  const answering = situation.room.controls.mergeReplies ? waiting : [first];
  const owedBy = first.at + answerWithinSec * 1000;
  return { kind: "mention", lane: "mention", at: first.at, owedBy, answering };
}

/** Like `mention`, with a turn for each agent that was named, in the order of the cast. */
export function mentionOfEach(situation: Situation, answerWithinSec: number): Trigger | undefined {
  const trigger = mention(situation, answerWithinSec);
  const [first] = trigger?.answering ?? [];
  if (!trigger || !first) return undefined;
  const named = (post: Post): string[] =>
    situation.room.setup.agents.flatMap(({ id }) => (post.to?.includes(id) ? id : []));
  const agents = named(first);
  // One answer serves several posts only if they were all put to the same agents.
  const different = trigger.answering.findIndex((post) => named(post).join() !== agents.join());
  const done = situation.cursor.mention?.streak ?? 0;
  const since = Math.max(first.at, situation.cursor.mention?.at ?? 0);
  return {
    ...trigger,
    answering: trigger.answering.slice(0, different < 0 ? undefined : different),
    inTurn: { agents, answered: done },
    owedBy: (done > 0 ? since : first.at) + answerWithinSec * 1000,
  };
}

interface LullTiming {
  lullSec: number;
  gapSec: number;
  /** Without this, no nudge is owed. */
  nudgeWithinSec?: number;
}

export function gapMs({ room }: Situation, gapSec: number): number {
  return gapSec * 1000 * byFrequency(room, { rarely: 2, sometimes: 1, often: 0.5 });
}

/** A slow group gets longer to think: three of its usual gaps, kept near the set length. */
function lullMs({ room }: Situation, lullSec: number): number {
  const usual = lullSec * 1000;
  const pace = paceMs(room);
  return pace === undefined ? usual : Math.min(Math.max(3 * pace, usual * 0.9), usual * 1.35);
}

export function lull(situation: Situation, timing: LullTiming): Trigger | undefined {
  const { room, cursor } = situation;
  if (!isRunning(situation) || !room.controls.breakSilence) return undefined;
  const since = silentSince(room);
  const gap = gapMs(situation, timing.gapSec);
  const spokeAt = room.lastFacilitatorPost?.at ?? 0;
  const mark = cursor.lull;
  const inThisLull = mark && mark.at > since && mark.seq >= (room.lastPersonPost?.seq ?? 0);
  const tried = inThisLull ? (mark.streak ?? 1) : 0;
  const nudge = { kind: "lull", lane: "lull", streak: tried + 1 } as const;

  const owedBy = timing.nudgeWithinSec && since + timing.nudgeWithinSec * 1000;
  const lullAt = since + lullMs(situation, timing.lullSec);
  const at = Math.ceil(Math.max(Math.min(lullAt, (owedBy || Infinity) - 5_000), spokeAt + gap));
  if (tried === 0 && at < (owedBy || Infinity)) return { at, owedBy, ...nudge };
  // This lull has had a nudge, or a post late enough to serve as one, so the wait doubles each time.
  const from = Math.max(spokeAt, inThisLull ? mark.at : 0);
  return { at: from + Math.max(gap, timing.lullSec * 1000) * 2 ** Math.max(tried, 1), ...nudge };
}
