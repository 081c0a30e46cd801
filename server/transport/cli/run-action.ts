import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import type { ReadableStream } from "node:stream/web";
import { setFlagsFromString } from "node:v8";
import type { Outcome } from "@/core/basics/outcome";
import type { ActionName, InputOf, ValueOf } from "@/server/actions";
import type { Progress } from "@/server/actions/action";
import { operatorAt } from "@/server/actions/action";
import { type Config, readConfig } from "@/server/platform/config";
import { doorFile, FolderLocked, lockFolder } from "@/server/platform/data-folder";
import { orStop, UserFault } from "@/server/platform/fault";
import { withProgressBar } from "./progress-bar";

/** Where a command's actions are run. */
interface Venue {
  perform(name: ActionName, input: unknown, onProgress: Progress): Promise<Outcome<unknown>>;
  close?(): Promise<void>;
}

interface Options {
  /** The command may be the first one run on a machine. For any other, missing data means a wrong folder. */
  mayStartAfresh?: boolean;
}

type Run = <Name extends ActionName>(name: Name, input: InputOf<Name>) => Promise<ValueOf<Name>>;

async function here(config: Config): Promise<Venue> {
  // V8 would spend half a second on optimising WebAssembly that a command runs only a few times.
  setFlagsFromString("--wasm-tiering-budget=100000000");
  const [{ openDatabase }, { createServices }, { performer }, { snapshotInPlace }] =
    await Promise.all([
      import("@/server/platform/database/database"),
      import("@/server/actions/services"),
      import("@/server/actions"),
      import("@/server/platform/database/snapshot"),
    ]);
  const database = await openDatabase(config);
  // No room is live in this process, so a backup need not spend disk space on a copy.
  const snapshot = snapshotInPlace(database.pool);
  const perform = performer(createServices(config, { ...database, snapshot }));
  return {
    perform: (name, input, onProgress) =>
      perform(name, input as never, operatorAt(config, onProgress)),
    close: () => database.close(),
  };
}

async function askServer(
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

function inServer(folder: string): Venue {
  return {
    async perform(...asked) {
      const outcome = await askServer(doorFile(folder), ...asked).catch(() => undefined);
      if (outcome) return outcome;
      throw new UserFault(
        `Another Milliner has ${folder} open and did not answer. Try again when it has started or finished.`,
      );
    },
  };
}

async function findVenue(config: Config, { mayStartAfresh }: Options): Promise<Venue> {
  const { DATABASE_URL, MILLINER_DATA: folder } = config;
  if (DATABASE_URL) return here(config);
  if (!mayStartAfresh && !existsSync(join(folder, "postgres"))) {
    throw new UserFault(
      `There is no Milliner data in ${folder}. Set MILLINER_DATA or DATABASE_URL.`,
    );
  }
  try {
    lockFolder(folder)();
  } catch (error) {
    if (error instanceof FolderLocked) return inServer(folder);
    throw error;
  }
  return here(config);
}

/**
 * Runs a command's actions here or, if a server has the embedded database open, has that server
 * run them. A refusal stops the command.
 */
export async function withActions<T>(
  work: (run: Run) => Promise<T>,
  options: Options = {},
): Promise<T> {
  const venue = await findVenue(readConfig(), options);
  const run = async (name: ActionName, input: unknown): Promise<unknown> =>
    orStop(await withProgressBar((onProgress) => venue.perform(name, input, onProgress)));
  try {
    return await work(run as Run);
  } finally {
    await venue.close?.();
  }
}

export function runAction<Name extends ActionName>(
  name: Name,
  input: InputOf<Name>,
  options?: Options,
): Promise<ValueOf<Name>> {
  return withActions((run) => run(name, input), options);
}
