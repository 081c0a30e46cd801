import { isStaff } from "@/core/room/events";
import type { Option, Post } from "@/core/room/state";
import type { TurnView } from "@/core/room/turn";
import type { Facts } from "@/server/analysis/facts";
import type { Scope } from "@/server/analysis/scope";
import type { StoredDiscussion } from "@/server/analysis/stored-discussions";
import type { Cell } from "@/server/platform/csv";
import { type AnyTable, type Column, table } from "./table";

export interface Discussion extends StoredDiscussion {
  scope: Scope;
  facts(): Facts;
}

export const roles = {
  person: "participant",
  facilitator: "facilitator",
  announcement: "researcher",
} as const;

/** An account's id never leaves the server. */
export const actorId = (by: string): string => (isStaff(by) ? "researcher" : by);

export function elapsedSec({ room }: StoredDiscussion, at: number): number | undefined {
  return room.startedAt ? (at - room.startedAt) / 1000 : undefined;
}

export function withheld({ unreviewed }: StoredDiscussion, post: Post): string | undefined {
  if (unreviewed.has(post.seq)) return post.withheld === "hidden" ? "hidden" : "review";
  return post.text === undefined ? "erased" : post.withheld;
}

export function textOf({ unreviewed }: StoredDiscussion, post: Post): string | undefined {
  return unreviewed.has(post.seq) ? undefined : post.text;
}

export function labelOf(
  { unreviewed }: StoredDiscussion,
  { post = 0, label }: Pick<Option, "post" | "label">,
): string | undefined {
  return unreviewed.has(post) ? undefined : label;
}

/** A turn's free text is left out while the turn may quote a post that awaits review. */
export function turnText(of: (turn: TurnView) => Cell): (row: DiscussionItem<TurnView>) => Cell {
  return ({ d, it }) =>
    [...d.unreviewed].some((seq) => seq <= it.seenSeq || seq === it.postSeq) ? null : of(it);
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
    "Seconds since the discussion started, pauses included",
    ({ d, it }) => elapsedSec(d, it.at),
  ],
];
