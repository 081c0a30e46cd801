import type { Position } from "@/core/contract/protocol";
import type { RoomEvent } from "@/core/room/events";
import type { RoomState } from "@/core/room/state";
import type { TurnRecord } from "@/core/room/turn";

/** The last turn taken in one of a facilitator's lanes. */
export interface Mark {
  seq: number;
  at: number;
  streak?: number;
}

/** How far the facilitator has got. With the log, it determines when the next turns are due. */
export type Cursor = Partial<Record<string, Mark>>;

/** The three numbers that together say whether a room has changed. */
export interface Head extends Position {
  turnCount: number;
}

export interface StoredRoom extends Head {
  treatmentHash: string;
  cursor: Cursor;
  events: RoomEvent[];
}

export interface Append {
  roomId: string;
  expected: Head;
  events: RoomEvent[];
  turns: TurnRecord[];
  cursor: Cursor;
  status: RoomState["status"];
}

export interface RoomStore {
  /** The events after a position, or all of them if its epoch is over. */
  read(roomId: string, after: Position): Promise<StoredRoom | undefined>;
  /** Stores everything or, if the room is no longer at the expected head, nothing. */
  append(append: Append): Promise<boolean>;
}

export const beginning: Position = { epoch: 0, seq: 0 };
