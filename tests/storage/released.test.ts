import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import { afterAll, expect, test } from "vitest";
import { bestDatabase, emptyDatabase, openServices } from "../support/databases";
import { dump, exported, tablesIn } from "../support/datasets";
import { scratchFolder } from "../support/image";
import { milliner, startServer, stopServers } from "../support/server";
import { signIn } from "../support/visits";

// Milliner 0.1.0 wrote all of these from one scripted study, which has every ending and is still running.
const released = (name) => join(import.meta.dirname, "0.1.0", name);
const backup = released("backup.jsonl.gz");

afterAll(stopServers);

function dataFolder() {
  const cwd = scratchFolder();
  execFileSync("tar", ["-xf", "-"], {
    cwd,
    input: brotliDecompressSync(readFileSync(released("data.tar.br"))),
  });
  return { MILLINER_DATA: cwd };
}

async function restored() {
  const settings = await emptyDatabase(bestDatabase);
  expect(await milliner(["restore", backup], settings)).toMatchObject({ code: 0 });
  return settings;
}

test.each([
  ["data folder", dataFolder],
  ["backup", restored],
])("a %s of 0.1.0 opens whole", async (_, open) => {
  const settings = await open();
  const services = await openServices(settings);
  const [then, now] = [await tablesIn(backup), await dump(services)];
  now.acts = now.acts.filter(({ what }) => what !== "Restored a backup");
  for (const [table, rows] of Object.entries(then)) {
    expect(now[table], table).toHaveLength(rows.length);
    for (const { epoch: _, ...row } of rows)
      expect(now[table]).toContainEqual(expect.objectContaining(row));
  }

  const { id } = then.studies.find(({ title }) => title === "Every ending");
  const people = parse(readFileSync(released("participants.csv")), { bom: true, columns: true });
  expect((await exported(services, id)).table("participants")).toMatchObject(people);
  await services.close();

  const { url } = await startServer(settings);
  const { cookie } = await signIn(url, "editor@example.org");
  const results = await fetch(`${url}/console/studies/${id}/results`, { headers: { cookie } });
  expect(await results.text()).toContain("Each discussion");
});
