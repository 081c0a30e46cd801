import { isDeepStrictEqual } from "node:util";
import { isStaff, type RoomEvent } from "@/core/room/events";
import type { StoredDiscussion } from "./stored-discussions";

/** What a person does in the facilitator's place is the treatment, and no disturbance. */
function isFacilitating(event: RoomEvent): boolean {
  return event.type === "posted" ? Boolean(event.voice) : event.type.startsWith("option");
}

/** A change that a host agreed to is still that of the group, which proposed it. */
function isGroupsChange(events: RoomEvent[], event: RoomEvent): boolean {
  if (event.type !== "controls-changed") return false;
  if (!event.madeBy.some(isStaff)) return true;
  const before = events.findLast(
    ({ seq, type }) =>
      seq < event.seq && ["change-proposed", "change-dropped", "controls-changed"].includes(type),
  );
  return before?.type === "change-proposed" && isDeepStrictEqual(before.change, event.change);
}

/** What researchers did to a discussion while it ran. */
export function interventionsIn({ events, treatment }: StoredDiscussion): number {
  const seqOf = (wanted: string): number =>
    events.find(({ type }) => type === wanted)?.seq ?? Infinity;
  const [from, to] = [seqOf("started"), seqOf("closed")];
  return events
    .filter(({ seq, by, type }) => seq > from && seq <= to && isStaff(by) && type !== "reviewed")
    .filter((event) => !isGroupsChange(events, event))
    .filter((event) => !(treatment.preset === "human" && isFacilitating(event))).length;
}

/** The controls that the group changed. Missing where it could change none. */
export function controlsChangedIn({ events, room }: StoredDiscussion): string[] | undefined {
  if (room.setup.controlAccess === "nobody" || room.setup.agents.length === 0) return undefined;
  const names = events.flatMap((event) =>
    event.type === "controls-changed" && isGroupsChange(events, event)
      ? Object.keys(event.change)
      : [],
  );
  return [...new Set(names)];
}
