import { createHash, type Hash } from "node:crypto";
import { type FileHandle, mkdir, open } from "node:fs/promises";
import { dirname, join } from "node:path";

export interface Written {
  path: string;
  bytes: number;
  hash: string;
}

/** Where an export goes. The review screen gives one that keeps nothing. */
export interface Destination {
  append(path: string, content: string | Uint8Array): Promise<void>;
  /** Ends every file so far, and describes them. */
  finish(): Promise<Written[]>;
}

export const nowhere: Destination = { append: async () => undefined, finish: async () => [] };

interface OpenFile {
  handle: FileHandle;
  hash: Hash;
  bytes: number;
  /** The last write, which goes on while the next rows are made. */
  writing?: Promise<void>;
}

/** Appends to several files at once, and hashes each as it goes. */
export class Folder implements Destination {
  private readonly files = new Map<string, OpenFile>();

  constructor(private readonly root: string) {}

  async append(path: string, content: string | Uint8Array): Promise<void> {
    let file = this.files.get(path);
    if (!file) {
      await mkdir(dirname(join(this.root, path)), { recursive: true });
      file = {
        handle: await open(join(this.root, path), "w"),
        hash: createHash("sha256"),
        bytes: 0,
      };
      this.files.set(path, file);
    }
    const bytes = Buffer.from(content);
    file.hash.update(bytes);
    file.bytes += bytes.length;
    await file.writing;
    file.writing = file.handle.appendFile(bytes);
    // A failure is thrown by the next append, or by `finish`.
    file.writing.catch(() => undefined);
  }

  async finish(): Promise<Written[]> {
    const files = [...this.files];
    this.files.clear();
    await Promise.allSettled(files.map(([, { writing }]) => writing));
    await Promise.all(files.map(([, { handle }]) => handle.close()));
    for (const [, { writing }] of files) await writing;
    return files.map(([path, { hash, bytes }]) => ({
      path,
      bytes,
      hash: `sha256:${hash.digest("hex")}`,
    }));
  }
}
