import { z } from "zod";
import { storable } from "@/core/basics/text";
import { optionLabelled } from "@/core/room/board";
import { postAt, present, type RoomState } from "@/core/room/state";
import type { Draft } from "@/server/facilitation/toolkit/facilitator";

// The model's understanding of a discussion. It is a guess, and changes nothing without a person's click.

export const readingSchema = z.object({
  summary: z.string().catch(""),
  positions: z
    .array(
      z.object({
        name: z.string(),
        view: z.string().catch(""),
        backs: z.string().nullable().catch(null),
        post: z.number().nullable().catch(null),
      }),
    )
    .catch([]),
  open: z.array(z.string()).catch([]),
  brushedAside: z.array(z.string()).catch([]),
  leaderTested: z.boolean().catch(false),
  asked: z.array(z.object({ question: z.string(), answered: z.boolean().catch(false) })).catch([]),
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

const clip = (text: string, most = 200): string => storable(text.trim().slice(0, most));

/** Keeps it small enough to send with every call, and about people who are there. */
export function bounded(room: RoomState, reading: Reading): Reading {
  const names = present(room).map(({ name }) => name);
  return {
    summary: clip(reading.summary, 1_200),
    positions: names.flatMap((name) => {
      const found = reading.positions.find((position) => position.name === name);
      return found
        ? { ...found, view: clip(found.view), backs: found.backs && clip(found.backs) }
        : [];
    }),
    open: reading.open.slice(0, 5).map((each) => clip(each)),
    brushedAside: names.filter((name) => reading.brushedAside.includes(name)),
    leaderTested: reading.leaderTested,
    asked: reading.asked
      .slice(-4)
      .map(({ question, answered }) => ({ question: clip(question), answered })),
  };
}

export function inWords({
  summary,
  positions,
  open,
  brushedAside,
  leaderTested,
  asked,
}: Reading): string {
  return [
    summary,
    ...positions.map(
      ({ name, view, backs }) => `${name}: ${view}${backs ? ` (seems to back ${backs})` : ""}`,
    ),
    ...open.map((each) => `Open: ${each}`),
    brushedAside.length > 0 && `Brushed aside: ${brushedAside.join(", ")}`,
    `The leading option has ${leaderTested ? "" : "not "}been tested.`,
    ...asked.map(
      ({ question, answered }) =>
        `Asked, ${answered ? "and answered" : "not answered"}: ${question}`,
    ),
  ]
    .filter(Boolean)
    .join("\n");
}

/** Someone is offered an option to back only on the strength of a post of their own. */
export function offersFrom(room: RoomState, { positions }: Reading): Draft["offers"] {
  return positions.flatMap(({ name, backs, post }) => {
    const seat = room.people.find((person) => person.name === name)?.seat;
    return backs && post && postAt(room, post)?.by === seat ? { post, backs } : [];
  });
}
