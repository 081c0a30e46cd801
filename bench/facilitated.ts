import { setTimeout as sleep } from "node:timers/promises";
import { orStop } from "@/server/platform/fault";
import { query } from "../tests/support/postgres";
import { type Server, type Settings, startServer, stopServers } from "../tests/support/server";
import { Load, type Outcome } from "./load";
import type { Run } from "./run";
import {
  type Invited,
  makeRooms,
  memoryOf,
  probed,
  startBaseline,
  startModel,
  withServices,
} from "./site";

/** Four posts a minute in each room, as posts a second. */
const realPace = (rooms: Invited[]): number => (rooms.length * 4) / 60;

/** Seats everyone in two batches, to see what the second costs, and then lets them talk. */
async function hold(
  run: Run,
  name: string,
  server: Server,
  rooms: Invited[],
  until: number,
): Promise<Outcome> {
  const own = name === "Milliner";
  const load = new Load(server.url, 3, own);
  const third = Math.round(rooms.length / 3);
  await load.enter(rooms.slice(0, third));
  const before = await memoryOf(server);
  await load.enter(rooms.slice(third));
  const after = await memoryOf(server);
  const each = (of: (usage: NodeJS.MemoryUsage) => number): number =>
    (of(after) - of(before)) / 1024 / (3 * (rooms.length - third));
  run.report(
    `Resident memory for each further idle participant, ${name}`,
    each(({ rss }) => rss),
    "KB",
    own ? { most: 20 } : {},
  );
  run.report(
    `Live heap for each further idle participant, ${name}`,
    each(({ heapUsed, external }) => heapUsed + external),
    "KB",
  );
  await sleep(1_000);
  const outcome = await load.sendPosts({ perSecond: realPace(rooms), until });
  await server.kill("SIGTERM");
  load.close();
  run.report(
    `${rooms.length * 3} people at a real pace, p99 delivery, ${name}`,
    outcome.p99Ms,
    "ms",
  );
  return outcome;
}

async function audit(
  run: Run,
  about: string,
  settings: Settings,
  { lost, sent }: Outcome,
): Promise<void> {
  const [{ stored, ticks, late, calls }] = await query(
    settings.DATABASE_URL as string,
    `SELECT (SELECT count(*)::int FROM room_events WHERE "commandId" IS NOT NULL) AS stored,
       count(*) FILTER (WHERE trigger = 'tick')::int AS ticks, count(model)::int AS calls,
       count(*) FILTER (WHERE trigger = 'tick' AND "lateMs" >= 1000)::int AS late FROM turns`,
  );
  run.report(`${about}, posts lost`, Math.max(lost, sent - stored), "posts", { most: 0 });
  run.report(`${about}, ticks under 1 s late`, 100 * (1 - late / ticks), "%", { least: 99 });
  run.report(`${about}, model calls`, calls, "calls");
}

export async function facilitated(run: Run): Promise<void> {
  const model = await startModel();
  const scene = async (): Promise<[Settings, Invited[]]> => {
    const settings = { ...(await run.database("Postgres")), ...model.settings };
    // Nobody here would answer a go-round, and the model would rest while it waited for them.
    const draft = { name: "No go-rounds", preset: "six-hats", settings: { goRounds: false } };
    const saved = await withServices(settings, ({ library }, id) => library.save(id, draft));
    const form = { facilitator: orStop(saved), minutes: 20 };
    return [settings, await makeRooms(settings, run.quick ? 600 : 3_000, form)];
  };
  const [settings, rooms] = await scene();
  const relay = await hold(run, "relay", await startBaseline("relay"), rooms, run.quick ? 15 : 40);
  const server = await startServer(settings, { node: probed });
  const own = await hold(run, "Milliner", server, rooms, run.quick ? 70 : 180);
  run.report("p99 delivery at a real pace against the relay", own.p99Ms / relay.p99Ms, "×", {
    most: 5,
  });
  await audit(run, "At a real pace", settings, own);

  // A lone node skips the job queue and the signals between nodes, so those are measured too.
  if (!run.quick) {
    const [shared, others] = await scene();
    const web = await startServer(shared, { args: ["serve", "--no-worker"] });
    await startServer(shared, { args: ["worker"] });
    const load = await new Load(web.url).enter(others);
    const split = await load.sendPosts({ perSecond: realPace(others), until: 90 });
    await stopServers();
    load.close();
    run.report("With a separate worker, p99 delivery", split.p99Ms, "ms");
    await audit(run, "With a separate worker", shared, split);
  }
  model.close();
}
