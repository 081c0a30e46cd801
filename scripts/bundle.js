import { rmSync } from "node:fs";
import { context } from "esbuild";

/**
 * Prepares to bundle the server into an emptied `dist`.
 * @param {"production" | "development"} mode
 * @param {import("esbuild").Plugin[]} plugins
 */
export function serverBundle(mode, plugins = []) {
  rmSync("dist", { recursive: true, force: true });
  return context({
    entryPoints: {
      milliner: "server/milliner.ts",
      "database-thread": "server/platform/database/database-thread.ts",
      "model-thread": "server/models/model-thread.ts",
    },
    outdir: "dist",
    bundle: true,
    // Each command loads only its own code, so `--help` is quick.
    splitting: true,
    packages: "external",
    platform: "node",
    format: "esm",
    target: "node20",
    supported: { "import-attributes": true },
    logLevel: "warning",
    define: { BUILD_MODE: JSON.stringify(mode) },
    sourcemap: mode === "development",
    plugins,
  });
}

if (process.argv[1] === import.meta.filename) {
  const bundle = await serverBundle("production");
  await bundle.rebuild();
  await bundle.dispose();
}
