import type { SeatCommand, StaffCommand } from "@/core/room/commands";
import type { RoomEvent } from "@/core/room/events";
import type { NumberedOffer } from "@/core/room/offers";
import type { Refusal } from "@/core/room/refusal";

/** Where a browser stands in a room's log. The epoch changes when the past is erased or restored. */
export interface Position {
  epoch: number;
  seq: number;
}

/** The three numbers that together say whether a room has changed. */
export interface Head extends Position {
  turnCount: number;
}

/** The events after a position, or the whole log if that position's epoch is over. */
export interface CatchUp {
  epoch: number;
  events: RoomEvent[];
  now: number;
}

export type Receipt = { ok: true; seq: number } | { ok: false; refusal: Refusal };

export type ClientCommand = SeatCommand | StaffCommand;

/** Sent in the handshake. Cookies prove who is asking; this says only what they want. */
export interface RoomTicket {
  room: string;
  as: "participant" | "staff";
}

export interface ToServer {
  sync: (position: Position, reply: (result: CatchUp | null) => void) => void;
  /** A post that is newly stored gets no reply, which saves a frame: its event has the same id, and is its receipt. */
  command: (id: string, command: ClientCommand, reply: (receipt: Receipt) => void) => void;
  typing: () => void;
  /** The latest offer made to this seat. */
  offer: (reply: (offer: NumberedOffer | null) => void) => void;
}

export interface ToBrowser {
  events: (epoch: number, events: RoomEvent[]) => void;
  presence: (seats: string[]) => void;
  typing: (seat: string) => void;
}

/** A browser repeats `typing` while its person types; each signal counts for this long. */
export const typingMs = 4_000;

/** Why a browser has no seat in a room. It is the `data` of a denied handshake. */
export type Unseated = "withdrawn" | "removed" | "deleted" | "denied";

/** The message of a handshake error that trying again will not mend. */
export const denied = "denied";
