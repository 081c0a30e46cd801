import pg from "pg";
import { afterEach, beforeAll, describe, expect, test } from "vitest";
import { byClock, byStaff } from "@/core/room/events";
import { createServices } from "@/server/actions/services";
import { Holdings } from "@/server/rooms/holdings";
import { OtherNodes } from "@/server/rooms/other-nodes";
import { Outlines } from "@/server/rooms/outlines";
import { RoomSignals } from "@/server/rooms/room-signals";
import { VirtualClock } from "@/server/simulation/virtual-clock";
import { freshServices } from "../support/databases";
import { postgresBin } from "../support/postgres";
import { openRoom } from "../support/sockets";

describe.runIf(postgresBin)("rooms spread over nodes", () => {
  const given = { ids: [], listening: [] };
  beforeAll(async () => {
    Object.assign(given, await freshServices({}, "postgres"));
    for (let n = 0; n < 30; n++) given.ids.push(await runningRoom());
    given.ids.sort();
  });
  afterEach(async () => {
    await Promise.all(given.listening.splice(0).map((client) => client.end()));
    await given.services.db.node.deleteMany();
  });

  async function runningRoom() {
    const { id } = await openRoom(given.services, given.owner);
    await given.services.rooms.submit(id, byClock, { type: "join", seat: "a", names: ["Otter"] });
    return id;
  }

  /** A node's parts as `main.ts` joins them, on a clock that moves only when it polls. */
  async function startNode({ serves = true } = {}) {
    const { config, database } = given.services;
    const [clock, sockets] = [new VirtualClock(Date.now(), 0), new Set()];
    const services = createServices(config, database, clock);
    const { rooms, peers, attendance } = services;
    const signals = new RoomSignals(database.pool, peers);
    const client = new pg.Client({ connectionString: given.settings.DATABASE_URL });
    await client.connect();
    await signals.listenOn(client);
    given.listening.push(client);
    peers.link({
      carry: () => undefined,
      carryToHolders: (name, payload) => signals.send(name, payload),
      alone: async () => false,
    });
    const otherNodes = new OtherNodes({
      ...services,
      hasSockets: (id) => sockets.has(id),
      holdings: new Holdings(database.pool, peers.node, serves),
    });
    const poll = async () => {
      await clock.advanceTo(clock.now() + 2_000);
      await otherNodes.poll();
      await rooms.drained();
    };
    const attend = (id) => sockets.add(id) && rooms.open(id);
    const held = () => rooms.loadedIds().sort();
    const checkAttendance = () => attendance.check((id) => otherNodes.answersFor(id));
    return { rooms, peers, sockets, poll, attend, held, checkAttendance, die: () => client.end() };
  }

  async function settle(...nodes) {
    for (let round = 0; round < 5; round++) for (const node of nodes) await node.poll();
  }

  test("each running room has one keeper, whichever nodes come and go", async () => {
    const one = await startNode();
    await one.poll();
    expect(one.held()).toEqual(given.ids);

    const [two, worker] = [await startNode(), await startNode({ serves: false })];
    await settle(two, worker, one);
    expect([...one.held(), ...two.held()].sort()).toEqual(given.ids);
    expect([one, two, worker].map(({ held }) => held().length > 0)).toEqual([true, true, false]);

    const moved = one.held()[0];
    await two.attend(moved);
    await settle(two, one);
    expect([one, two].map(({ held }) => held().includes(moved))).toEqual([false, true]);

    await two.die();
    await expect.poll(() => one.poll().then(one.held)).toEqual(given.ids);
    await one.die();
    await expect.poll(() => worker.poll().then(worker.held)).toEqual(given.ids);
  });

  test("a grace period does not begin again when a room's last socket goes to another node", async () => {
    const [one, two] = [await startNode(), await startNode()];
    await settle(one, two);
    const id = two.held()[0];
    await one.attend(id);
    await one.checkAttendance();
    one.sockets.clear();
    await two.attend(id);
    for (let seconds = 0; seconds < 60; seconds += 2) await one.poll().then(one.checkAttendance);
    await expect.poll(() => two.rooms.cached(id).state.people[0].attendance).toBe("left");
    await one.checkAttendance();
    await settle(two, one);
    expect(one.held()).not.toContain(id);
  });

  test("a burst of signals reaches the room's holders in order, and no other node", async () => {
    const nodes = [await startNode(), await startNode(), await startNode()];
    const [id] = given.ids;
    for (const node of nodes.slice(0, 2)) await node.attend(id);
    await settle(...nodes);
    await nodes[2].poll();
    const heard = nodes.map(({ peers }) => {
      const seats = [];
      peers.on("typing", (_, seat) => seats.push(seat));
      return seats;
    });
    const seats = Array.from({ length: 1_000 }, (_, n) => `seat-${n}`);
    for (const seat of seats) nodes[0].peers.tellOthers("typing", id, seat);
    await expect.poll(() => heard).toEqual([[], seats, []]);
  });

  test("an outline follows a room's people and clock without loading it", async () => {
    const { roomLog, rooms: elsewhere } = given.services;
    const { rooms, peers, held } = await startNode();
    const outlines = new Outlines(rooms, roomLog, peers);
    const id = await runningRoom();
    const look = async () => (await outlines.of([id])).get(id);
    await elsewhere.submit(id, "a", { type: "post", text: "One" });
    const first = await look();
    expect(first).toMatchObject({ status: "running", people: [{ seat: "a" }] });
    expect(JSON.stringify(first)).not.toContain("One");
    await elsewhere.submit(id, "a", { type: "post", text: "Two" });
    expect(await look()).toBe(first);

    await elsewhere.submit(id, byClock, { type: "attend", seat: "a", attendance: "left" });
    expect((await look()).people[0].attendance).toBe("left");
    await elsewhere.submit(id, byStaff(given.owner.id), { type: "end" });
    expect((await look()).whole).toEqual(elsewhere.cached(id).state);
    await given.services.discussions.remove(id);
    expect([await look(), held()]).toEqual([undefined, []]);
  });
});
