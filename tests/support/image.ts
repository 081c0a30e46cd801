import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PGlite } from "@electric-sql/pglite";

const cache = join(import.meta.dirname, "../../node_modules/.cache");
const image = join(cache, "empty-database");

/** Making an embedded database takes seconds, so tests copy one that was made before. */
export default async function prepareImage() {
  if (existsSync(join(image, "ready"))) return;
  rmSync(image, { recursive: true, force: true });
  mkdirSync(image, { recursive: true });
  await (await PGlite.create(join(image, "postgres"))).close();
  mkdirSync(join(image, "ready"));
}

const made: string[] = [];
process.on("exit", removeFolders);

export function removeFolders() {
  for (const folder of made.splice(0)) rmSync(folder, { recursive: true, force: true });
}

export function scratchFolder() {
  made.push(mkdtempSync(join(tmpdir(), "milliner-")));
  return made.at(-1) as string;
}

export function dataFolder() {
  const folder = scratchFolder();
  cpSync(join(image, "postgres"), join(folder, "postgres"), { recursive: true });
  return folder;
}
