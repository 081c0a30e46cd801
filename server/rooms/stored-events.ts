import type { RoomEvent } from "@/core/room/events";

// Events as rows. Rows are never migrated in place to a new version: they are brought up to date
// here as they are read, so nothing else knows an earlier form.

/** Releases 0.1.0 and 0.2.0 wrote version 1. */
const eventVersion = 2;

export interface EventRow {
  seq: number;
  version: number;
  type: string;
  at: number;
  by: string;
  commandId?: string | null;
  data: object;
  text?: string | null;
}

export function toRow({ seq, type, at, by, commandId, text, ...data }: RoomEvent): EventRow {
  return { seq, version: eventVersion, type, at, by, commandId, text, data };
}

/** The SQL for a room's events that meet a condition, as one JSON array of rows. */
export function eventsSql(condition: string): string {
  return `(SELECT coalesce(json_agg(e ORDER BY seq), '[]') FROM (
    SELECT seq, version, type, at, by, "commandId", data, text FROM room_events
    WHERE "roomId" = rooms.id AND ${condition}
  ) e)`;
}

/** One room's rows, in order, as events of the present version. Earlier versions need the log from its start. */
export function fromRows(rows: EventRow[]): RoomEvent[] {
  const seats: string[] = [];
  return rows.map(({ seq, version, type, at, by, commandId, text, data }) => {
    const own = { seq, type, at, by, commandId: commandId ?? undefined, text: text ?? undefined };
    const event = Object.assign(own, data) as RoomEvent;
    if (event.type === "joined") seats.push(event.seat);
    return version < 2 ? fromVersion1(event, seats) : event;
  });
}

/** `seats` has everyone who had joined by then. */
function fromVersion1(event: RoomEvent & { stancesStay?: true }, seats: string[]): RoomEvent {
  switch (event.type) {
    case "posted": {
      // A facilitator's post was Markdown, so scripts and closings put a backslash before each sign.
      const { voice, cause, text } = event;
      const isScripted = voice?.engine === "script" || voice?.engine === "rules";
      if (!isScripted && cause?.move !== "close") return event;
      return { ...event, text: text?.replace(/\\([\\`*_[\]<>~&])/g, "$1") };
    }
    case "options-merged": {
      // Release 0.1.0 carried everyone's stances over. Release 0.2.0 carried none, and marked its merges.
      const { stancesStay, ...merge } = event;
      return { ...merge, carried: stancesStay ? [] : [...seats] };
    }
    case "post-hidden":
    case "phrase-hidden":
    case "reviewed":
    case "words-erased":
      return { ...event, keeps: [] };
    default:
      return event;
  }
}
