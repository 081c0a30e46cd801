import { randomInt } from "node:crypto";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test } from "vitest";
import { crowd, expectNothingLost, prepareRooms } from "../support/crowd";
import { emptyDatabase, openServices } from "../support/databases";
import { scratchFolder } from "../support/image";
import { startServer, stopServers } from "../support/server";

afterEach(stopServers);

test("a directory that cannot be synced does no harm, and a file that cannot is no commit", async () => {
  const settings = {
    ...(await emptyDatabase("embedded")),
    FAILING_DISK: join(scratchFolder(), "failing"),
  };
  const [room] = await prepareRooms(settings, 1);
  const segment = await nearlyFillLogSegment(settings);
  const node = ["--import", new URL("../support/windows-fsync.js", import.meta.url).href];
  const server = await startServer(settings, { node });
  // Starting makes the next file in advance, which a server that has run for long would not have.
  const log = join(settings.MILLINER_DATA, "postgres", "pg_wal");
  for (const name of readdirSync(log))
    if (/^\d/.test(name) && name > segment) rmSync(join(log, name));
  const people = await crowd([server.url], [room]);
  const [{ say, client }] = people;
  const incompressible = () =>
    String.fromCodePoint(...Array.from({ length: 4_000 }, () => randomInt(0x20000, 0x2a000)));
  for (const person of people) for (let n = 0; n < 25; n++) person.say(incompressible());
  await expectNothingLost(people);
  expect(server.output).toContain("Refused to sync a directory");
  expect(server.output).not.toContain("could not be stored");

  writeFileSync(settings.FAILING_DISK, "");
  say("Not yet safe");
  await expect.poll(() => client.snapshot.stalled).toBe("unavailable");
  rmSync(settings.FAILING_DISK);
  await expectNothingLost(people);
  expect(await server.kill("SIGTERM")).toBe(0);
});

/** Postgres syncs a directory when it starts a new file of its log, which a few posts then cause. */
async function nearlyFillLogSegment(settings) {
  const { database, close } = await openServices(settings);
  await database.pool.query(`
    SELECT pg_logical_emit_message(true, '', repeat('x', (left_over * 0.997 - 1e6)::int))
    FROM (SELECT 16777216 - (pg_current_wal_insert_lsn() - '0/0') % 16777216 AS left_over) AS log`);
  const { rows } = await database.pool.query(
    "SELECT pg_walfile_name(pg_current_wal_lsn()) AS name",
  );
  await close();
  return rows[0].name;
}
