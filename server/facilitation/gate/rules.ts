import { words } from "@/core/basics/text";
import { postAt } from "@/core/room/state";
import { wordLimit } from "@/server/facilitation/toolkit/controls";
import {
  type DraftRule,
  type GateRule,
  isUnprompted,
  type Situation,
} from "@/server/facilitation/toolkit/facilitator";
import {
  isQuestion,
  latestPeoplePosts,
  likenessToEarlier,
  peoplePostsAfter,
} from "@/server/facilitation/toolkit/reading";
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

/** Whether everyone who is waiting has asked more than their share in the last five minutes. */
export function askedTooOften({ room, now }: Situation, askers: string[], limit: number): boolean {
  const recent = latestPeoplePosts(room, 40 * limit).filter(
    (post) => now - post.at < 300_000 && isQuestion(room, post),
  );
  return askers.every((seat) => recent.filter((post) => post.by === seat).length > limit);
}

/** An over-long draft is dropped whole: cutting it could end it mid-sentence or lose its point. */
export function withinWords<S>(
  limit: (settings: S, move: string | undefined, unprompted: boolean) => number,
): DraftRule<S> {
  return {
    name: "word-limit",
    blocks: ({ room, settings, trigger }, { text, move, engine }) => {
      if (engine !== "model") return false;
      const most = wordLimit(room, limit(settings, move, isUnprompted(trigger)));
      return text.length > most * 25 || words(text).length > most;
    },
  };
}

export const onePoint: DraftRule = {
  name: "one-point",
  blocks: ({ trigger, room }, { text, move }) => {
    if (!isUnprompted(trigger) || move === "summarise") return false;
    const listItems = text.match(/^\s*(?:[-*•]|\d+[.)])\s/gm)?.length ?? 0;
    const questions = text.match(/[?？]/g)?.length ?? 0;
    return questions > 2 || (listItems > 1 && room.controls.format !== "lists");
  },
};

export const noRepeat: DraftRule = {
  name: "no-repeat",
  blocks: ({ trigger, room }, { text }) =>
    isUnprompted(trigger) && text !== "" && likenessToEarlier(room, text) >= 0.85,
};

export const citeSummary: DraftRule = {
  name: "cite-summary",
  blocks: ({ room }, { move, cites, engine }) =>
    engine === "model" && move === "summarise" && !cites?.some((seq) => postAt(room, seq)),
};
