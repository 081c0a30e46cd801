import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { readBackup } from "@/server/platform/database/backup";
import { scratchFolder } from "./image";

export function readExport(folder) {
  const text = (name) => readFileSync(join(folder, name), "utf8");
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.includes("."));
  return {
    folder,
    text,
    table: (name) => parse(text(`${name}.csv`), { bom: true, columns: true }),
    lines: (name) =>
      text(name)
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line)),
    everything: () => files.map(text).join("\n"),
  };
}

export async function exported({ datasets }, id, options = {}) {
  const folder = scratchFolder();
  const outcome = await datasets.export(id, folder, options);
  if (!outcome.ok) throw new Error(outcome.error);
  return readExport(folder);
}

/** Every row of every table, by the table's name. */
export async function dump({ database: { pool } }) {
  const { rows } = await pool.query(
    "SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public' AND tablename NOT LIKE '\\_%' ORDER BY 1",
  );
  const tables = {};
  for (const { name } of rows) {
    tables[name] = (
      await pool.query(
        `SELECT to_jsonb(t) AS row FROM "${name}" t ORDER BY to_jsonb(t)::text COLLATE "C"`,
      )
    ).rows.map(({ row }) => row);
  }
  return tables;
}

/** Every row in a backup, by its table's name. */
export async function tablesIn(file) {
  const tables = {};
  for await (const { table, rows } of readBackup(file))
    if (table) tables[table] = [...(tables[table] ?? []), ...rows];
  return tables;
}

/** Has the model do this work on a study, and resolves to how its run ended. */
export async function runModel(services, study, work, again = false) {
  const started = await services.modelJobs.start(work, study, again);
  await services.jobs.settled();
  return started.ok ? services.modelJobs.runOf(work, study) : started;
}
