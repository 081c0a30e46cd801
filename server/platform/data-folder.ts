import { closeSync, existsSync, mkdirSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tryLock } from "fs-native-extensions";
import type { Config } from "./config";
import { UserFault } from "./fault";
import { newToken } from "./tokens";

export class FolderLocked extends UserFault {}

function inFolder<T>(folder: string, work: () => T): T {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return work();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new UserFault(
      `Cannot write to the data folder ${folder} (${code}). Check MILLINER_DATA.`,
    );
  }
}

/** The operating system holds the lock, so it ends with the process, however that ends. */
export function lockFolder(folder: string): () => void {
  const file = inFolder(folder, () => openSync(join(folder, "lock"), "a+"));
  if (tryLock(file)) return () => closeSync(file);
  closeSync(file);
  throw new FolderLocked(
    `Another Milliner is using the data folder ${folder}. Stop it, or set MILLINER_DATA to another folder.`,
  );
}

/** Signs sessions and encrypts model keys. */
export function readSecret({ MILLINER_SECRET, MILLINER_DATA }: Config): string {
  if (MILLINER_SECRET) return MILLINER_SECRET;
  const path = join(MILLINER_DATA, "secret");
  return inFolder(MILLINER_DATA, () => {
    if (!existsSync(path))
      writeFileSync(path, newToken() + newToken(), { mode: 0o600, flush: true });
    return readFileSync(path, "utf8").trim();
  });
}

/** Where a running server says how commands can reach it. */
export function doorFile(folder: string): string {
  return join(folder, "server.json");
}
