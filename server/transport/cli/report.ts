import { existsSync, statSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { reportMark } from "@/core/contract/report";
import { UserFault } from "@/server/platform/fault";
import { runAction } from "./run-action";

async function mayWrite(file: string): Promise<boolean> {
  if (!existsSync(file)) return true;
  const found = statSync(file);
  if (found.isDirectory()) return false;
  return found.size === 0 || (await readFile(file)).includes(reportMark);
}

export async function writeReport(
  id: string,
  { out, shared }: { out: string; shared?: boolean },
): Promise<void> {
  const file = resolve(out);
  if (!(await mayWrite(file)))
    throw new UserFault(`${file} exists already, and is not a report. Name a new file.`);
  const { html, discussions: count } = await runAction("exportReport", { dataset: id, shared });
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, html);
  console.log(
    `Wrote the report of ${count} ${count === 1 ? "discussion" : "discussions"} to ${file}`,
  );
}
