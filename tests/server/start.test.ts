import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { freshServices } from "../support/databases";
import { scratchFolder } from "../support/image";
import { freePort } from "../support/ports";
import { milliner, startServer } from "../support/server";
import { connect, openRoom, sit } from "../support/sockets";
import { thorough } from "../support/thorough";
import { takeSeat } from "../support/visits";

const given = {};
beforeAll(async () => {
  const { settings, services, owner } = await freshServices({}, "embedded");
  given.rooms = [await openRoom(services, owner), await openRoom(services, owner)];
  await services.close();
  given.server = await startServer(settings);
});

test("a first start makes its database and secret, and prints what to do next", async () => {
  const folder = join(scratchFolder(), "new");
  const server = await startServer({ MILLINER_DATA: folder });
  await expect.poll(() => server.output).toContain("npm start lan");
  expect((await fetch(server.firstLink())).status).toBe(200);
  expect((await fetch(`${server.url}/api/health`)).status).toBe(200);
  expect(readFileSync(join(folder, "secret"), "utf8")).toHaveLength(64);
  expect(given.server.firstLink()).toBeUndefined();
  expect(await server.kill("SIGTERM")).toBe(0);
});

test.runIf(thorough)(
  "a bad setting, a taken port and a locked folder each get one line",
  async () => {
    const { url, settings } = given.server;
    const PORT = String(await freePort());
    const cases = [
      [{ PORT: "eighty" }, /^PORT must be a whole number/],
      [{ DATABASE_URL: "mysql://x" }, /^DATABASE_URL must start/],
      [
        { PORT, DATABASE_URL: `postgres://me:hunter2@127.0.0.1:${await freePort()}/x` },
        /^Cannot reach the database(?!.*hunter2)/,
      ],
      [{ PORT: new URL(url).port }, /^Port \d+ is taken/],
      [{ ...settings, PORT }, /^Another Milliner is using the data folder/],
    ];
    for (const [environment, line] of cases) {
      const { code, stderr } = await milliner(["serve"], environment);
      expect([code, stderr.trim().split("\n")]).toEqual([1, [expect.stringMatching(line)]]);
    }
  },
);

test("a socket with no seat, another room's seat or a foreign Origin gets nothing", async () => {
  const { url } = given.server;
  const [own, other] = given.rooms;
  const cookie = await takeSeat(url, own.invite);
  const ticket = { room: own.id, as: "participant" };
  expect(await connect(url, ticket)).toEqual({ refused: "denied" });
  expect(await sit(url, other.id, cookie)).toEqual({ refused: "denied" });
  expect(await connect(url, { ...ticket, as: "staff" }, { cookie })).toEqual({ refused: "denied" });
  expect(await connect(url, ticket, { cookie, origin: "http://elsewhere.example" })).toHaveProperty(
    "refused",
  );
  const welcome = await connect(url, ticket, { cookie, origin: url });
  expect(welcome.connected).toBe(true);
  welcome.close();
});

test("a new post's delivery is its only receipt, and a repeat is told the first result", async () => {
  const { url } = given.server;
  const socket = await sit(url, given.rooms[0].id, await takeSeat(url, given.rooms[0].invite));
  const replies = [];
  socket.emit("command", "once", { type: "post", text: "Once" }, (reply) => replies.push(reply));
  await expect.poll(() => socket.seen.at(-1)).toMatchObject({ text: "Once", commandId: "once" });
  const { seq } = socket.seen.at(-1);
  expect(await socket.post("Twice", "once")).toEqual({ ok: true, seq });
  expect(replies).toEqual([]);
  expect((await socket.log()).at(-1).seq).toBe(seq);
  socket.close();
});

test("bad commands get a refusal and crash nothing", async () => {
  const { url } = given.server;
  const socket = await sit(url, given.rooms[0].id, await takeSeat(url, given.rooms[0].invite));
  expect(await socket.post("x".repeat(4_001))).toEqual({ ok: false, refusal: "too-long" });
  expect(await socket.post("\0")).toEqual({ ok: false, refusal: "empty" });
  for (const command of [
    null,
    { type: "end" },
    { type: "facilitate" },
    { type: "post", text: 5 },
  ]) {
    expect(await socket.command(command)).toEqual({ ok: false, refusal: "invalid" });
  }
  socket.emit("command").emit("sync", "nonsense").emit("typing", {});
  await socket.post("a\0b\ud800c");
  await socket.post("😀".repeat(4_000));
  expect((await socket.log()).slice(-2).map(({ text }) => text)).toEqual([
    "ab\ufffdc",
    "😀".repeat(4_000),
  ]);

  const closed = new Promise((resolve) => socket.on("disconnect", resolve));
  socket.emit("command", "id", { type: "post", text: "x".repeat(1_100_000) });
  await closed;
  expect((await fetch(`${url}/api/health`)).status).toBe(200);
});
