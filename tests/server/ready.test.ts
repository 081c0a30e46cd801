import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/image";

const noisy = 'console.log("A table of routes"); console.error("A warning");';

/** Runs the script that precedes `npm start`, in a checkout whose tools are these few lines. */
function getReady(pageBuilder) {
  const root = scratchFolder();
  const inputs = ["package-lock.json", "prisma", "core", "app", "components", "next.config.js"];
  for (const [path, text] of Object.entries({
    ...Object.fromEntries([...inputs, "server/bridge.ts"].map((path) => [path, ""])),
    "package.json": '{ "type": "module" }',
    "node_modules/tailwindcss": "",
    "node_modules/prisma/build/index.js": noisy,
    "scripts/bundle.js": noisy,
    "node_modules/next/dist/bin/next": pageBuilder,
  })) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  const script = join(root, "scripts/ready.js");
  cpSync("scripts/ready.js", script);
  const env = { npm_lifecycle_event: "prepare" };
  return spawnSync(process.execPath, [script], { env, encoding: "utf8" });
}

test("a build that works prints one line for each step", () => {
  expect(getReady(noisy)).toMatchObject({
    status: 0,
    stdout: "",
    stderr:
      "Installing…\nGenerating the database client…\nBuilding the server…\nBuilding the pages…\n",
  });
});

test("a build that fails prints all that it said", () => {
  const { status, stderr } = getReady(
    `${noisy} console.error("x".repeat(500_000), "The cause"); process.exitCode = 1;`,
  );
  expect(status).toBe(1);
  expect(stderr.replace("x".repeat(500_000), "…").split("Building the pages…\n")[1]).toBe(
    "A table of routes\nA warning\n… The cause\nBuilding the pages failed. The cause is above.\n",
  );
});
