import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect } from "@playwright/test";

/** The little that a participant's journey needs of a browser. Elements are found by XPath. */
export interface Driver {
  version: string;
  open(url: string): Promise<unknown>;
  click(xpath: string): Promise<unknown>;
  type(xpath: string, text: string): Promise<unknown>;
  evaluate(expression: string): Promise<unknown>;
  screenshot(): Promise<Buffer>;
  close(): Promise<unknown>;
}

export function program(names: string[], debianPackage: string): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = names.flatMap((name) => folders.map((at) => join(at, name))).find(existsSync);
  if (found) return found;
  throw new Error(`${names[0]} is not on the PATH. On Debian: apt-get install ${debianPackage}`);
}

/** Tries again until a browser has started, or until a button can be pressed. */
export async function patiently<T>(attempt: () => Promise<T>): Promise<T> {
  let result: T | undefined;
  await expect(async () => {
    result = await attempt();
  }).toPass({ timeout: 40_000 });
  return result as T;
}

/** Starts a program, and gives the function that ends it with all that it started. A launcher passes no signal on. */
export function start(path: string, args: string[]): () => Promise<unknown> {
  const child = spawn(path, args, { detached: true, stdio: "ignore" });
  const exited = once(child, "exit");
  const stop = () => {
    process.off("exit", stop);
    if (child.exitCode === null) process.kill(-(child.pid as number));
    return exited;
  };
  process.once("exit", stop);
  return stop;
}
