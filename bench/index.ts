import { writeFileSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import { Command, Option } from "commander";
import prepareImage from "../tests/support/image";
import { postgresBin, startPostgres } from "../tests/support/postgres";
import { stopServers } from "../tests/support/server";
import { everyAction } from "./actions";
import { api } from "./api";
import { arrivals } from "./arrivals";
import { browser } from "./browser";
import { hosting } from "./class";
import { comparing } from "./compare";
import { doors } from "./doors";
import { exporting } from "./export";
import { facilitated, separateWorker } from "./facilitated";
import { features } from "./features";
import { moderation } from "./moderation";
import { nodes } from "./nodes";
import { reporting } from "./report";
import { Run } from "./run";
import { starting } from "./start";
import { studies } from "./studies";
import { shapes, throughput } from "./throughput";

const parts = {
  throughput,
  shapes,
  facilitated,
  worker: separateWorker,
  nodes,
  arrivals,
  browser,
  export: exporting,
  report: reporting,
  studies,
  class: hosting,
  compare: comparing,
  actions: everyAction,
  doors,
  api,
  features,
  moderation,
  start: starting,
};

const { quick, out, only } = new Command("npm run bench --")
  .description("Measure the production build beside its baselines, on this machine's loopback.")
  .option("--quick", "smaller loads", false)
  .option("--out <file>", "write the figures here as JSON")
  .addOption(new Option("--only <parts...>", "run only these").choices(Object.keys(parts)))
  .parse()
  .opts<{ quick: boolean; out?: string; only?: string[] }>();

if (!postgresBin) {
  console.error("The benchmark starts its own Postgres. Install it, with initdb on the PATH.");
  process.exit(1);
}

console.log(
  `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}`,
);
await prepareImage();
const postgres = await startPostgres();
const run = new Run(quick, postgres.url);
process
  .on("SIGINT", () => process.exit(130))
  .on("exit", () => {
    void stopServers();
    postgres.remove();
  });
for (const [name, part] of Object.entries(parts)) {
  if (only && !only.includes(name)) continue;
  await part(run);
  await stopServers();
  if (out) writeFileSync(out, `${JSON.stringify(run.figures, null, 2)}\n`);
}
process.exit(0);
