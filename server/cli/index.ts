#!/usr/bin/env node
import { existsSync } from "node:fs";
import { Command, InvalidArgumentError } from "commander";
import { version } from "@/package.json";
import { UserFault } from "../fault";

function number(min: number, max: number, whole = true): (text: string) => number {
  return (text) => {
    const value = text.trim() ? Number(text) : Number.NaN;
    if (value >= min && value <= max && (!whole || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`Give a ${whole ? "whole " : ""}number from ${min} to ${max}.`);
  };
}

const program = new Command("milliner")
  .description("Facilitated group discussions, and studies of them.")
  .version(version);

program
  .command("serve")
  .description("serve the pages and rooms")
  .option("--no-worker", "leave facilitators' turns to `milliner worker` (needs DATABASE_URL)")
  .action(async ({ worker }) => (await import("./serve")).serve({ web: true, worker }));

program
  .command("worker")
  .description("take facilitators' turns for the servers on DATABASE_URL")
  .action(async () => (await import("./serve")).serve({ web: false, worker: true }));

program
  .command("replay")
  .description("run a facilitator over recorded discussions, to measure its timing and cost")
  .argument("<file>", "discussions as JSON lines, or one as CSV (speaker, time, text)")
  .option("--facilitator <name>", "a preset, or a file saved from the editor", "six-hats")
  .option("--out <file>", "write the facilitator's posts here, a line a discussion")
  .option("--limit <n>", "replay only the first n discussions", number(1, 1e9))
  .option(
    "--model-latency <sec>",
    "count each call as this long (default: as measured)",
    number(0, 600, false),
  )
  .option("--concurrency <n>", "discussions to replay at once", number(1, 256), 8)
  .action(async (file, options) => (await import("./replay")).replayFile(file, options));

// React and Next read this as they load.
Object.assign(process.env, { NODE_ENV: "production" });
if (existsSync(".env")) process.loadEnvFile();

try {
  await program.parseAsync();
} catch (error) {
  const { code, path, syscall } = error as NodeJS.ErrnoException;
  const aboutFile =
    path && syscall && `Cannot use ${path}: ${(error as Error).message.split(/: |, /)[1] ?? code}.`;
  console.error(error instanceof UserFault ? error.message : aboutFile || error);
  process.exit(1);
}
