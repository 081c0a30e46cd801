import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { byClock } from "@/core/room/events";
import { replayLog } from "@/core/room/reduce";
import { systemClock } from "@/server/platform/clock";
import { openPglite } from "@/server/platform/database/pglite";
import { RoomLog } from "@/server/rooms/room-log";
import { headOf, Rooms } from "@/server/rooms/rooms";
import { beginning } from "@/server/rooms/store";
import { databaseKinds, sharedServices } from "../support/databases";
import { dataFolder } from "../support/image";
import { openRoom } from "../support/sockets";

describe.each(databaseKinds)("the room log on the %s database", (kind) => {
  const given = sharedServices(undefined, kind);
  const anotherNode = () => new Rooms(new RoomLog(given.services.database.pool), systemClock);
  const stored = async (id) => (await given.services.roomLog.read(id, beginning)).events;
  const post = (rooms, id, text, commandId = text, seat = "a") =>
    rooms.submit(id, seat, { type: "post", text }, commandId);
  async function room() {
    const { id } = await openRoom(given.services, given.owner, { expected: 2 });
    for (const seat of ["a", "b"])
      await given.services.rooms.submit(id, byClock, { type: "join", seat, names: [seat] });
    return id;
  }

  test("racing writers leave one gapless log, and agree on the state", async () => {
    const id = await room();
    const nodes = [given.services.rooms, anotherNode(), anotherNode()];
    const receipts = await Promise.all(
      Array.from({ length: 60 }, (_, n) =>
        post(nodes[n % 3], id, `Post ${n}`, `c${n}`, n % 2 ? "a" : "b"),
      ),
    );
    const events = await stored(id);
    expect(events.map(({ seq }) => seq)).toEqual(events.map((_, index) => index + 1));
    expect(receipts.map(({ seq }) => events[seq - 1].text)).toEqual(
      receipts.map((_, n) => `Post ${n}`),
    );
    for (const node of nodes) expect((await node.refresh(id)).state).toEqual(replayLog(events));
  });

  test("a repeat returns the first result, on any node, even after the close", async () => {
    const id = await room();
    const { rooms } = given.services;
    const [first, twin] = await Promise.all([post(rooms, id, "Once"), post(rooms, id, "Once")]);
    await rooms.submit(id, byClock, { type: "close", reason: "ended" });
    expect([twin, await post(anotherNode(), id, "Once")]).toEqual([first, first]);
    expect(await post(rooms, id, "Twice")).toEqual({ ok: false, refusal: "closed" });
    expect((await stored(id)).filter(({ type }) => type === "posted")).toHaveLength(1);
  });

  test("cached state is refreshed before a refusal", async () => {
    const id = await room();
    const stale = anotherNode();
    await stale.open(id);
    await given.services.rooms.submit(id, byClock, { type: "join", seat: "c", names: ["c"] });
    expect(await post(stale, id, "Hello", "x", "c")).toMatchObject({ ok: true });
  });

  test("appends share a statement, and a bad one fails alone", async () => {
    const ids = [await room(), await room(), await room(), await room()];
    const { rooms, roomLog, database } = given.services;
    const queries = vi.spyOn(database.pool, "query");
    await Promise.all(ids.map((id) => post(rooms, id, "Together")));
    expect(queries).toHaveBeenCalledTimes(2);
    queries.mockRestore();

    const results = await Promise.allSettled(
      ids.map((id, index) => {
        const expected = headOf(rooms.cached(id));
        const event = {
          type: "posted",
          seq: expected.seq + 1,
          at: 1,
          by: "a",
          text: index === 2 ? "\0" : "Fine",
        };
        return roomLog.append({
          roomId: id,
          expected,
          events: [event],
          turns: [],
          cursor: {},
          status: "running",
        });
      }),
    );
    expect(results.map(({ value }) => value)).toEqual([true, true, undefined, true]);
  });

  test("text comes back exactly", async () => {
    const id = await room();
    const text = `'); DROP TABLE rooms; -- \\u0000 "שלום" 👩‍👩‍👧\r\n\t{}`;
    await post(given.services.rooms, id, text, "x");
    expect((await stored(id)).at(-1).text).toBe(text);
  });
});

test("every commit to the embedded database reaches fsync", async () => {
  const database = await openPglite(join(dataFolder(), "postgres"));
  await database.exec("CREATE TABLE numbers (n int)");
  const fsync = vi.spyOn(fs, "fsyncSync");
  syncBuiltinESMExports();
  for (let n = 0; n < 10; n++) await database.exec(`INSERT INTO numbers VALUES (${n})`);
  const calls = fsync.mock.calls.length;
  fsync.mockRestore();
  syncBuiltinESMExports();
  await database.close();
  expect(calls).toBeGreaterThanOrEqual(10);
});
