#!/usr/bin/env node
import { existsSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { describeFault } from "./platform/fault";
import { commandLine } from "./transport/cli";

// React and Next read this as they load. The bundler sets it, to "development" for `npm run dev`.
Object.assign(process.env, { NODE_ENV: BUILD_MODE });
// V8 would take the rows of a long export for long-lived, and let hundreds of megabytes of them pile up.
setFlagsFromString("--no-allocation-site-pretenuring");
if (existsSync(".env")) process.loadEnvFile();

try {
  await commandLine(async (...asked) => (await import("./main")).serve(...asked)).parseAsync();
} catch (error) {
  console.error(describeFault(error) ?? error);
  process.exit(1);
}

declare const BUILD_MODE: "production" | "development";
