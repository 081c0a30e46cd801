// `npm run dev`. Next reloads the pages by itself. This rebuilds and restarts the server under them.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { watch } from "node:fs";
import { serverBundle } from "./bundle.js";

/** @type {import("node:child_process").ChildProcess | undefined} */
let server;
let queue = Promise.resolve();
/** @type {NodeJS.Timeout | undefined} */
let settling;

/** The old process must have gone first: it holds the port and the data folder's lock. */
async function stopServer() {
  if (!server || server.exitCode !== null || server.signalCode !== null) return;
  server.kill("SIGTERM");
  await once(server, "exit");
}

/** An editor saves in several steps, and may save several files, so changes are gathered briefly. */
function restart() {
  clearTimeout(settling);
  settling = setTimeout(() => {
    queue = queue.then(stopServer).then(() => {
      const args = ["--enable-source-maps", "dist/milliner.js", "serve", ...process.argv.slice(2)];
      server = spawn(process.execPath, args, { stdio: "inherit" });
    });
  }, 100);
}

// After a failed build the old server goes on, and esbuild has printed the error.
const bundle = await serverBundle("development", [
  {
    name: "restart",
    setup: (build) => build.onEnd(({ errors }) => void (errors.length === 0 && restart())),
  },
]);
await bundle.watch();

// The server reads these as it runs, so they are not part of its bundle.
for (const folder of ["messages", "prisma/migrations"]) watch(folder, restart);
// A new database client changes the bundle, which restarts the server in turn.
watch("prisma", () =>
  spawnSync(process.execPath, ["scripts/ready.js", "--no-build"], { stdio: "inherit" }),
);

for (const signal of ["SIGINT", "SIGTERM"]) {
  process.on(signal, async () => {
    clearTimeout(settling);
    await Promise.all([bundle.dispose(), queue.then(stopServer)]);
    process.exit(0);
  });
}
