// Brings a checkout up to date: installs, generates and builds whatever is missing or stale.
// It runs before any dependency exists, so it is plain JavaScript.
import { execFileSync, execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const root = join(dirname(fileURLToPath(import.meta.url)), "..");

// An install from a git URL passes its own --global on to this one.
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^npm_config_(global|prefix|location|omit|dry_run)$/i.test(name),
);
/** @type {import("node:child_process").ExecSyncOptionsWithStringEncoding} */
const options = {
  cwd: root,
  // What the tools print is kept back, and shown only if one fails.
  stdio: ["ignore", "pipe", "pipe"],
  encoding: "utf8",
  maxBuffer: Number.POSITIVE_INFINITY,
  env: {
    ...Object.fromEntries(inherited),
    NODE_ENV: "production",
    NEXT_TELEMETRY_DISABLED: "1",
    CHECKPOINT_DISABLE: "1",
    // Generating the client needs no schema engine, but downloads one unless this names a file.
    PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
  },
};

/** @param {string[]} paths @returns {string} */
function digest(paths) {
  const hash = createHash("sha256");
  /** @param {string} path */
  const add = (path) => {
    const full = join(root, path);
    if (statSync(full).isFile()) hash.update(path).update(readFileSync(full));
    else
      for (const name of readdirSync(full).sort()) if (name !== "generated") add(`${path}/${name}`);
  };
  for (const path of paths) add(path);
  return hash.digest("hex");
}

/** @param {string} doing @param {string[]} inputs @param {string} stamp @param {() => void} run */
async function step(doing, inputs, stamp, run) {
  const [wanted, path] = [digest(inputs), join(root, stamp)];
  if (existsSync(path) && readFileSync(path, "utf8") === wanted) return;
  // Progress goes to standard error, so that `npm pack --json` and the like stay readable.
  console.error(`${doing}…`);
  try {
    run();
  } catch (error) {
    const { stdout, stderr, signal, message } =
      /** @type {Error & import("node:child_process").SpawnSyncReturns<string>} */ (error);
    console.error([stdout, stderr].join("").trimEnd() || message);
    if (signal) console.error(`It was stopped by ${signal}. The machine may be short of memory.`);
    // A pipe takes a long report in parts, and an exit before the last would cut it short.
    await new Promise((written) =>
      process.stderr.write(`${doing} failed. The cause is above.\n`, written),
    );
    process.exit(1);
  }
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, wanted);
}

/** @param {string[]} args */
const node = (...args) => void execFileSync(process.execPath, args, options);

const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
if (!(major >= 24 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19))) {
  console.error(`Milliner needs Node 20.19, 22.12, 24 or later, and this is ${process.version}.`);
  process.exit(1);
}

const lock = "package-lock.json";
// As `prepare`, this runs inside an install, which must not be started again.
const installing = process.env.npm_lifecycle_event === "prepare";
await step("Installing", [lock], "node_modules/.installed", () => {
  if (installing && existsSync(join(root, "node_modules/tailwindcss"))) return;
  execSync("npm ci --ignore-scripts --include=dev --loglevel=error", options);
});
await step(
  "Generating the database client",
  [lock, "prisma"],
  "server/platform/database/generated/.stamp",
  () => node("node_modules/prisma/build/index.js", "generate"),
);
if (process.argv.includes("--no-build")) process.exit(0);
await step(
  "Building the server",
  [lock, "core", "server", "scripts/bundle.js"],
  "dist/.stamp",
  () => node("scripts/bundle.js"),
);
await step(
  "Building the pages",
  [lock, "app", "components", "core", "server/bridge.ts", "next.config.js"],
  ".next/.stamp",
  () => node("node_modules/next/dist/bin/next", "build", "--webpack"),
);
