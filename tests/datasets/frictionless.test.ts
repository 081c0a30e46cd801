import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { bestDatabase, emptyDatabase } from "../support/databases";
import { scratchFolder } from "../support/image";
import { milliner } from "../support/server";

const installed = spawnSync("frictionless", ["--version"]).status === 0;
if (process.env.REQUIRE_FRICTIONLESS && !installed)
  throw new Error("frictionless is not installed");

test.runIf(installed)("a rehearsed study's export is a valid data package", async () => {
  const [settings, cwd] = [await emptyDatabase(bestDatabase), scratchFolder()];
  const { stdout } = await milliner(
    ["rehearse", "ptfa-pilot", "--dropout", "0.2", "--json"],
    settings,
  );
  await milliner(["export", JSON.parse(stdout).study, "--out", cwd], settings);
  const report = spawnSync("frictionless", ["validate", "--json", "datapackage.json"], { cwd });
  expect(JSON.parse(report.stdout)).toMatchObject({ valid: true, stats: { errors: 0 } });
});
