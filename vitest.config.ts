import { defineConfig } from "vitest/config";
import { shortLived } from "./tests/support/node-flags.js";
import { SlowFirst } from "./tests/support/slow-first.js";

export default defineConfig(({ mode }) => ({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: [mode === "install" ? "tests/install.check.ts" : "tests/**/*.test.ts"],
    globalSetup: "tests/support/setup.ts",
    setupFiles: "tests/support/after-each-file.ts",
    testTimeout: 90_000,
    hookTimeout: 90_000,
    // One more than two cores, because the fault tests mostly wait.
    maxWorkers: 3,
    // Importing the server again for each file would take longer than most files' tests.
    isolate: false,
    sequence: { sequencer: SlowFirst },
    execArgv: shortLived,
    // The thorough and install modes run the server exactly as people do.
    env: mode === "test" ? { TEST_NODE_FLAGS: shortLived.join(" ") } : {},
    expect: { poll: { timeout: 20_000 } },
  },
}));
