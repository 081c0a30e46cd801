import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { scratchFolder } from "./image";
import { freePort } from "./ports";

export type Settings = Record<string, string | undefined>;

export interface Server {
  url: string;
  settings: Settings;
  output: string;
  child: ChildProcess;
  kill(signal?: NodeJS.Signals): Promise<number | null>;
  restart(): Promise<Server>;
  firstLink(): string | undefined;
}

const builtCommand = join(import.meta.dirname, "../../dist/milliner.js");

/** The test runners set this. The benchmark does not, so it measures Node as people run it. */
const nodeFlags = process.env.TEST_NODE_FLAGS?.split(" ") ?? [];

/** Nothing of the developer's own model, database or `.env` reaches a test. */
const isolated = (settings: Settings) => ({
  env: { NODE_ENV: "production" as const, PATH: process.env.PATH, ...settings },
  cwd: scratchFolder(),
});

export function milliner(args: string[], settings: Settings = {}) {
  return new Promise<{ code: unknown; stdout: string; stderr: string }>((resolve) => {
    const options = { ...isolated(settings), timeout: 1_800_000 };
    execFile(
      process.execPath,
      [...nodeFlags, builtCommand, ...args],
      options,
      (error, stdout, stderr) => resolve({ code: error ? error.code : 0, stdout, stderr }),
    );
  });
}

const running = new Set<Server>();

export async function stopServers() {
  await Promise.all([...running].map((server) => server.kill()));
}

/** The production build, in a process of its own. */
export async function startServer(
  settings: Settings,
  { args = ["serve"], command = builtCommand, node = [] as string[] } = {},
): Promise<Server> {
  const PORT = settings.PORT ?? String(await freePort());
  const child = spawn(
    process.execPath,
    [...nodeFlags, ...node, command, ...args],
    isolated({ ...settings, PORT }),
  );
  const exited = once(child, "exit");
  const server: Server = {
    url: `http://127.0.0.1:${PORT}`,
    settings,
    output: "",
    child,
    async kill(signal = "SIGKILL") {
      running.delete(server);
      child.kill(signal);
      return (await exited)[0];
    },
    restart: () => startServer({ ...settings, PORT }, { args, command, node }),
    firstLink: () => /http\S+\/welcome\/\w+/.exec(server.output)?.[0],
  };
  running.add(server);
  await new Promise<void>((resolve, reject) => {
    const read = (chunk: Buffer) => {
      server.output += chunk;
      if (server.output.includes("is running")) resolve();
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    exited.then(() => reject(new Error(`The server stopped:\n${server.output}`)));
  });
  return server;
}
