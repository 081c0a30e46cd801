import { expect } from "vitest";

/** Checks, and then takes out of `now`, what migrations have added to the logs of 0.1.0's rooms. Returns the tables that remain. */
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

/** Every row of `then` is in `now`, which has no others in those tables but for the restore's own line in the audit log. */
export function expectSameRows(then, now) {
  const acts = now.acts?.filter(({ what }) => what !== "Restored a backup");
  for (const [table, rows] of Object.entries(then)) {
    const stored = table === "acts" ? acts : now[table];
    expect(stored, table).toHaveLength(rows.length);
    // A restore changes epochs, and the times of last presence have become the attendance record.
    // Former groups have become memberships.
    for (const { epoch: _a, seenAt: _b, movedAt: _c, formerGroups: _d, ...row } of rows)
      expect(stored).toContainEqual(expect.objectContaining(row));
  }
}
