import { defineConfig } from "@playwright/test";
import { findBrowser } from "./tests/support/browser";
import { shortLived } from "./tests/support/node-flags.js";
import { thorough } from "./tests/support/thorough";

process.env.TEST_NODE_FLAGS = shortLived.join(" ");

export default defineConfig({
  testDir: "tests/browser",
  testMatch: "*.spec.ts",
  grepInvert: thorough ? undefined : /@thorough/,
  timeout: 150_000,
  expect: { timeout: 15_000 },
  // One more than two cores, because several tests wait for a real deadline.
  workers: 3,
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  globalSetup: "./tests/support/image.ts",
  use: {
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: findBrowser({ light: true }) },
  },
});
