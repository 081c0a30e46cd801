import { isExcerpt } from "@/core/basics/text";
import { chosenOptions } from "@/core/room/board";
import { isStaff } from "@/core/room/events";
import { nameOf, type Post, type RoomState, speakerOf, whyUnheard } from "@/core/room/state";
import type { TurnView } from "@/core/room/turn";
import { awaitsReview, gap, publishedText, strongestBar } from "@/core/room/words";
import type { Facts } from "@/server/analysis/facts";
import type { Scope } from "@/server/analysis/scope";
import type { StoredDiscussion } from "@/server/analysis/stored-discussions";
import type { Cell } from "@/server/files/csv";
import type { Idea } from "@/server/platform/database/generated/client";
import { type AnyTable, type Column, table } from "./table";

export interface Discussion extends StoredDiscussion {
  scope: Scope;
  /** Why its group does not count, if it does not. */
  excluded?: string;
  facts(): Facts;
}

export const roles = {
  person: "participant",
  facilitator: "facilitator",
  announcement: "researcher",
} as const;

/** An account's id never leaves the server. */
export const actorId = (by: string): string => (isStaff(by) ? "researcher" : by);

export const speakerName = (room: RoomState, post: Post): string =>
  nameOf(room, speakerOf(post)) ?? "Host";

export function elapsedSec({ room }: StoredDiscussion, at: number): number | undefined {
  return room.startedAt ? (at - room.startedAt) / 1000 : undefined;
}

/** The options that were ratified, as far as their words may be published. */
export function decisionText({ room }: StoredDiscussion): string {
  return chosenOptions(room)
    .map((option) => publishedText(room, option.labelSeq) ?? gap)
    .join(" | ");
}

export function withheld({ room }: StoredDiscussion, post: Post): string | undefined {
  if (awaitsReview(room, post)) return strongestBar(post);
  return post.text === undefined ? "erased" : (whyUnheard(post) ?? post.withheld?.why);
}

/** A model that coded the room may have put anything that it read into a label. */
export function ideaLabel(
  { room, heldFrom }: StoredDiscussion,
  { label, postSeq, source }: Idea,
): string | undefined {
  const post = publishedText(room, postSeq);
  const safe = heldFrom === Infinity || source !== "model" || isExcerpt(label, post);
  return post !== undefined && safe ? label : undefined;
}

/** A turn's free text is left out while the turn may quote something that awaits review. */
export function turnText(of: (turn: TurnView) => Cell): (row: DiscussionItem<TurnView>) => Cell {
  return ({ d, it }) => (Math.max(it.seenSeq, it.postSeq ?? 0) >= d.heldFrom ? null : of(it));
}

/** A model's raw reply is often JSON, whose escapes would hide a name from a search. */
export function unescaped(reply: string): string {
  return reply
    .replace(/\\u([\da-f]{4})|\\[nrt]/gi, (_, code) =>
      code ? String.fromCharCode(Number.parseInt(code, 16)) : " ",
    )
    .toWellFormed();
}

export type DiscussionItem<T> = { d: Discussion; it: T };

/** Defines a table whose rows each belong to one discussion. */
export function within<T>(
  name: string,
  about: string,
  key: string[],
  items: (d: Discussion) => T[],
  columns: Column<DiscussionItem<T>>[],
): AnyTable<Discussion> {
  const discussion: Column<DiscussionItem<T>> = [
    "discussion_id",
    "string",
    "The discussion",
    ({ d }) => d.id,
  ];
  return table(
    name,
    about,
    ["discussion_id", ...key],
    (d: Discussion) => items(d).map((it) => ({ d, it })),
    [discussion, ...columns],
  );
}

export const timed: Column<DiscussionItem<{ at: number }>>[] = [
  ["time_utc", "datetime", "When, by the server's clock", ({ it }) => it.at],
  [
    "elapsed_sec",
    "number",
    "Seconds since the discussion started, pauses included. Negative before the start",
    ({ d, it }) => elapsedSec(d, it.at),
  ],
];
