import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { build } from "esbuild";
import PQueue from "p-queue";
import { createServices, type Services } from "@/server/actions/services";
import { discussionForm } from "@/server/discussions/discussions";
import { readConfig } from "@/server/platform/config";
import { openDatabase } from "@/server/platform/database/database";
import { orStop } from "@/server/platform/fault";
import { packageRoot } from "@/server/platform/package-root";
import { serveReplies } from "../tests/support/model-server";
import { milliner, type Server, type Settings, startServer } from "../tests/support/server";

export const host = { name: "Host", email: "host@example.org", password: "a long password" };
export const probed = ["--expose-gc", "--import", new URL("probe.js", import.meta.url).href];

export interface Invited {
  id: string;
  invite: string;
}

/** For setting a scene, before the server opens the database. */
export async function withServices<T>(
  settings: Settings,
  work: (services: Services, ownerId: string) => Promise<T>,
): Promise<T> {
  const config = readConfig(settings);
  const database = await openDatabase(config);
  const services = createServices(config, database);
  const link = await services.accounts.firstLink();
  if (link) await services.accounts.accept(link.split("/").at(-1) as string, host);
  const { id } = await database.db.account.findFirstOrThrow();
  return work(services, id).finally(database.close);
}

export function inParallel<T, R>(
  items: T[],
  concurrency: number,
  work: (item: T, index: number) => Promise<R>,
): Promise<R[]> {
  const queue = new PQueue({ concurrency });
  return Promise.all(items.map((item, index) => queue.add(() => work(item, index))));
}

export function makeRooms(
  settings: Settings,
  count: number,
  choices: object = {},
): Promise<Invited[]> {
  const form = discussionForm.parse({
    question: "What shall we do?",
    facilitator: "none",
    minutes: 120,
    ...choices,
  });
  return withServices(settings, async ({ discussions, database }, id) => {
    const made = await inParallel(Array(count).fill(form), 8, async () =>
      orStop(await discussions.create({ id }, form)),
    );
    const rows = database.db.room.findMany({
      where: { id: { in: made } },
      select: { id: true, invite: true },
    });
    return rows as Promise<Invited[]>;
  });
}

export type Baseline = "relay" | "relay without replies" | "conventional";

export async function startBaseline(kind: Baseline, settings: Settings = {}): Promise<Server> {
  const command = join(packageRoot, "dist", "baseline.js");
  const entryPoints = [join(import.meta.dirname, "baseline-server.ts")];
  await build({
    entryPoints,
    outfile: command,
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
  });
  return startServer(settings, { command, args: [kind], node: probed }).finally(() =>
    rmSync(command),
  );
}

export const modelMs = 1_000;

/** A stand-in for a model: it takes a second, and always has something to say. */
export async function startModel(): Promise<{ settings: Settings; close(): void }> {
  let count = 0;
  const { url, close, requests } = await serveReplies(async ({ schema }) => {
    requests.length = 0;
    await sleep(modelMs);
    // A study tries its model before it is launched.
    if (JSON.stringify(schema).includes('"ready":')) return { ready: true };
    const move = JSON.stringify(schema).includes('"answer"') ? "answer" : "compare";
    const text = `Standing in${++count} for${count} a${count} model${count}?`;
    return {
      reading: {
        summary: "",
        positions: [],
        open: [],
        brushedAside: [],
        leaderTested: false,
        asked: [],
      },
      urgency: "ordinary",
      note: "",
      options: [],
      group: "exploring",
      agreedOn: [],
      hat: "blue",
      move,
      text,
      cites: [],
      idea: null,
    };
  });
  return { close, settings: { OPENAI_BASE_URL: url, MODEL_CONCURRENCY: "1000" } };
}

/** Has a server that was started with `probed` print one of its figures. */
async function probe<T>(server: Server, signal: NodeJS.Signals, figure: string): Promise<T> {
  const line = new RegExp(`^${figure} (.*)\\n`, "m");
  server.output = "";
  server.child.kill(signal);
  while (!line.test(server.output)) await sleep(50);
  return JSON.parse(line.exec(server.output)?.[1] as string);
}

export const memoryOf = (server: Server): Promise<NodeJS.MemoryUsage> =>
  probe(server, "SIGUSR2", "memory");

export async function cpuMsOf(server: Server): Promise<number> {
  const { user, system } = await probe<NodeJS.CpuUsage>(server, "SIGHUP", "cpu");
  return (user + system) / 1000;
}

/** Runs one of Milliner's commands, and resolves to what it printed. */
export async function command(settings: Settings, ...args: string[]): Promise<string> {
  const { code, stdout, stderr } = await milliner(args, settings);
  if (code !== 0) throw new Error(`milliner ${args[0]} failed: ${stderr}`);
  return stdout;
}

/** Rehearses a preset or a design file, and resolves to the study's id. */
export async function rehearsed(
  settings: Settings,
  people: number,
  preset = "six-hats-trial",
): Promise<string> {
  const args = [preset, "--participants", String(people), "--json"];
  return JSON.parse(await command(settings, "rehearse", ...args)).study;
}

export async function get(url: string, cookie = ""): Promise<number> {
  const response = await fetch(url, { headers: { cookie }, redirect: "error" });
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  let bytes = 0;
  await response.body?.pipeTo(
    new WritableStream({
      write: (chunk) => {
        bytes += chunk.length;
      },
    }),
  );
  return bytes;
}
