import { once } from "node:events";
import { request } from "node:http";
import { afterAll, beforeAll, expect, test } from "vitest";
import { limits } from "@/core/basics/limits";
import { serverActions } from "../support/actions";
import { prepareRooms } from "../support/crowd";
import { emptyDatabase } from "../support/databases";
import { startModelServer } from "../support/model-server";
import { freePort } from "../support/ports";
import { startServer, stopServers } from "../support/server";
import { sit } from "../support/sockets";
import { takeSeat } from "../support/visits";

const given = {};
beforeAll(async () => {
  given.model = await startModelServer(() => ({ status: 401, body: { error: { message: "No" } } }));
  const METRICS_PORT = String(await freePort());
  const settings = {
    ...(await emptyDatabase("embedded")),
    METRICS_PORT,
    OPENAI_BASE_URL: given.model.url,
  };
  given.rooms = await prepareRooms(settings, 4, { expected: 1, facilitator: "six-hats" });
  given.server = await startServer(settings, { node: ["--max-old-space-size=256"] });
  given.seat = async ({ id, invite }) =>
    sit(given.server.url, id, await takeSeat(given.server.url, invite));
});
afterAll(async () => {
  await stopServers();
  given.model.close();
});

test("a flood is cut off, costs few model calls, and leaves another room alone", async () => {
  const [flooder, bystander] = await Promise.all(given.rooms.slice(0, 2).map(given.seat));
  const callsBefore = given.model.requests.length;
  const dropped = once(flooder, "disconnect");
  for (let n = 0; n < 5_000; n++)
    flooder.post(`Facilitator, ${n}? ${"x".repeat(3_000)}`).catch(() => undefined);
  expect(await bystander.post("Still here")).toMatchObject({ ok: true });
  await dropped;

  const witness = await given.seat(given.rooms[0]);
  const posts = async () => (await witness.log()).filter(({ type }) => type === "posted");
  await expect.poll(async () => (await posts()).at(-1).voice).toBeDefined();
  expect((await posts()).filter(({ voice }) => !voice)).toHaveLength(limits.actsPerWindow);
  expect(given.model.requests.length - callsBefore).toBeLessThan(10);
  for (const socket of [bystander, witness]) socket.close();
});

test("metrics count deliveries, turns and model errors", async () => {
  const names = ["delivery_seconds_count", "turn_lateness_seconds_count", "model_errors_total"];
  const counts = async () => {
    const url = `http://127.0.0.1:${given.server.settings.METRICS_PORT}/metrics`;
    const text = await (await fetch(url)).text();
    return names.map((name) =>
      Number(new RegExp(`^milliner_${name}(?:{.*})? (\\d+)`, "m").exec(text)?.[1] ?? 0),
    );
  };
  const before = await counts();
  const asker = await given.seat(given.rooms[3]);
  await asker.post("Facilitator, what would you choose?");
  await expect
    .poll(async () => (await counts()).map((count, n) => count > before[n]))
    .toEqual([true, true, true]);
  asker.close();
});

test("a full room turns the next person away", async () => {
  const { url } = given.server;
  const [, , room] = given.rooms;
  await Promise.all(Array.from({ length: limits.roomPeople }, () => takeSeat(url, room.invite)));
  expect(await given.seat(room)).toEqual({ refused: "denied" });
  expect(await (await fetch(`${url}/join/${room.invite}`)).text()).toContain("is full");
});

test("a huge upload is refused before it is read", async () => {
  const upload = request(`${given.server.url}/console/studies`, {
    method: "POST",
    headers: { "content-length": 2e9 },
  });
  upload.flushHeaders();
  const [response] = await once(upload, "response");
  upload.destroy();
  expect(response.statusCode).toBe(413);
});

test("millions of empty items are refused before they are parsed, in every kind of body", async () => {
  const items = `[${"{},".repeat(3e6)}{}]`;
  const form = new FormData();
  form.set("0", items);
  const [{ id }] = serverActions();
  for (const body of [items, form, new URLSearchParams("a&".repeat(1e6))]) {
    const headers = { origin: given.server.url, "next-action": id };
    const response = await fetch(`${given.server.url}/p/anyone`, { method: "POST", headers, body });
    expect([response.status, await response.text()]).toEqual([
      413,
      expect.stringContaining("items at most"),
    ]);
  }
});

test("a page's scripts come whole, compressed or not, and for keeping", async () => {
  const { url } = given.server;
  const page = await (await fetch(`${url}/signin`)).text();
  const paths = [...new Set(page.match(/\/_next\/static\/[^"\\]+/g))];
  expect(paths.some((path) => path.endsWith(".css"))).toBe(true);
  for (const path of paths) {
    const ask = (encoding) => fetch(url + path, { headers: { "accept-encoding": encoding } });
    const [kept, plain] = [await ask("gzip, br"), await ask("identity")];
    expect([kept, plain].map(({ headers }) => headers.get("content-encoding"))).toEqual([
      "gzip",
      null,
    ]);
    expect(kept.headers.get("content-length")).not.toBeNull();
    expect(kept.headers.get("cache-control")).toBe(plain.headers.get("cache-control"));
    expect(await kept.text()).toBe(await plain.text());
  }
  expect((await fetch(`${url}/_next/static/missing.js`)).status).toBe(404);
});
