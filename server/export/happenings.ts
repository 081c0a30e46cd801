import { decisionCounts, labelSeqAt } from "@/core/room/board";
import { byFacilitator, type CloseReason, isStaff, type RoomEvent } from "@/core/room/events";
import { nameOf, type RoomState } from "@/core/room/state";
import { gap, publishedText } from "@/core/room/words";
import type { StoredDiscussion } from "@/server/analysis/stored-discussions";
import { languageOf } from "@/server/platform/language";

/** Something besides a post that the reader of a transcript needs, to make sense of its gaps, its votes and its end. */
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
  const name =
    nameOf(room, event.by) ?? (event.by === byFacilitator ? "The facilitator" : "Someone");
  const labels = (ids: number[]): string =>
    ids
      .flatMap((id) => room.options.find((option) => option.id === id) ?? [])
      .map((option) => `“${publishedText(room, labelSeqAt(option, event.seq)) ?? gap}”`)
      .join(", ");
  switch (event.type) {
    case "stance-set": {
      if (event.stance !== "object") return undefined;
      const reason = publishedText(room, event.seq);
      return `${name} objected to ${labels([event.option])}${reason ? `: ${reason}` : ""}`;
    }
    case "motion-opened":
      return `${name} proposed ${event.reopens ? "taking the decision back" : labels(event.options)}`;
    case "motion-dropped":
      return "The proposal did not pass";
    case "decided": {
      const counts = room.decision?.at === event.at && decisionCounts(room);
      const confirmed = counts ? `. ${languageOf("en").ui("board.count", counts)}` : "";
      return `The group decided on ${labels(event.options)}${confirmed}`;
    }
    case "reopened":
      return event.ideasOnly ? undefined : "The group took its decision back";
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
