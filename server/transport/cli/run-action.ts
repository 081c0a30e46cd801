import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import type { ReadableStream } from "node:stream/web";
import { Presets, SingleBar } from "cli-progress";
import type { Outcome } from "@/core/basics/outcome";
import { type Config, readConfig } from "@/server/platform/config";
import { doorFile, FolderLocked, lockFolder } from "@/server/platform/data-folder";
import { orStop, UserFault } from "@/server/platform/fault";
import type { AnyTask, Progress, TaskName, Tasks } from "@/server/tasks";

async function here(
  config: Config,
  name: TaskName,
  input: unknown,
  onProgress: Progress,
): Promise<Outcome<unknown>> {
  const [{ openDatabase }, { createServices }, { tasks }] = await Promise.all([
    import("@/server/platform/database/database"),
    import("@/server/actions/services"),
    import("@/server/tasks"),
  ]);
  const database = await openDatabase(config);
  try {
    return await (tasks[name] as AnyTask)(createServices(config, database), input, onProgress);
  } finally {
    await database.close();
  }
}

async function inServer(
  door: string,
  name: TaskName,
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
  name: TaskName,
  input: unknown,
  onProgress: Progress,
): Promise<Outcome<unknown>> {
  const { DATABASE_URL, MILLINER_DATA: folder } = config;
  if (DATABASE_URL) return here(config, name, input, onProgress);
  if (name !== "rehearse" && !existsSync(join(folder, "postgres"))) {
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

type Value<Name extends TaskName> = Extract<
  Awaited<ReturnType<Tasks[Name]>>,
  { ok: true }
>["value"];

export async function runTask<Name extends TaskName>(
  name: Name,
  input: Parameters<Tasks[Name]>[1],
): Promise<Value<Name>> {
  const bar = new SingleBar({ clearOnComplete: true }, Presets.shades_classic);
  let started = false;
  const onProgress: Progress = (done, total) => {
    if (started) bar.update(done);
    else bar.start(total, done);
    started = true;
  };
  return orStop(
    await anywhere(readConfig(), name, input, onProgress).finally(() => bar.stop()),
  ) as Value<Name>;
}
