import type { GateRule } from "@/server/facilitation/toolkit/facilitator";
import { latestPeoplePosts, peoplePostsAfter } from "@/server/facilitation/toolkit/reading";
import { isRunning, waitingQuestions } from "@/server/facilitation/triggers/triggers";

export const roomStopped: GateRule = {
  name: "room-stopped",
  stale: true,
  blocks: (check) => !isRunning(check) || check.now >= check.room.schedule.endsAt,
};

export const questionWaiting: GateRule = {
  name: "question-waiting",
  stale: true,
  blocks: (check) => waitingQuestions(check).length > 0,
};

export const lullEnded: GateRule = {
  name: "lull-ended",
  stale: true,
  blocks: ({ room, seen, trigger }) =>
    trigger.kind === "lull" && room.lastPersonPost?.seq !== seen.lastPersonPost?.seq,
};

/** One newer post does not spoil a draft, or a lively room would never hear from its agent. */
export function overtaken<S>(limit: (settings: S) => number): GateRule<S> {
  return {
    name: "overtaken",
    stale: true,
    blocks: ({ room, seen, settings }) =>
      peoplePostsAfter(room, seen.seq).length >= limit(settings),
  };
}

const floodWindowMs = 120_000;
const floodPosts = 30;

/** Someone who posts without pause, and to nobody, does not get a model call each time. */
export const flooding: GateRule = {
  name: "flooding",
  blocks: ({ room, now }) => {
    const recent = latestPeoplePosts(room, 2 * floodPosts).filter(
      (p) => now - p.at < floodWindowMs,
    );
    return recent.filter((post) => post.by === room.lastPersonPost?.by).length >= floodPosts;
  },
};
