import { type CloseReason, isStaff, type RoomEvent } from "@/core/room/events";
import { nameOf, type RoomState } from "@/core/room/state";
import type { StoredDiscussion } from "@/server/analysis/stored-discussions";

/** Something besides a post that the reader of a transcript needs, to make sense of its gaps and its end. */
export interface Happening {
  seq: number;
  at: number;
  text: string;
}

const endings: Record<CloseReason, string> = {
  time: "time was up",
  finished: "the group was ready to finish",
  ended: "the host ended it",
  dropout: "too few people were left",
};

function inWords(room: RoomState, event: RoomEvent): string | undefined {
  switch (event.type) {
    case "paused":
      return "The discussion was paused";
    case "resumed":
      return "The discussion resumed";
    case "extended":
      return `The discussion was extended by ${Math.round(event.seconds / 6) / 10} min`;
    case "attendance-changed":
      if (event.attendance !== "removed") return undefined;
      // The clock takes out someone who withdraws, is dropped from a study, or moves to another group.
      return `${nameOf(room, event.seat)} ${isStaff(event.by) ? "was removed" : "left the group"}`;
    case "closed":
      return `The discussion ended: ${endings[event.reason]}`;
    default:
      return undefined;
  }
}

export function happenings({ room, events }: StoredDiscussion): Happening[] {
  return events.flatMap((event) => {
    const text = inWords(room, event);
    return text ? { seq: event.seq, at: event.at, text } : [];
  });
}
