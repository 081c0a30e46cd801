import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";

const hasR =
  spawnSync("Rscript", ["-e", "stopifnot(nzchar(system.file(package = 'lme4')))"]).status === 0;
if (process.env.REQUIRE_R && !hasR) throw new Error("R and lme4 are not installed");

/** Runs an export's `analysis.R`, which fails unless it reproduces the estimates. Returns what it prints, if R is installed. */
export function runAnalysisScript(folder) {
  if (!hasR) return undefined;
  const { status, stdout, stderr } = spawnSync("Rscript", [join(folder, "analysis.R")], {
    encoding: "utf8",
  });
  assert.equal(status, 0, stdout + stderr);
  assert.match(stdout, /Reproduced all [1-9]\d* rows/);
  return stdout;
}
