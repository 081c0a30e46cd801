// Loaded into a server with --import. As on Windows, fsync throws for a directory and for a file
// that is open only for reading. While the file named by FAILING_DISK exists, it fails for all.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const { fsyncSync, openSync } = fs;
const readOnly = new Map();
const fault = (code) => Object.assign(new Error(`${code}: fsync`), { code, syscall: "fsync" });

fs.openSync = (path, flags, ...rest) => {
  const file = openSync(path, flags, ...rest);
  const writes = fs.constants.O_WRONLY | fs.constants.O_RDWR;
  readOnly.set(file, typeof flags === "number" ? !(flags & writes) : flags === "r");
  return file;
};
fs.fsyncSync = (file) => {
  if (fs.fstatSync(file).isDirectory()) fs.writeSync(2, "Refused to sync a directory\n");
  if (readOnly.get(file)) throw fault("EPERM");
  if (fs.existsSync(process.env.FAILING_DISK)) throw fault("EIO");
  fsyncSync(file);
};
syncBuiltinESMExports();
