import { type Post, postsAfter, type RoomState } from "@/core/room/state";
import type { GateRule, Situation } from "@/server/facilitation/toolkit/facilitator";
import { isQuestion } from "@/server/facilitation/toolkit/reading";
import type { Trigger } from "@/server/facilitation/toolkit/trigger";
import { isRunning } from "@/server/facilitation/triggers/triggers";
import type { Settings } from "./settings";

/** The agents' posts since a person last spoke. */
export function currentRun(room: RoomState): Post[] {
  const since = postsAfter(room, room.lastPersonPost?.seq ?? 0);
  return since.filter((post) => post.kind === "facilitator");
}

/** In the linear design: how many have spoken in the round under way, which the Sage ends. */
export function roundSoFar(room: RoomState): number {
  const start = room.posts.findLastIndex((post) => post.voice?.agent === "sage") + 1;
  return room.posts.slice(start).filter((post) => post.cause?.trigger === "post").length;
}

/** Each post opens the floor once. If nobody takes it, it stays with the people. */
export function floorOpens(situation: Situation<Settings>): Trigger | undefined {
  const { room, cursor, settings } = situation;
  const last = room.posts.findLast((post) => post.kind !== "announcement");
  if (!last || !isRunning(situation) || last.withheld) return undefined;
  if (last.seq <= (cursor.post?.seq ?? 0) || isQuestion(room, last)) return undefined;
  const yields = last.voice?.agent === "sage" || last.voice?.engine === "script";
  if (yields) return undefined;
  return { kind: "post", lane: "post", at: last.at + settings.pauseSec * 1000 };
}

export const interjection: GateRule<Settings> = {
  name: "interjection",
  stale: true,
  blocks: ({ room, seen, settings }) =>
    settings.design === "turn-taking" && room.lastPersonPost?.seq !== seen.lastPersonPost?.seq,
};

export const floorToPeople: GateRule<Settings> = {
  name: "floor-to-people",
  blocks: ({ room, settings }) =>
    settings.design === "turn-taking" && currentRun(room).length >= settings.run,
};
