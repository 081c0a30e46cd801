import { closeSync, existsSync, fsyncSync, openSync, renameSync, rmSync } from "node:fs";
import { Duplex } from "node:stream";
import { PGlite } from "@electric-sql/pglite";
import pg from "pg";

interface OpenFile {
  nfd?: number;
  node: unknown;
}

interface NodeFileSystem {
  realPath(node: unknown): string;
  stream_ops: { fsync?: (file: OpenFile) => number };
}

/** Opens the embedded Postgres in `folder`, making it first if need be. */
export async function openEmbedded(folder: string): Promise<PGlite> {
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

/** The messages after which `pg` waits for an answer: Query, Sync and Flush. */
const awaitsAnswer = new Set(Buffer.from("QSH"));
const terminate = "X".charCodeAt(0);

/** Stands in for a network socket, so that the ordinary `pg` driver talks to PGlite in-process. */
class EmbeddedSocket extends Duplex {
  private unsent: Buffer[] = [];
  private greeted = false;

  constructor(private readonly database: PGlite) {
    super();
  }

  override _read(): void {}

  override _write(message: Buffer, _encoding: string, done: (error?: Error) => void): void {
    const type = this.greeted ? message[0] : undefined;
    this.greeted = true;
    if (type === terminate) this.push(null);
    else this.unsent.push(message);
    if (type !== undefined && !awaitsAnswer.has(type)) {
      done();
      return;
    }
    const request = Buffer.concat(this.unsent.splice(0));
    const { database } = this;
    database
      .runExclusive(async () => Buffer.from(await database.execProtocolRaw(request)))
      .then((answer) => {
        // Without a turn of the event loop, a run of queries would starve timers and sockets.
        setImmediate(() => {
          this.push(answer);
          done();
        });
      }, done);
  }

  connect(): void {
    setImmediate(() => this.emit("connect"));
  }

  setNoDelay(): void {}
  ref(): void {}
  unref(): void {}
}

/** PGlite has one connection: never use the outer client inside a transaction. */
export function embeddedPool(database: PGlite): pg.Pool {
  const stream = (): Duplex => new EmbeddedSocket(database);
  const login = { user: "postgres", database: "postgres", ssl: false };
  return new pg.Pool({ ...login, stream, max: 1, idleTimeoutMillis: 0 });
}
