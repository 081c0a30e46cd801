import type { Facilitate } from "@/core/room/commands";
import type { Emoji, Engine, Voice } from "@/core/room/events";
import { isPass } from "@/server/models/reply";

/** What a turn learnt from the room. It counts whether or not anything is posted. */
export interface Findings {
  engine: Engine;
  /** For researchers. It is stored with the turn and never enters the room. */
  reasoning?: string;
  /** How the model understands the discussion: to be given back to it, and in words for researchers. */
  reading?: { value: object; inWords: string };
  /** The numbers of the events whose words look abusive. They go to the host, and never into the room. */
  abusive?: number[];
  board?: Pick<Facilitate, "options" | "offers" | "motion" | "converge">;
}

export interface Silence extends Findings {
  type: "silence";
}

export interface DraftReaction extends Findings {
  type: "reaction";
  agent: string;
  move: "react";
  emoji: Emoji;
  /** The model's own estimate of the draft's worth. */
  value?: number;
}

export interface DraftPost extends Findings, Pick<Facilitate, "proposal" | "goRound"> {
  type: "post";
  agent: string;
  move: string;
  text: string;
  /** What the post's reader is told about it, such as its sources. */
  marks?: Pick<Voice, "cites" | "passed" | "unverified" | "quotesMaterial" | "tellsStances">;
  /** The agents to whom it hands the floor. */
  to?: string[];
  /** The name of the new option that it raises. */
  idea?: string;
  /** It should go out sooner than an ordinary post could. */
  urgent?: boolean;
  /** The model's own estimate of the draft's worth. */
  value?: number;
}

export type Draft = Silence | DraftReaction | DraftPost;

export const silence = (engine: Engine): Silence => ({ type: "silence", engine });

/** A model can also pass by writing nothing, or "Good". */
export const hasWords = (text: string): boolean => Boolean(text.trim()) && !isPass(text);

/** The same draft, or silence if it is a post that says nothing. */
export function silentIfEmpty(draft: Draft): Draft {
  return draft.type === "post" && !hasWords(draft.text) ? { ...draft, type: "silence" } : draft;
}
