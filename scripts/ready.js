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
/** @type {import("node:child_process").ExecSyncOptions} */
const options = {
  cwd: root,
  // Progress goes to standard error, so that `npm pack --json` and the like stay readable.
  stdio: ["ignore", 2, 2],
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
function step(doing, inputs, stamp, run) {
  const [wanted, path] = [digest(inputs), join(root, stamp)];
  if (existsSync(path) && readFileSync(path, "utf8") === wanted) return;
  console.error(`${doing}…`);
  try {
    run();
  } catch {
    console.error(`${doing} failed. The cause is above.`);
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
step("Installing", [lock], "node_modules/.installed", () => {
  if (installing && existsSync(join(root, "node_modules/tailwindcss"))) return;
  execSync("npm ci --ignore-scripts --include=dev --loglevel=error", options);
});
step(
  "Generating the database client",
  [lock, "prisma"],
  "server/platform/database/generated/.stamp",
  () => node("node_modules/prisma/build/index.js", "generate"),
);
if (process.argv.includes("--no-build")) process.exit(0);
step("Building the server", [lock, "core", "server", "scripts/bundle.js"], "dist/.stamp", () =>
  node("scripts/bundle.js"),
);
step(
  "Building the pages",
  [lock, "app", "components", "core", "server/bridge.ts", "next.config.js"],
  ".next/.stamp",
  () => node("node_modules/next/dist/bin/next", "build", "--webpack"),
);
