import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";

export const hasFrictionless = spawnSync("sh", ["-c", "command -v frictionless"]).status === 0;
if (process.env.REQUIRE_FRICTIONLESS && !hasFrictionless)
  throw new Error("frictionless is not installed");

/** Has the Data Package validator check each of these exports, if it is installed. */
export function validatePackage(...folders) {
  for (const cwd of hasFrictionless ? folders : []) {
    const { stdout } = spawnSync("frictionless", ["validate", "--json", "datapackage.json"], {
      cwd,
    });
    const { valid, errors, tasks } = JSON.parse(stdout);
    assert.deepEqual([valid, ...errors, ...tasks.flatMap((task) => task.errors)], [true]);
  }
}
