import { expect } from "vitest";

/** Checks, and then takes out of `now`, what migrations have added to the rooms' logs. Returns the tables that remain. */
export function undoMigrations({ reviews = [], ...tables }, now) {
  const added = now.room_events.filter(({ type }) => ["reviewed", "words-erased"].includes(type));
  for (const { roomId, postSeq: target, settled } of reviews)
    expect(added).toContainEqual(
      expect.objectContaining({ roomId, data: { target, verdict: settled ? "clear" : "hold" } }),
    );
  now.room_events = now.room_events.filter((event) => !added.includes(event));
  for (const room of now.rooms)
    room.head -= added.filter(({ roomId }) => roomId === room.id).length;
  for (const { data } of now.room_events) {
    delete data.paraphrase;
    delete data.voice?.copies;
  }
  now.groups = now.groups.map(({ meeting, ...group }) => ({ ...group, round: meeting }));
  return tables;
}
