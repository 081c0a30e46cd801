import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, expect, test } from "vitest";
import { seeded } from "@/server/platform/random";
import { chatter, crowd, expectNothingLost, prepareRooms, progress } from "../support/crowd";
import { databaseKinds, emptyDatabase } from "../support/databases";
import { readExport } from "../support/datasets";
import { scratchFolder } from "../support/image";
import { serveReplies } from "../support/model-server";
import { eager } from "../support/replies";
import { milliner, startServer, stopServers } from "../support/server";
import { thorough } from "../support/thorough";

const kills = thorough ? 20 : 2;

afterEach(stopServers);

test.each(thorough ? databaseKinds : ["embedded"])(
  `${kills} kills under write load lose nothing on the %s database`,
  { timeout: 60_000 + kills * 20_000 },
  async (kind) => {
    const settings = await emptyDatabase(kind);
    const rooms = await prepareRooms(settings, 10, { facilitator: "six-hats" });
    let server = await startServer(settings);
    const people = await crowd([server.url], rooms);
    const hush = chatter(people);
    const random = seeded("kills");
    for (let n = 0; n < kills; n++) {
      await progress(people, 6);
      await sleep(random() * 500);
      await server.kill();
      server = await server.restart();
    }
    await progress(people);
    await hush();
    await expectNothingLost(people);
  },
);

test.runIf(thorough)(
  "a full disk refuses writes visibly, and they go through when there is room again",
  async () => {
    const settings = {
      ...(await emptyDatabase("embedded")),
      FULL_DISK: join(scratchFolder(), "full"),
    };
    const [room] = await prepareRooms(settings, 1);
    const node = ["--import", new URL("../support/full-disk.js", import.meta.url).href];
    const server = await startServer(settings, { node });
    const people = await crowd([server.url], [room]);
    const [{ say, client }] = people;
    say("Before");
    await expectNothingLost(people);

    writeFileSync(settings.FULL_DISK, "");
    say("secret-marker");
    await expect.poll(() => client.snapshot.stalled).toBe("unavailable");
    await sleep(7_000);
    expect(client.snapshot.outbox).toMatchObject([{ command: { text: "secret-marker" } }]);
    expect((await fetch(`${server.url}/api/health`)).status).toBe(503);

    rmSync(settings.FULL_DISK);
    await expectNothingLost(people);
    expect(server.output).toContain('"msg":"A command could not be stored"');
    expect(server.output).not.toContain("secret-marker");

    const out = scratchFolder();
    await expect
      .poll(async () => {
        rmSync(out, { recursive: true });
        await milliner(["export", room.id, "--out", out], settings);
        return Number(readExport(out).table("discussions")[0].outage_sec);
      })
      .toBeGreaterThan(6);
    expect(readExport(out).table("outages")).toHaveLength(1);
  },
);

test.runIf(thorough)("SIGTERM lets a turn that is under way finish", async () => {
  const model = await serveReplies((request) => sleep(1_500).then(() => eager(request)));
  const settings = { ...(await emptyDatabase("embedded")), OPENAI_BASE_URL: model.url };
  const [room] = await prepareRooms(settings, 1, { facilitator: "six-hats" });
  const server = await startServer(settings);
  const [{ say }] = await crowd([server.url], [room]);
  say("Facilitator, what now?");
  await expect.poll(() => JSON.stringify(model.requests)).toContain("You were addressed");
  expect(await server.kill("SIGTERM")).toBe(0);

  const out = scratchFolder();
  await milliner(["export", room.id, "--out", out], settings);
  expect(readExport(out).table("posts")).toContainEqual(
    expect.objectContaining({ trigger: "mention", engine: "model" }),
  );
});
