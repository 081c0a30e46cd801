import type { z } from "zod";
import type { Random } from "@/core/basics/random";
import type { Setup } from "@/core/room/events";
import type { Cursor } from "@/core/room/lanes";
import type { RoomState } from "@/core/room/state";
import type { Ask } from "@/server/models/consultation";
import type { Model } from "@/server/models/model";
import type { Language } from "@/server/platform/language";
import type { Draft, DraftPost } from "./draft";
import type { Trigger } from "./trigger";

/** A room as a facilitator finds it at one moment. */
export interface Situation<S = unknown> {
  room: RoomState;
  settings: S;
  cursor: Cursor;
  now: number;
  language: Language;
}

export type TriggerSource<S> = (situation: Situation<S>) => Trigger | undefined;

/** What a researcher has chosen to tell a model, beyond what is said in the room. */
export interface Briefing {
  material?: string;
  brief?: string;
}

/** All that a facilitator is given to take one turn. */
export interface Turn<S = unknown> extends Situation<S> {
  trigger: Trigger;
  briefing?: Briefing;
  random: Random;
  /** Whether a model is set, and there is time to ask it. */
  hasModel: boolean;
  /** The gate will let nothing be said: this turn only reads the room. */
  muted: boolean;
  /** The gate will let only an urgent draft through. */
  onlyUrgent: boolean;
  /** Both resolve to nothing on a reply of "Good", and reject with a `ModelFailure`. */
  askText(ask: Ask): Promise<string | undefined>;
  askJson<T>(ask: Ask, schema: z.ZodType<T>, narrowed?: z.ZodType): Promise<T | undefined>;
}

/** What the gate looks at. Its `room` and `now` are those of the moment of the check. */
export interface Check<S> extends Situation<S> {
  stage: "before-call" | "during-call" | "at-commit";
  trigger: Trigger;
  /** The room and the time when the turn began. */
  seen: RoomState;
  began: number;
}

/** Says whether an unprompted post may go out now. Runs before the model call and at commit. */
export interface GateRule<S = unknown> {
  name: string;
  /** The room has moved on, so a call in flight is cancelled. */
  stale?: boolean;
  /** The rule does not apply to an urgent draft, while the facilitator's allowance lasts. */
  yieldsToUrgent?: boolean;
  blocks(check: Check<S>): boolean;
}

/** Says whether these words may be posted. */
export interface DraftRule<S = unknown> {
  name: string;
  blocks(check: Check<S>, draft: DraftPost): boolean;
  /** For a rule about length, the number of words to which a draft could be shortened to pass. */
  mostWords?(check: Check<S>, draft: DraftPost): number;
}

export type Cast = Pick<Setup, "agents"> &
  Partial<Pick<Setup, "controls" | "goRounds" | "convergeAtPercent" | "finalCallAtPercent">> & {
    /** The agent that answers a question to the facilitator, if any does. */
    answerer?: string;
  };

export interface FixedPost {
  atMs: number;
  text: string;
}

/** One way of facilitating. The runner knows facilitators only through this. */
export interface Kind<S = unknown> {
  settings: z.ZodType<S>;
  model: "unused" | "optional" | "required";
  /** Its agents and phases. Only a kind that returns `controls` can be adjusted by a group. */
  cast(settings: S, language: Language): Cast;
  triggers: TriggerSource<S>[];
  gate: GateRule<S>[];
  draftRules: DraftRule<S>[];
  /** Whether a draft that people overtake while it waits goes back to the model, in place of being posted. */
  rereads?: boolean;
  /** Whether an urgent draft could go out now. Without this, none is urgent. */
  allowsUrgent?(check: Check<S>): boolean;
  speak(turn: Turn<S>): Draft | Promise<Draft>;
  /** Writes an owed post without a model. */
  cover?(turn: Turn<S>): Draft;
  /** Whether a turn that the gate has muted is still worth taking, to read the room. */
  listens?(turn: Turn<S>): boolean;
  /** For a kind that says the same in every room of this length: what, and how far into it. */
  fixedPosts?(settings: S, language: Language, durationMs: number): FixedPost[];
  /** For a kind that also has a script: its first post, unless a model writes that, and what it posts later, in a researcher's words. */
  script?: {
    opening(start: Pick<Turn, "room" | "now" | "language">): string | undefined;
    later(setup: RoomState["setup"]): string;
  };
  /** Proposes settings that suit a problem, for the editor. */
  tailor?(problem: string, ask: Turn["askJson"]): Promise<Partial<S> | undefined>;
}

/** A kind with its settings and its model, ready to run. */
export interface Facilitator {
  kind: Kind;
  settings: unknown;
  hash: string;
  model?: Model;
  temperature?: number;
}
