import type { Lane } from "@/core/room/lanes";
import type { Post, RoomState } from "@/core/room/state";

/** When a turn is due. */
export interface Due {
  at: number;
  /** An owed post goes out by this time, from `cover` if the first draft does not serve. */
  owedBy?: number;
}

/** People have addressed an agent. */
export interface Mention {
  kind: "mention";
  answering: Post[];
  /** Where each agent that was named gets a turn: who they are, and how many have had theirs. */
  inTurn?: { agents: string[]; answered: number };
}

/** A post that is drafted early so as to be on time. */
export interface Ahead {
  kind: "phase" | "final-call";
  postAt: number;
  /** Whether the room still wants the post once that time has come. */
  wanted(room: RoomState): boolean;
}

/** One of a run of turns, such as the nudges in one lull. */
export interface Repeat {
  kind: "lull" | "opening" | "tick";
  /** Its place in the run, from 1. */
  streak: number;
}

/** A turn about which there is no more to know than its kind. */
export interface Plain {
  kind: "opening" | "phase" | "final-call" | "closing" | "go-round" | "tick" | "lull" | "post";
}

export type Trigger = Due & { lane: Lane } & (Mention | Ahead | Repeat | Plain);

export const isAhead = (trigger: Trigger): trigger is Trigger & Ahead => "postAt" in trigger;

/** The posts that a turn answers, if any. */
export const questionsOf = (trigger: Trigger): Post[] =>
  trigger.kind === "mention" ? trigger.answering : [];

/** Whether nobody is waiting for the turn, so that the gate is asked. The offer lane never posts. */
export function isUnprompted({ kind, lane }: Trigger): boolean {
  return lane !== "offer" && (kind === "tick" || kind === "lull" || kind === "post");
}
