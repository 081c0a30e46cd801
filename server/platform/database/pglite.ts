import { closeSync, existsSync, fsyncSync, openSync, renameSync, rmSync } from "node:fs";
import { PGlite } from "@electric-sql/pglite";

interface OpenFile {
  nfd?: number;
  node: unknown;
}

interface NodeFileSystem {
  realPath(node: unknown): string;
  stream_ops: { fsync?: (file: OpenFile) => number };
}

/** Opens the embedded Postgres in `folder`, making it first if need be. */
export async function openPglite(folder: string): Promise<PGlite> {
  if (!existsSync(folder)) {
    // Made aside and then moved, so that an interrupted first start leaves no half-made database.
    const unfinished = `${folder}.new`;
    rmSync(unfinished, { recursive: true, force: true });
    await (await PGlite.create(unfinished)).close();
    renameSync(unfinished, folder);
  }
  // As shipped, PGlite turns fsync off (-F) and its file system lacks the call.
  const durable = ["-c", "fsync=on", "-c", "wal_sync_method=fsync"];
  const startParams = [...PGlite.defaultStartParams.filter((flag) => flag !== "-F"), ...durable];
  const database = await PGlite.create(folder, { startParams });
  const { node } = database.Module.FS.lookupPath("/pglite/data/PG_VERSION", {});
  const files = (node as unknown as { mount: { type: NodeFileSystem } }).mount.type;
  files.stream_ops.fsync = (file) => {
    if (file.nfd !== undefined) fsyncSync(file.nfd);
    else if (process.platform !== "win32") syncDirectory(files.realPath(file.node));
    return 0;
  };
  return database;
}

function syncDirectory(path: string): void {
  const handle = openSync(path, "r");
  try {
    fsyncSync(handle);
  } finally {
    closeSync(handle);
  }
}
