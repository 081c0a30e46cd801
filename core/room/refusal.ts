import { longerThan } from "@/core/basics/text";
import type { NewEvent } from "./events";

/** Why a room refuses a command. Each has a sentence under `refusal` in the message catalogue. */
export type Refusal =
  | "invalid"
  | "unavailable"
  | "not-allowed"
  | "removed"
  | "not-started"
  | "paused"
  | "closed"
  | "locked"
  | "room-full"
  | "log-full"
  | "board-full"
  | "too-fast"
  | "too-long"
  | "empty"
  | "gone"
  | "duplicate-option"
  | "option-fixed"
  | "vote-open"
  | "no-go-round"
  | "objection-stands"
  | "change-open"
  | "wrong-count"
  | "over-time";

/** What a rule of the room makes of a command. */
export type Ruling = NewEvent[] | Refusal;

export function textRefusal(text: string, limit: number): Refusal | undefined {
  if (text === "") return "empty";
  return longerThan(text, limit) ? "too-long" : undefined;
}
