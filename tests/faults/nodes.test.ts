import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { afterEach, describe, expect, onTestFinished, test } from "vitest";
import { nodePrefix } from "@/server/rooms/room-signals";
import { chatter, crowd, expectNothingLost, prepareRooms, progress } from "../support/crowd";
import { addAccount, emptyDatabase, openServices } from "../support/databases";
import { scratchFolder } from "../support/image";
import { serveReplies } from "../support/model-server";
import { freePort } from "../support/ports";
import { postgresBin, query, startPostgres } from "../support/postgres";
import { eager } from "../support/replies";
import { startServer, stopServers } from "../support/server";
import { connect, sit } from "../support/sockets";
import { launch, plainDesign, prolificId } from "../support/study";
import { thorough } from "../support/thorough";
import { begin, cookiesOf, takeSeat } from "../support/visits";

const MILLINER_SECRET = "a secret that all the nodes share";
const shared = async () => ({ ...(await emptyDatabase("postgres")), MILLINER_SECRET });
const twoNodes = (settings) => Promise.all([startServer(settings), startServer(settings)]);
const idsOf = (rooms) => rooms.map(({ id }) => id).sort();

/** The rooms about which signals are sent on a channel, from now on. */
async function overhear(connectionString, channel) {
  const [client, rooms] = [new pg.Client({ connectionString }), new Set()];
  await client.connect();
  onTestFinished(() => client.end());
  client.on("notification", ({ payload }) => {
    for (const [, [roomId]] of JSON.parse(payload)) rooms.add(roomId);
  });
  await client.query(`LISTEN ${channel}`);
  return rooms;
}

afterEach(stopServers);

describe.runIf(postgresBin)("on one Postgres", () => {
  test("each node holds its own rooms, and they all outlive one of them", async () => {
    const settings = await shared();
    const sql = (text) => query(settings.DATABASE_URL, text);
    const [own, ...rooms] = await prepareRooms(settings, 5, { facilitator: "six-hats" });
    const brief = { facilitator: "six-hats", minutes: 0.2, expected: 1 };
    const deserted = await prepareRooms(settings, 6, brief);
    await sql(
      "UPDATE room_events SET data = jsonb_set(data, '{setup,graceSec}', '2') WHERE type = 'created' AND data->'setup'->>'expected' = '1'",
    );
    const [one, two] = await Promise.all(
      [["serve", "--no-worker"], ["serve"], ["worker"]].map((args) =>
        startServer(settings, { args }),
      ),
    );
    const split = await crowd([one.url, two.url], rooms);
    const people = [...split, ...(await crowd([two.url], [own]))];
    const [onOne, onTwo] = people;
    await expect.poll(() => onOne.client.snapshot.here).toHaveLength(3);
    onTwo.client.typed();
    await expect.poll(() => onOne.client.snapshot.typing).toHaveLength(1);

    // The first node takes no turns, so it has no reason to hold the second's room, or to hear of it.
    const attending = (room) =>
      sql(`SELECT "nodeId" FROM holdings WHERE attended AND "roomId" = '${room.id}'`);
    await expect.poll(() => attending(own)).toHaveLength(1);
    const [{ nodeId: second }] = await attending(own);
    const [{ id: first }] = await sql(`SELECT id FROM nodes WHERE serves AND id <> '${second}'`);
    const heldByFirst = async () =>
      (await sql(`SELECT "roomId" FROM holdings WHERE "nodeId" = '${first}'`)).map((h) => h.roomId);
    await expect.poll(async () => (await heldByFirst()).sort()).toEqual(idsOf(rooms));
    const heard = await overhear(settings.DATABASE_URL, nodePrefix + first);
    const hush = chatter(people);
    await progress(people, 20);
    expect([...heard].sort()).toEqual(idsOf(rooms));

    // Nobody comes back to these. Half are left just before their node dies, and half die with it.
    const left = deserted.slice(3);
    const enter = async ({ id, invite }) => sit(two.url, id, await takeSeat(two.url, invite));
    for (const room of left) (await enter(room)).close();
    await progress(people, 6);
    for (const room of deserted.slice(0, 3)) await enter(room);
    await two.kill();
    await progress(split.filter((_, n) => n % 2 === 0));
    await expect.poll(heldByFirst).toEqual(expect.arrayContaining(idsOf(deserted)));
    await two.restart();
    await progress(people, 10);
    await hush();
    await expectNothingLost(people);
    for (const room of deserted) {
      // What a dead node last said of its sockets is believed for longer than these rooms last.
      const wanted = [...(left.includes(room) ? ["left"] : []), "closed", "closing"];
      const story = async () => {
        const told = await sql(
          `SELECT coalesce(data->>'attendance', data->'cause'->>'trigger', type) AS what
           FROM room_events WHERE "roomId" = '${room.id}' ORDER BY seq`,
        );
        return told.map(({ what }) => what).filter((what) => wanted.includes(what));
      };
      await expect.poll(story).toEqual(wanted);
    }
  });

  test.runIf(thorough)(
    "a node that was alone shares typing and turns with one that joins",
    async () => {
      const model = await serveReplies(async (request) => sleep(500, eager(request)));
      const settings = { ...(await shared()), OPENAI_BASE_URL: model.url };
      const [early, late] = await prepareRooms(settings, 2, { facilitator: "six-hats" });
      const ask = async ([asker, listener]) => {
        const answers = () =>
          model.requests.filter((sent) => JSON.stringify(sent).includes("You were addressed"));
        const calls = answers().length;
        asker.client.typed();
        await expect.poll(() => listener.client.snapshot.typing).toHaveLength(1);
        asker.say("Facilitator, what now?");
        await expect
          .poll(() => listener.state().posts.find(({ replyTo }) => replyTo)?.voice.engine)
          .toBe("model");
        expect(answers()).toHaveLength(calls + 1);
      };
      const first = await startServer(settings);
      // Only after a round of heartbeats does a node believe that it is alone.
      await sleep(6_500);
      await ask(await crowd([first.url], [early]));
      const second = await startServer(settings);
      await ask(await crowd([first.url, second.url], [late]));
    },
  );

  test.runIf(thorough)(
    "a vote racing the close either counts or is refused, on every node alike",
    async () => {
      const settings = await shared();
      const rooms = await prepareRooms(settings, 12, { minutes: 0.1, expected: 2 });
      const nodes = await twoNodes(settings);
      const counted = await Promise.all(
        rooms.map(async ({ id, invite }, n) => {
          const seats = [];
          for (const { url } of nodes) seats.push(await sit(url, id, await takeSeat(url, invite)));
          const [mover, voter] = seats;
          const { seq: option } = await mover.command({ type: "add-option", text: "A walk" });
          const { seq: motion } = await mover.command({ type: "move", options: [option] });
          const { endsAt } = (await mover.log()).find(({ type }) => type === "started").schedule;
          const offsets = [-500, -20, -8, -5, -3, -2, -1, 0, 1, 2, 5, 200];
          await sleep(endsAt + offsets[n] - Date.now());
          const receipt = await voter.command({ type: "vote", motion, yes: true });
          for (const seat of seats) {
            const ending = async () =>
              (await seat.log())
                .map(({ type }) => type)
                .filter((type) => /decided|closed/.test(type));
            await expect.poll(ending).toEqual(receipt.ok ? ["decided", "closed"] : ["closed"]);
            seat.close();
          }
          return receipt.refusal;
        }),
      );
      expect(new Set(counted)).toEqual(new Set([undefined, "closed"]));
    },
  );

  test("arrivals, matching and the rate limit hold across two nodes", async () => {
    const settings = await shared();
    const services = await openServices(settings);
    const study = await launch(services, await addAccount(services), plainDesign({ groupSize: 2 }));
    const { journey } = services.conductor;
    const nodes = await twoNodes(settings);
    const people = [];
    for (const [n, { url }] of nodes.entries()) {
      const open = (_, k) =>
        begin(`${nodes[k % 2].url}/s/${study.code}?PROLIFIC_PID=${prolificId(n)}`);
      const opens = await Promise.all(Array.from({ length: 10 }, open));
      expect(opens.map(({ status }) => status)).toEqual(Array(10).fill(303));
      const [response, ...others] = opens.filter(cookiesOf);
      expect(others).toEqual([]);
      const [id, cookie] = [response.headers.get("location").slice(3), cookiesOf(response)];
      const socket = await connect(`${url}/study`, { participant: id }, { cookie });
      onTestFinished(() => void socket.close());
      await journey.submit(id, 0, true);
      people.push({ id, cookie });
    }
    const screen = async () => (await journey.currentStep(people[0].id)).screen;
    await expect.poll(screen).toMatchObject({ state: "check" });
    for (const { id } of people) await journey.confirm(id);
    await expect
      .poll(async () => (await services.monitor.overview(study)).tiles[0]?.phase)
      .toBe("divergent");

    expect([await services.db.participant.count(), await services.db.group.count()]).toEqual([
      2, 1,
    ]);
    const { roomId } = await screen();
    const tabs = await Promise.all(nodes.map(({ url }) => sit(url, roomId, people[0].cookie)));
    const receipts = await Promise.all(
      Array.from({ length: 80 }, (_, n) => tabs[n % 2].post(`Post ${n}`)),
    );
    expect(receipts.filter(({ ok }) => ok)).toHaveLength(50);
    await services.close();
  });

  test.runIf(thorough)("a worker frozen in mid-turn posts nothing when it wakes", async () => {
    let frozen = null;
    const model = await serveReplies((request) => {
      if (model.requests.length === 2) frozen.child.kill("SIGSTOP");
      return eager(request);
    });
    const settings = { ...(await shared()), OPENAI_BASE_URL: model.url };
    // A go-round would be a third turn, and this test counts them.
    const draft = { name: "Plain", preset: "six-hats", settings: { goRounds: false } };
    const [room] = await prepareRooms(settings, 1, { facilitator: "Plain@1" }, draft);
    const METRICS_PORT = String(await freePort());
    const web = await startServer(settings, { args: ["serve", "--no-worker"] });
    frozen = await startServer(settings, { args: ["worker"] });
    const people = await crowd([web.url], [room]);
    const own = () => people[1].state().posts.filter(({ voice }) => voice);
    await expect.poll(own).toHaveLength(1);
    people[0].say("Facilitator, what now?");
    await expect.poll(() => model.requests).toHaveLength(2);

    await startServer({ ...settings, METRICS_PORT }, { args: ["worker"] });
    await expect.poll(own).toHaveLength(2);
    frozen.child.kill("SIGCONT");
    await sleep(1_000);
    expect(await frozen.kill("SIGTERM")).toBe(0);
    await expectNothingLost(people);
    expect(await query(settings.DATABASE_URL, "SELECT trigger FROM turns ORDER BY number")).toEqual(
      [{ trigger: "opening" }, { trigger: "mention" }],
    );
    expect(await (await fetch(`http://127.0.0.1:${METRICS_PORT}/metrics`)).text()).toContain(
      "milliner_turn_lateness_seconds_count 1",
    );
  });

  test.runIf(thorough)(
    "50 dropped connections leave a node healthy",
    { timeout: 300_000 },
    async () => {
      const settings = await shared();
      const rooms = await prepareRooms(settings, 2, { facilitator: "six-hats" });
      const hurried = ["--import", new URL("../support/quick-reconnects.js", import.meta.url).href];
      const node = thorough ? [] : hurried;
      const first = await startServer(settings, { node });
      const ours =
        "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()";
      const listeners = () =>
        query(settings.DATABASE_URL, `SELECT pid ${ours} AND query LIKE 'LISTEN "socket.io%'`);
      const people = await crowd([first.url], [rooms[0]]);
      const hush = chatter(people);
      for (let n = 0; n < 50; n++) {
        await expect.poll(listeners, { interval: 20 }).not.toEqual([]);
        await query(settings.DATABASE_URL, `SELECT pg_terminate_backend(pid) ${ours}`);
      }
      await progress(people);
      await hush();
      await expectNothingLost(people);
      expect((await fetch(`${first.url}/api/health`)).status).toBe(200);
      await expect.poll(listeners).toHaveLength(1);

      const second = await startServer(settings);
      const [onFirst, onSecond] = await crowd([first.url, second.url], [rooms[1]]);
      onSecond.client.typed();
      await expect.poll(() => onFirst.client.snapshot.typing).toHaveLength(1);
      onFirst.say("Facilitator, are you still there?");
      await expect.poll(() => onSecond.state().posts.at(-1).text).toContain("I can’t answer that");
      expect(await first.kill("SIGTERM")).toBe(0);
    },
  );

  test("a restart of Postgres is visible, and loses nothing", async () => {
    const postgres = await startPostgres();
    onTestFinished(postgres.remove);
    const settings = {
      MILLINER_DATA: scratchFolder(),
      DATABASE_URL: postgres.url,
      MILLINER_SECRET,
    };
    const rooms = await prepareRooms(settings, 4, { facilitator: "six-hats" });
    const nodes = await twoNodes(settings);
    const people = await crowd(
      nodes.map(({ url }) => url),
      rooms,
    );
    const hush = chatter(people);
    await progress(people, 10);
    // Nobody reads the second node's log any more, as when a terminal has closed.
    for (const output of ["stdout", "stderr"]) nodes[1].child[output].destroy();
    postgres.crash();
    await expect.poll(() => people[0].client.snapshot.stalled).toBe("unavailable");
    expect((await fetch(`${nodes[0].url}/api/health`)).status).toBe(503);
    postgres.start();
    await progress(people, 10);
    await hush();
    await expectNothingLost(people);

    const { say, state } = people[0];
    say("Facilitator, are you still there?");
    await expect
      .poll(() =>
        state()
          .posts.map(({ text }) => text)
          .join(),
      )
      .toContain("I can’t answer that");
    for (const { output } of nodes) expect(output).not.toMatch(/Person \d/);
  });
});
