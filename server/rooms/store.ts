import type { Head, Position } from "@/core/contract/protocol";
import type { RoomEvent } from "@/core/room/events";
import type { Cursor } from "@/core/room/lanes";
import type { RoomState } from "@/core/room/state";
import type { TurnRecord } from "@/core/room/turn";

export interface StoredRoom extends Head {
  treatmentHash: string;
  /** The room belongs to a rehearsal, so its times are on that rehearsal's own clock. */
  inRehearsal: boolean;
  inStudy: boolean;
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
