import { openGoRound } from "@/core/room/go-rounds";
import type { Situation } from "@/server/facilitation/toolkit/facilitator";
import { memoryOf, nextPeoplePosts } from "@/server/facilitation/toolkit/reading";
import type { Trigger } from "@/server/facilitation/toolkit/trigger";
import { isRunning } from "@/server/facilitation/triggers/triggers";
import { allowance, peoplesPostCount } from "./gate";
import { occasionOf } from "./go-rounds";
import { nextMilestoneAt } from "./milestone-times";
import type { Settings } from "./settings";

/** Time for the first replies to "are we done?" to arrive. */
const afterCheckMs = 4_000;
const pauseMs = 12_000;
const betweenLooksMs = 10_000;
/** A post any closer to a milestone would not have been answered by then. */
const beforeMilestoneMs = 35_000;
/** Nobody could act on a post with less time left than this. */
const tooLateMs = 8_000;

/** Below this many calls for each person's post, there are calls to spare. */
const sparingRate = 0.25;

/** It looks more often while it could act on what it sees, in the last minutes or with calls to spare. */
function isWatchful(situation: Situation<Settings>): boolean {
  const { room, cursor } = situation;
  const spare = (cursor.calls ?? 0) < sparingRate * peoplesPostCount(room);
  return (spare || Boolean(room.finalCall)) && allowance(situation) > 0;
}

/** When the facilitator next reads the room unasked. A room in which nobody posts costs nothing. */
export function look(situation: Situation<Settings>): Trigger | undefined {
  const { room, cursor, settings, language, now } = situation;
  if (!isRunning(situation) || openGoRound(room) || occasionOf(situation)?.sumsUp) return undefined;
  const { newPosts, urgentGapSec } = settings.gate;
  const withinMs = settings.triggers.tickSec * 1000;
  const gapMs = urgentGapSec * 1000;
  const rested = (room.lastFacilitatorPost?.at ?? 0) + gapMs;
  const lastLook = cursor.tick?.at ?? 0;
  const fresh = nextPeoplePosts(
    room,
    Math.max(cursor.tick?.seq ?? 0, cursor.read?.seq ?? 0),
    2 * newPosts,
  );
  const [first] = fresh;
  const check = fresh.find(({ text = "" }) => language.cue("asksIfDone").test(text.slice(0, 400)));
  const unsent = memoryOf(situation)?.unsent;
  // A draft that people overtook while it waited goes straight back to the model.
  if (unsent?.waited && first) return { kind: "tick", lane: "tick", at: lastLook };
  const stillUrgent = unsent?.urgent && lastLook < rested && allowance(situation) > 0;

  const wanted = Math.min(
    first ? first.at + (isWatchful(situation) ? Math.min(pauseMs, withinMs) : withinMs) : Infinity,
    check ? check.at + afterCheckMs : Infinity,
    fresh.length >= newPosts ? (fresh.at(-1)?.at ?? 0) + pauseMs : Infinity,
    fresh[2 * newPosts - 1]?.at ?? Infinity,
    stillUrgent ? rested : Infinity,
  );
  if (wanted === Infinity) return undefined;
  // A milestone that has just fallen due is about to be posted.
  const announced =
    Math.max(room.phaseChange?.at ?? 0, room.finalCall ? room.schedule.finalCallAt : 0) + 1_000;
  const earliest = Math.max(rested, announced, lastLook + Math.min(betweenLooksMs, withinMs));
  const at = Math.max(wanted, earliest);
  if (at > room.schedule.endsAt - tooLateMs) return undefined;

  // Just before a milestone, the milestone does the reading, unless a post would wait too long for it.
  const milestoneAt = nextMilestoneAt(room);
  if (at <= milestoneAt - Math.max(gapMs, beforeMilestoneMs))
    return { kind: "tick", lane: "tick", at };
  const lastChance = milestoneAt - gapMs;
  const tooLong = first && first.at + withinMs + 3_000 < milestoneAt;
  const early = tooLong && earliest <= lastChance && now <= lastChance + 1_000;
  return {
    kind: "tick",
    lane: "tick",
    at: early ? Math.min(at, lastChance) : Math.max(at, milestoneAt + 1_000),
  };
}
