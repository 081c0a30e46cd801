import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { afterAll, expect, test } from "vitest";
import { removeFolders, scratchFolder } from "../support/image";

afterAll(removeFolders);

/** Runs the project's own import check on a tree that holds only these imports, all of types. */
function check(imports) {
  const cwd = scratchFolder();
  copyFileSync("tsconfig.json", join(cwd, "tsconfig.json"));
  for (const file of imports.flat()) {
    const wanted = imports.filter(([from]) => from === file);
    const lines = wanted.map(([, to], n) => `import type { T as T${n} } from "@/${to}";`);
    mkdirSync(dirname(join(cwd, file)), { recursive: true });
    writeFileSync(join(cwd, `${file}.tsx`), `${lines.join("\n")}\nexport type T = 1;\n`);
  }
  const command = resolve("node_modules/dependency-cruiser/bin/dependency-cruise.mjs");
  const args = [command, ".", "--config", resolve(".dependency-cruiser.js")];
  return spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
}

test("imports that run the right way pass", () => {
  const { status, stdout } = check([
    ["server/studies/a", "server/rooms/a"],
    ["components/a", "core/room/a"],
  ]);
  expect([status, stdout]).toEqual([0, expect.stringContaining("2 dependencies cruised")]);
});

test("each import that runs the wrong way is refused", () => {
  const wrong = [
    ["server/rooms/a", "server/studies/a"],
    ["server/actions/b", "server/main"],
    ["server/facilitation/gate/c", "server/facilitation/kinds/c"],
    ["server/transport/cli/d", "server/export/d"],
    ["app/e", "server/actions/e"],
    ["components/f", "server/platform/f"],
    ["core/room/g", "core/contract/g"],
    ["core/study/h", "server/platform/h"],
  ];
  const folderCycle = [
    ["components/one/a", "components/two/a"],
    ["components/two/b", "components/one/b"],
  ];
  const { status, stdout } = check([...wrong, ...folderCycle]);
  expect(status).toBeGreaterThan(0);
  for (const [from, to] of wrong) expect(stdout).toContain(`${from}.tsx → ${to}.tsx`);
  expect(stdout).toContain("no cycle between folders: components/one");
});
