import { createServer, connect as dial } from "node:net";
import pg from "pg";
import { describe, test } from "vitest";
import { participantCookie } from "@/core/contract/cookies";
import { newId, newToken, sha256 } from "@/server/platform/tokens";
import { wake } from "@/server/studies/due-studies";
import { freshServices } from "../support/databases";
import { freePort } from "../support/ports";
import { postgresBin, query } from "../support/postgres";
import { startServer } from "../support/server";
import { connect } from "../support/sockets";
import { plainDesign, runStudy } from "../support/study";

const MILLINER_SECRET = "a secret that all the nodes share";

/** Studies on a new Postgres, each with two people in its lobby whose pages are not yet open. */
async function lobbies(count) {
  const { settings, services, owner } = await freshServices({ MILLINER_SECRET }, "postgres");
  const runs = [];
  for (let n = 0; n < count; n++) {
    const run = await runStudy(services, owner, plainDesign({ groupSize: 2 }));
    runs.push({ ...run, ids: await run.toLobby(2) });
  }
  async function openPage({ url }, id) {
    const token = newToken();
    const data = { tokenHash: sha256(token), participantId: id, approved: true };
    await services.db.participantKey.create({ data });
    const cookie = `${participantCookie(id)}=${token}`;
    return connect(`${url}/study`, { participant: id }, { cookie });
  }
  return { settings, db: services.db, runs, openPage };
}

/** A way to Postgres that can be made to pass nothing, as a broken network does. */
async function breakableLink(url) {
  const address = new URL(url);
  const target = { host: address.hostname, port: Number(address.port) };
  const ends = new Set();
  let broken = false;
  const server = createServer((near) => {
    const far = dial(target);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      ends.add(from);
      from.on("data", (bytes) => to.write(bytes)).on("close", () => to.destroy());
      from.on("error", () => undefined);
      if (broken) from.pause();
    }
  }).unref();
  address.port = String(await freePort());
  server.listen(Number(address.port), "127.0.0.1");
  function setBroken(value) {
    broken = value;
    for (const end of ends) broken ? end.pause() : end.resume();
  }
  return { url: address.href, setBroken };
}

describe.runIf(postgresBin).concurrent("studies on several nodes", () => {
  test("a node that is stopped inside a transaction holds up no other study, and its own briefly", async ({
    expect,
  }) => {
    const { settings, db, runs, openPage } = await lobbies(2);
    const [held, other] = runs;
    const sql = (text) => query(settings.DATABASE_URL, text);
    const inState = (condition) =>
      sql(`SELECT application_name AS name FROM pg_stat_activity
        WHERE datname = current_database() AND application_name IN ('0', '1') AND ${condition}`);
    const nodes = await Promise.all(
      [0, 1].map((n) =>
        startServer({
          ...settings,
          DATABASE_URL: `${settings.DATABASE_URL}?application_name=${n}`,
        }),
      ),
    );

    // Whichever node ticks the study waits for this lock, is stopped, and is then given it.
    const holder = new pg.Client(settings.DATABASE_URL);
    await holder.connect();
    await holder.query(
      `BEGIN; SELECT FROM studies WHERE id = '${held.study.id}' FOR NO KEY UPDATE`,
    );
    const [overdue, at] = [newId(), new Date(Date.now() - 3_600_000)];
    await db.participant.create({
      data: { id: overdue, studyId: held.study.id, arrivedAt: at, movedAt: at },
    });
    await wake(db, [overdue]);
    await expect.poll(() => inState("wait_event_type = 'Lock'")).toHaveLength(1);
    const [{ name }] = await inState("wait_event_type = 'Lock'");
    nodes[name].child.kill("SIGSTOP");
    const stoppedAt = Date.now();
    await holder.end();
    await expect.poll(() => inState("state = 'idle in transaction'")).toContainEqual({ name });

    const healthy = nodes[1 - name];
    const pages = [];
    for (const id of [...held.ids, ...other.ids]) pages.push(await openPage(healthy, id));
    const readyCheck = async ({ screen, ids }) => {
      await expect.poll(() => screen(ids[0])).toMatchObject({ state: "check" });
      expect(Date.now() - stoppedAt).toBeLessThan(10_000);
    };
    await readyCheck(other);
    await readyCheck(held);

    // Two pages say goodbye, and two fall silent together.
    const excuses = async ({ ids }) =>
      (await db.participant.findMany({ where: { id: { in: ids } } })).map(
        ({ visits, excuses }) => visits.at(-1)[1] && excuses.length,
      );
    for (const page of pages.slice(2)) page.close();
    await expect.poll(() => excuses(other)).toEqual([0, 0]);
    for (const page of pages.slice(0, 2)) page.io.engine.close();
    await expect.poll(() => excuses(held)).toEqual([1, 1]);
  });

  test("a node that loses its database lets its browsers go, and takes them again later", async ({
    expect,
  }) => {
    const { settings, db, runs, openPage } = await lobbies(1);
    const [id] = runs[0].ids;
    const link = await breakableLink(settings.DATABASE_URL);
    const node = await startServer({ ...settings, DATABASE_URL: link.url });
    const stored = () => db.participant.findUnique({ where: { id } });
    const page = await openPage(node, id);
    await expect.poll(async () => (await stored()).visits).toHaveLength(1);

    link.setBroken(true);
    await expect.poll(() => page.connected).toBe(false);
    expect(await openPage(node, id)).toHaveProperty("refused");
    link.setBroken(false);
    await expect.poll(async () => (await openPage(node, id)).connected).toBe(true);
  });
});
