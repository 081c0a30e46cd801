// Loaded into a server with --import. While the file named by FULL_DISK exists, no write succeeds.
import fs from "node:fs";

const write = fs.writeSync;
fs.writeSync = (file, ...rest) => {
  if (file <= 2 || !fs.existsSync(process.env.FULL_DISK)) return write(file, ...rest);
  throw Object.assign(new Error("ENOSPC: no space left on device, write"), { code: "ENOSPC" });
};
