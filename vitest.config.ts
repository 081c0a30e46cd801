import { defineConfig } from "vitest/config";

export default defineConfig(({ mode }) => ({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: [mode === "install" ? "tests/install.check.ts" : "tests/**/*.test.ts"],
    globalSetup: "tests/support/setup.ts",
    testTimeout: 90_000,
    hookTimeout: 90_000,
    maxWorkers: 2,
    expect: { poll: { timeout: 20_000 } },
  },
}));
