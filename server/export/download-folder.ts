import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { logFault } from "@/server/platform/log";

/** A new folder in the data folder, to hold a download until it has been sent. */
export async function downloadFolder(
  dataFolder: string,
): Promise<{ folder: string; remove(): Promise<void> }> {
  await mkdir(join(dataFolder, "exports"), { recursive: true });
  const folder = await mkdtemp(join(dataFolder, "exports", "download-"));
  const remove = (): Promise<void> =>
    rm(folder, { recursive: true, force: true }).catch(logFault("An export was not removed"));
  return { folder, remove };
}
