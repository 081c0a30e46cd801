import { createReadStream } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { Cell } from "@/server/files/csv";
import { UserFault } from "@/server/platform/fault";
import type { Datasets } from "./datasets";
import { downloadFolder } from "./download-folder";
import { Folder } from "./folder";
import { demographics } from "./people-tables";
import { type AnyTable, type Field, fieldsOf } from "./table";

export const tableFormats = ["json", "csv"] as const;

const jsonName = "rows.json";

export interface TableDescription {
  name: string;
  about: string;
  key: string[];
  fields: Field[];
}

/** The tables that a dataset has, as its own export finds them. */
export async function describeTables(
  datasets: Datasets,
  dataFolder: string,
  id: string,
  withDemographics: boolean,
): Promise<Outcome<TableDescription[]>> {
  const { folder, remove } = await downloadFolder(dataFolder);
  let tables: AnyTable<never>[] = [];
  const onTables = (all: typeof tables): void => {
    tables = all;
  };
  const made = await datasets
    .export(id, folder, { only: [], demographics: withDemographics, onTables })
    .finally(remove);
  if (!made.ok) return made;
  return succeed(
    tables.map((table) => {
      const { name, about, key } = table;
      return { name, about, key, fields: fieldsOf(table) };
    }),
  );
}

/** Writes batches of rows as one JSON array of objects, in which a missing value is null. */
function jsonFile(folder: string) {
  const out = new Folder(folder);
  let opened = false;
  return {
    async add(table: AnyTable<never>, rows: Cell[][]): Promise<void> {
      if (rows.length === 0) return;
      const fields = fieldsOf(table);
      const lines = rows.map((cells) => {
        const row: Record<string, Cell> = {};
        for (const [index, { name }] of fields.entries()) row[name] = cells[index] ?? null;
        return JSON.stringify(row);
      });
      await out.append(jsonName, `${opened ? "," : "["}\n${lines.join(",\n")}`);
      opened = true;
    },
    async end(): Promise<void> {
      await out.append(jsonName, opened ? "\n]\n" : "[]\n");
      await out.finish();
    },
    close: (): Promise<unknown> => out.finish().catch(() => undefined),
  };
}

/**
 * One table of a dataset. It is written to disk and sent from there, so that memory stays flat,
 * a slow reader holds nothing up, and nothing has left if someone withdraws while it is made.
 */
export async function streamTable(
  datasets: Datasets,
  dataFolder: string,
  wanted: { dataset: string; table: string; format: (typeof tableFormats)[number] },
): Promise<Outcome<ReadableStream>> {
  const { dataset, table, format } = wanted;
  const { folder, remove } = await downloadFolder(dataFolder);
  const json = format === "json" ? jsonFile(folder) : undefined;
  let made: Outcome<unknown> | undefined;
  try {
    const options = { only: [table], demographics: table === demographics.name, onRows: json?.add };
    const exported = await datasets.export(dataset, folder, options);
    await json?.end();
    made = exported;
  } catch (error) {
    if (!(error instanceof UserFault)) throw error;
    // The export names the tables that there are.
    made = fail(error.message, "not-found");
  } finally {
    await json?.close();
    if (!made?.ok) await remove();
  }
  if (!made.ok) return made;
  const file = createReadStream(join(folder, json ? jsonName : `${table}.csv`));
  return succeed(Readable.toWeb(file.on("close", remove)) as ReadableStream);
}
