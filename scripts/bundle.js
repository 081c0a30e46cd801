import { rmSync } from "node:fs";
import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: {
    milliner: "server/milliner.ts",
    "database-thread": "server/platform/database/database-thread.ts",
  },
  outdir: "dist",
  bundle: true,
  // Each command loads only its own code, so `--help` is quick.
  splitting: true,
  packages: "external",
  platform: "node",
  format: "esm",
  target: "node20",
  logLevel: "warning",
});
