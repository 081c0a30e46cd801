import { existsSync, fsyncSync, renameSync, rmSync } from "node:fs";
import { PGlite } from "@electric-sql/pglite";

/** PGlite keeps a descriptor of Node's for whatever Postgres has open, file or directory. */
interface OpenFile {
  nfd: number;
  node: { mode: number };
}

interface NodeFileSystem {
  stream_ops: { fsync?: (file: OpenFile) => number };
}

/** How Windows, and some network and virtual drives, say that a directory cannot be synced. */
const cannotSyncDirectory = new Set(["EPERM", "EACCES", "EISDIR", "EBADF", "EINVAL", "ENOTSUP"]);
/** The number of EIO in WebAssembly's system interface. */
const inputOutputError = 29;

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
  const { FS } = database.Module;
  const { node } = FS.lookupPath("/pglite/data/PG_VERSION", {});
  const files = (node as unknown as { mount: { type: NodeFileSystem } }).mount.type;
  files.stream_ops.fsync = (file) => {
    try {
      fsyncSync(file.nfd);
      return 0;
    } catch (error) {
      // An exception would unwind Postgres with its locks still held, so it gets an error number.
      const { code = "" } = error as NodeJS.ErrnoException;
      return FS.isDir(file.node.mode) && cannotSyncDirectory.has(code) ? 0 : inputOutputError;
    }
  };
  return database;
}
