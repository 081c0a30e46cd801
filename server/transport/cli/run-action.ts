import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import type { ReadableStream } from "node:stream/web";
import type { Outcome } from "@/core/basics/outcome";
import type { ActionName, InputOf, ValueOf } from "@/server/actions";
import type { Progress } from "@/server/actions/action";
import { operatorAt } from "@/server/actions/action";
import { type Config, readConfig } from "@/server/platform/config";
import { doorFile, FolderLocked, lockFolder } from "@/server/platform/data-folder";
import { orStop, UserFault } from "@/server/platform/fault";
import { withProgressBar } from "./progress-bar";

async function here(
  config: Config,
  name: ActionName,
  input: unknown,
  onProgress: Progress,
): Promise<Outcome<unknown>> {
  const [{ openDatabase }, { createServices }, { performer }, { snapshotInPlace }] =
    await Promise.all([
      import("@/server/platform/database/database"),
      import("@/server/actions/services"),
      import("@/server/actions"),
      import("@/server/platform/database/snapshot"),
    ]);
  const database = await openDatabase(config);
  try {
    // No room is live in this process, so a backup need not spend disk space on a copy.
    const snapshot = snapshotInPlace(database.pool);
    const perform = performer(createServices(config, { ...database, snapshot }));
    return await perform(name, input as never, operatorAt(config, onProgress));
  } finally {
    await database.close();
  }
}

async function inServer(
  door: string,
  name: ActionName,
  input: unknown,
  onProgress: Progress,
): Promise<Outcome<unknown> | undefined> {
  const { url, token } = JSON.parse(readFileSync(door, "utf8"));
  const response = await fetch(url, {
    method: "POST",
    headers: { authorization: `Bearer ${token}` },
    body: JSON.stringify({ name, input }),
  });
  if (!response.ok) return undefined;
  for await (const line of createInterface({
    input: Readable.fromWeb(response.body as ReadableStream),
  })) {
    const { progress, outcome } = JSON.parse(line);
    if (progress) onProgress(progress[0], progress[1]);
    if (outcome) return outcome;
  }
  return undefined;
}

async function anywhere(
  config: Config,
  name: ActionName,
  input: unknown,
  onProgress: Progress,
): Promise<Outcome<unknown>> {
  const { DATABASE_URL, MILLINER_DATA: folder } = config;
  if (DATABASE_URL) return here(config, name, input, onProgress);
  if (name !== "rehearseDesign" && !existsSync(join(folder, "postgres"))) {
    throw new UserFault(
      `There is no Milliner data in ${folder}. Set MILLINER_DATA or DATABASE_URL.`,
    );
  }
  try {
    lockFolder(folder)();
  } catch (error) {
    if (!(error instanceof FolderLocked)) throw error;
    const outcome = await inServer(doorFile(folder), name, input, onProgress).catch(
      () => undefined,
    );
    if (outcome) return outcome;
    throw new UserFault(
      `Another Milliner has ${folder} open and did not answer. Try again when it has started or finished.`,
    );
  }
  return here(config, name, input, onProgress);
}

/** Runs an action here or, if a server has the embedded database open, has that server run it. */
export async function runAction<Name extends ActionName>(
  name: Name,
  input: InputOf<Name>,
): Promise<ValueOf<Name>> {
  const outcome = await withProgressBar((onProgress) =>
    anywhere(readConfig(), name, input, onProgress),
  );
  return orStop(outcome) as ValueOf<Name>;
}
