import type { TriggerKind } from "./events";

/**
 * A facilitator takes one turn at a time in each lane, so a question never waits behind a tick.
 * Each kind of trigger has its own lane. Three more hold Blue's request to confirm an apparent
 * agreement, the reply to someone who asks in plain words to change the AI's controls, and the rule
 * engine's offers to put someone's words on the board.
 * These names are stored with each room.
 */
export type Lane = TriggerKind | "agreement" | "wish" | "offer";

const conversational: Lane[] = ["tick", "lull", "post", "mention"];

/** Whether a lane's posts join the conversation, so that the group's delay and threading apply. */
export const isConversational = (lane: Lane): boolean => conversational.includes(lane);

/** Whether nobody is waiting for a lane's turns, so that those of other lanes may go first. */
export const isRoutine = (lane: Lane): boolean => lane === "tick";

/** The last turn taken in a lane. */
export interface Mark {
  seq: number;
  at: number;
  /** How many turns in a row the lane has taken in one lull, or in answer to one post. */
  streak?: number;
}

/**
 * How far the facilitator has got: the last turn of each lane, and under `read` the last event that
 * it read. With the log, this determines when the next turns are due.
 */
export type Cursor = Partial<Record<Lane | "read", Mark>> & {
  memory?: Memory;
  /** How many times the model has been called in this room. */
  calls?: number;
  /** The keys of the instructions that its turns have recorded. */
  told?: string[];
};

/** What a model is given back on its next call. It holds people's words, so erasure deletes it. */
export interface Memory {
  /** The last event that the model had seen when it wrote this. */
  seq: number;
  reading: object;
  /** A draft that the gate kept back. */
  unsent?: {
    text: string;
    urgent?: boolean;
    /** The draft waited for people to finish typing, and they then posted. */
    waited?: boolean;
  };
}
