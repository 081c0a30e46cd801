import { z } from "zod";
import { storable } from "@/core/basics/text";
import { optionLabelled } from "@/core/room/board";
import type { Facilitate } from "@/core/room/commands";
import { postAt, present, type RoomState } from "@/core/room/state";
import type { Situation } from "@/server/facilitation/toolkit/facilitator";
import { memoryOf } from "@/server/facilitation/toolkit/reading";
import { latestSummary } from "@/server/facilitation/toolkit/summary";

// The model's understanding of a discussion. It is a guess, and changes nothing without a person's click.

const position = z.object({
  name: z.string(),
  view: z.string().catch(""),
  backs: z.string().nullable().catch(null),
  post: z.number().nullable().catch(null),
});

/** The model gives only what has changed, since most calls change little. */
export const changesSchema = z.object({
  positions: z.array(position).catch([]),
  open: z.array(z.string()).nullable().catch(null),
  summary: z.string().nullable().catch(null),
});

const readingSchema = z.object({
  positions: z.array(position).catch([]),
  open: z.array(z.string()).catch([]),
  summary: z.object({ text: z.string(), upTo: z.number() }).optional().catch(undefined),
});

export const abusiveSchema = z.object({
  posts: z.array(z.number()).catch([]),
  options: z.array(z.string()).catch([]),
});

/** The numbers of the events that hold what the model found abusive. Anything that it made up is dropped. */
export function abusiveWords(room: RoomState, found: z.infer<typeof abusiveSchema>): number[] {
  return [
    ...found.posts.filter((seq) => postAt(room, seq)?.kind === "person"),
    ...found.options.flatMap((label) => {
      const option = optionLabelled(room, label);
      return option && option.origin !== "task" ? option.labelSeq : [];
    }),
  ];
}

export type Reading = z.infer<typeof readingSchema>;

export const readingOf = (situation: Situation): Reading =>
  readingSchema.parse(memoryOf(situation)?.reading ?? {});

const clip = (text: string): string => storable(text.trim().slice(0, 200));

/** The reading after these changes: small enough to send with every call, and about people who are there. */
export function updated(situation: Situation, changes: z.infer<typeof changesSchema>): Reading {
  const { room } = situation;
  const earlier = readingOf(situation);
  const positions = [...changes.positions, ...earlier.positions];
  return {
    positions: present(room).flatMap(({ name }) => {
      const found = positions.find((each) => each.name === name);
      return found
        ? { ...found, view: clip(found.view), backs: found.backs && clip(found.backs) }
        : [];
    }),
    open: (changes.open ?? earlier.open).slice(0, 5).map(clip),
    summary: latestSummary(room, changes.summary, earlier.summary),
  };
}

export function inWords({ summary, positions, open }: Reading): string {
  return [
    ...(summary ? [summary.text] : []),
    ...positions.map(
      ({ name, view, backs }) => `${name}: ${view}${backs ? ` (seems to support ${backs})` : ""}`,
    ),
    ...open.map((each) => `Open: ${each}`),
  ].join("\n");
}

/** Someone is offered an option to back only on the strength of a post of their own. */
export function offersFrom(room: RoomState, { positions }: Reading): Facilitate["offers"] {
  return positions.flatMap(({ name, backs, post }) => {
    const seat = room.people.find((person) => person.name === name)?.seat;
    return backs && post && postAt(room, post)?.by === seat ? { post, backs } : [];
  });
}
