import { existsSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterEach, describe, expect, test } from "vitest";
import { byClock } from "@/core/room/events";
import { resultsOf } from "@/server/analysis/results/results";
import { expireFiles, keptDays } from "@/server/platform/database/backup";
import { upgrade } from "@/server/platform/database/database";
import { readMigrations } from "@/server/platform/database/migrate";
import { restore } from "@/server/platform/database/restore";
import {
  addAccount,
  bestDatabase,
  databaseKinds,
  emptyDatabase,
  freshServices,
  openServices,
} from "../support/databases";
import { dump, exported, tablesIn } from "../support/datasets";
import { scratchFolder } from "../support/image";
import { expectSameRows, undoMigrations } from "../support/migrated";
import { picture } from "../support/pictures";
import { milliner, startServer, stopServers } from "../support/server";
import { openRoom } from "../support/sockets";
import { plainDesign, runStudy } from "../support/study";
import { thorough } from "../support/thorough";

afterEach(stopServers);

const newFile = () => join(scratchFolder(), "backup.jsonl.gz");
const awkward = 'a "quote", a \\n, a\nline, \u2028 and 👩‍👩‍👧';
const listed = { ids: [], current: true };
const later = { name: "99990101000000_later", sql: 'ALTER TABLE "rooms" ADD COLUMN "later" TEXT' };

async function inhabited(kind) {
  const { settings, services, owner } = await freshServices({}, kind);
  const { value: address } = await services.pictures.upload(await picture());
  const run = await runStudy(services, owner, plainDesign({ consent: `![Teal](${address})` }));
  const { ids, roomId } = await run.group();
  await run.rooms.submit(roomId, ids[0], { type: "post", text: "zq_marker" });
  await run.rooms.submit(roomId, ids[1], { type: "post", text: awkward });
  await run.pass(301);
  return { settings, services, owner, run, ids };
}

async function backedUp(services) {
  const file = newFile();
  await services.perform("backUp", { file }, services.operator);
  return file;
}

/** Leaves out what a backup does not keep, and what a restore or a running server changes. */
function lasting({
  sessions: _a,
  invitations: _b,
  throttles: _c,
  uptimes: _d,
  backup_files: _e,
  nodes: _f,
  holdings: _g,
  study_ticks: _h,
  ...tables
}) {
  const acts = tables.acts.filter(({ what }) => !/^(Made|Restored) a backup$/.test(what));
  return {
    ...tables,
    acts,
    studies: tables.studies.map(({ unsureSince: _, ...study }) => study),
    rooms: tables.rooms.map((room) => ({ ...room, epoch: 0, watched: false })),
  };
}

test.each(thorough ? databaseKinds : ["embedded"])(
  "a backup of a running server on the %s database restores whole into the other",
  async (kind) => {
    const { settings, services, run, ids } = await inhabited(kind);
    // Otherwise the server would, sooner or later, find these people missing and write that down.
    run.part("goodbye", ...ids);
    await run.pass();
    const before = await dump(services);
    await services.close();
    await startServer(settings);
    const file = newFile();
    expect(await milliner(["backup", file], settings)).toMatchObject({ code: 0 });
    expect((await milliner(["backup", file], settings)).stderr).toMatch(/exists already/);

    const target = await emptyDatabase(databaseKinds.find((other) => other !== kind) ?? kind);
    expect(await milliner(["restore", file], target)).toMatchObject({ code: 0 });
    const after = await dump(await openServices(target));
    expect(lasting(after)).toEqual(lasting(before));
    expect(after.room_events.map(({ text }) => text)).toContain(awkward);
    expect(after.rooms[0].epoch).toBeGreaterThan(before.rooms[0].epoch);
    expect((await milliner(["restore", file, "--replace"], settings)).stderr).toMatch(
      /is using (this database|the data folder)/,
    );
  },
);

describe("a snapshot of the embedded database", () => {
  const count = async (client) =>
    (await client.query("SELECT count(*)::int AS n FROM room_events")).rows[0].n;

  test("lets a post be stored while it is read, and does not see that post", async () => {
    const { settings, services } = await inhabited("embedded");
    const { id } = await openRoom(services, await addAccount(services, "Second"));
    await services.rooms.submit(id, byClock, { type: "join", seat: "a", names: ["Otter"] });
    const { pool, snapshot } = services.database;
    const before = await count(pool);
    await snapshot(async (client) => {
      const receipt = await services.rooms.submit(id, "a", { type: "post", text: "Meanwhile" });
      expect(receipt.ok).toBe(true);
      expect([await count(client), await count(pool)]).toEqual([before, before + 1]);
    });
    expect(readdirSync(join(settings.MILLINER_DATA, "postgres-copies"))).toEqual([]);
  });

  test("is of one moment, although tables change and a checkpoint falls while it is made", async () => {
    const { pool, snapshot } = (await openServices(await emptyDatabase("embedded"))).database;
    const step = "UPDATE tally SET n = n + 1; INSERT INTO marks VALUES (repeat('x', 1000))";
    await pool.query("CREATE TABLE tally AS SELECT 0 AS n; CREATE TABLE marks (mark text)");
    let [steps, writing] = [0, true];
    const writer = (async () => {
      while (writing) {
        await pool.query(step);
        if (++steps === 20) await pool.query("SELECT pg_switch_wal(); CHECKPOINT");
      }
    })();
    await snapshot(async (client) => {
      const { rows } = await client.query("SELECT n, (SELECT count(*)::int FROM marks) FROM tally");
      expect(rows[0].n).toBeGreaterThan(0);
      expect(rows).toEqual([{ n: rows[0].count, count: rows[0].n }]);
    }).finally(() => {
      writing = false;
    });
    await writer;
  });
});

test("restore overwrites only when asked, keeps what it replaced, and undoes no withdrawal", async () => {
  const { settings, services, owner, run, ids } = await inhabited(bestDatabase);
  const file = await backedUp(services);
  await run.withdrawals.withdraw(ids[0]);
  const { id: newer } = await openRoom(services, owner);
  await services.close();

  expect((await milliner(["restore", file], settings)).stderr).toMatch(/holds data.*--replace/);
  rmSync(`${file}.withdrawals`);
  // The database remembers who withdrew, and so does the data folder if the database is lost.
  const otherFolder = settings.DATABASE_URL ? scratchFolder() : settings.MILLINER_DATA;
  const lost = await emptyDatabase(bestDatabase);
  const ledger = readFileSync(join(settings.MILLINER_DATA, "withdrawals"));
  writeFileSync(join(lost.MILLINER_DATA, "withdrawals"), ledger);
  for (const target of [{ ...settings, MILLINER_DATA: otherFolder }, lost]) {
    expect((await milliner(["restore", file, "--replace"], target)).stdout).toMatch(
      /were erased: 1/,
    );
    const stored = JSON.stringify(await dump(await openServices(target)));
    expect(stored).toContain(JSON.stringify(awkward));
    expect(stored).not.toMatch(new RegExp(`zq_marker|${newer}`));
  }
  const [replaced] = readdirSync(join(otherFolder, "backups"));
  expect((await tablesIn(join(otherFolder, "backups", replaced))).rooms).toContainEqual(
    expect.objectContaining({ id: newer }),
  );
});

test("a damaged, foreign or newer backup is refused, and changes nothing", async () => {
  const { settings, services } = await inhabited("embedded");
  const bytes = readFileSync(await backedUp(services));
  const text = gunzipSync(bytes).toString();
  const before = await dump(services);
  const target = {
    connection: services.database,
    known: readMigrations(),
    dataFolder: settings.MILLINER_DATA,
    replace: true,
    listed,
  };
  for (const [content, error] of [
    ["name,age\n", /not a Milliner backup/],
    ["", /not a Milliner backup/],
    [gzipSync('{"some":"json"}\n'), /not a Milliner backup/],
    [bytes.subarray(0, -200), /damaged/],
    [gzipSync(text.replace('{"end":true}\n', "")), /cut short/],
    [gzipSync(text.replace('"table":"turns"', '"table":"pg_class"')), /unknown table/],
    [gzipSync(text.replace('"migrations":[', `"migrations":["${later.name}",`)), /newer Milliner/],
  ]) {
    const file = newFile();
    writeFileSync(file, content);
    await expect(restore(file, target)).rejects.toThrow(error);
    expect(await dump(services)).toEqual(before);
  }
});

test("an upgrade is backed up first, the backup expires, and an older Milliner refuses the result", async () => {
  const settings = await emptyDatabase(bestDatabase);
  const services = await openServices(settings);
  const { id } = await openRoom(services, await addAccount(services));
  await services.rooms.submit(id, byClock, { type: "join", seat: "a", names: ["Otter"] });
  const { pool } = services.database;
  const folder = join(settings.MILLINER_DATA, "backups");
  expect(existsSync(folder)).toBe(false);

  const known = [...readMigrations(), later];
  await upgrade(pool, known, settings.MILLINER_DATA);
  const file = join(folder, readdirSync(folder)[0]);
  expect((await tablesIn(file)).rooms[0]).not.toHaveProperty("later");
  const next = await openServices(await emptyDatabase("embedded"));
  await restore(file, { connection: next.database, known, dataFolder: scratchFolder(), listed });
  expect((await dump(next)).rooms).toMatchObject([{ id, later: null }]);

  await services.close();
  await expect(startServer(settings)).rejects.toThrow(/written by a newer Milliner. Upgrade/);

  const own = join(folder, "my-own.jsonl.gz");
  writeFileSync(own, "");
  utimesSync(own, 0, 0);
  const inDays = (days) => Date.now() + days * 86_400_000;
  await expireFiles(settings.MILLINER_DATA, inDays(keptDays - 1));
  expect(existsSync(file)).toBe(true);
  await expireFiles(settings.MILLINER_DATA, inDays(keptDays + 1));
  expect(readdirSync(folder)).toEqual(["my-own.jsonl.gz"]);
});

const released = join(import.meta.dirname, "backups");

// Each is of `milliner rehearse six-hats-trial --participants 4`: one group, and one person left over.
test.each(readdirSync(released))("the backup %s opens whole", async (name) => {
  const file = join(released, name);
  const settings = await emptyDatabase(bestDatabase);
  expect(await milliner(["restore", file], settings)).toMatchObject({ code: 0 });
  const services = await openServices(settings);
  const [then, now] = [await tablesIn(file), await dump(services)];
  expectSameRows(name.startsWith("0.1.0") ? undoMigrations(then, now) : then, now);

  const [{ id }] = then.studies;
  const data = await exported(services, id);
  const said = then.room_events.filter(({ type }) => type === "posted").map(({ text }) => text);
  const published = data.lines("discussions.jsonl").flatMap(({ messages }) => messages);
  expect(said.length).toBeGreaterThan(50);
  // A scripted post is stored with a mark in place of each label that it quotes.
  const texts = published.map(({ text }) => text);
  expect(texts).toHaveLength(said.length);
  expect(texts).toEqual(expect.arrayContaining(said.filter((text) => !text.includes("\ufffc"))));
  expect(texts.join()).not.toContain("\ufffc");
  expect(data.table("participants").map((row) => Date.parse(row.arrived_utc))).toEqual(
    then.participants.map(({ arrivedAt }) => Date.parse(`${arrivedAt}Z`)).sort(),
  );
  expect((await resultsOf(services.database, id)).discussions).toHaveLength(2);
});
