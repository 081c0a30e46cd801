import { median, sum } from "simple-statistics";
import { orStop } from "@/server/platform/fault";
import { query } from "../tests/support/postgres";
import { type Server, type Settings, startServer, stopServers } from "../tests/support/server";
import { Load, type Outcome, unstoredRooms } from "./load";
import { startModelApart } from "./model-apart";
import { interleaved, medianRatio } from "./rounds";
import type { Run } from "./run";
import { type Invited, makeRooms, memoryOf, probed, startBaseline, withServices } from "./site";

interface Talk extends Omit<Outcome, "longestMs"> {
  /** When the warm-up ended. */
  from: number;
}

interface Held extends Talk {
  /** For each further idle participant. */
  residentKb: number;
  heapKb: number;
}

interface Audit {
  lost: number;
  ticks: number;
  late: number;
  calls: number;
}

const roomCount = (run: Run): number => (run.quick ? 600 : 3_000);

/** In seconds. Delays in the warm-up are not counted: Six Hats is nearly silent for that long after its opening. */
const ownSpell = { warmUp: 35, measured: 40 };
const relaySpell = { warmUp: 4, measured: 10 };
type Spell = typeof ownSpell;

/** Four posts a minute in each room. */
async function talk(load: Load, rooms: Invited[], { warmUp, measured }: Spell): Promise<Talk> {
  const perSecond = (rooms.length * 4) / 60;
  const early = await load.sendPosts({ perSecond, until: warmUp });
  const from = Date.now();
  const { sent, lost, p99Ms } = await load.sendPosts({ perSecond, until: measured });
  return { sent: early.sent + sent, lost: early.lost + lost, p99Ms, from };
}

async function sixHatsRooms(run: Run, model: Settings): Promise<[Settings, Invited[]]> {
  const settings = { ...(await run.database("Postgres")), ...model };
  // Nobody here would answer a go-round, and the model would rest while it waited for them.
  const draft = { name: "No go-rounds", preset: "six-hats", settings: { goRounds: false } };
  const saved = await withServices(settings, ({ library }, id) => library.save(id, draft));
  const form = { facilitator: orStop(saved), minutes: 20 };
  return [settings, await makeRooms(settings, roomCount(run), form)];
}

/** Seats everyone in two batches, to see what the second costs, and then lets them talk. */
async function hold(server: Server, load: Load, rooms: Invited[], spell: Spell): Promise<Held> {
  const third = Math.round(rooms.length / 3);
  await load.enter(rooms.slice(0, third));
  const before = await memoryOf(server);
  await load.enter(rooms.slice(third));
  const after = await memoryOf(server);
  const each = (of: (usage: NodeJS.MemoryUsage) => number): number =>
    (of(after) - of(before)) / 1024 / (3 * (rooms.length - third));
  const outcome = await talk(load, rooms, spell);
  await server.kill();
  load.close();
  return {
    ...outcome,
    residentKb: each(({ rss }) => rss),
    heapKb: each(({ heapUsed, external }) => heapUsed + external),
  };
}

async function audit(settings: Settings, { lost, sent, from }: Talk): Promise<Audit> {
  const [{ stored, ticks, late, calls }] = await query(
    settings.DATABASE_URL as string,
    `SELECT (SELECT count(*)::int FROM room_events WHERE "commandId" IS NOT NULL) AS stored,
       count(model) FILTER (WHERE at >= $1)::int AS calls,
       count(*) FILTER (WHERE trigger = 'tick')::int AS ticks,
       count(*) FILTER (WHERE trigger = 'tick' AND "lateMs" >= 1000)::int AS late FROM turns`,
    [from],
  );
  return { lost: Math.max(lost, Math.abs(sent - stored)), ticks, late, calls };
}

function reportAudits(run: Run, about: string, audits: Audit[]): void {
  const total = (figure: keyof Audit): number => sum(audits.map((each) => each[figure]));
  run.report(`${about}, posts lost or doubled`, total("lost"), "posts", { most: 0 });
  const onTime = 100 * (1 - total("late") / total("ticks"));
  run.report(`${about}, ticks under 1 s late`, onTime, "%", { least: 99 });
  const callsASecond = total("calls") / audits.length / ownSpell.measured;
  run.report(`${about}, model calls`, callsASecond, "calls/s");
}

export async function facilitated(run: Run): Promise<void> {
  const model = await startModelApart();
  const audits: Audit[] = [];
  const builds = {
    async relay(): Promise<Held> {
      const server = await startBaseline("relay");
      const rooms = unstoredRooms(roomCount(run));
      return hold(server, new Load(server.url, 3, false), rooms, relaySpell);
    },
    async Milliner(): Promise<Held> {
      const [settings, rooms] = await sixHatsRooms(run, model.settings);
      const server = await startServer(settings, { node: probed });
      const held = await hold(server, new Load(server.url), rooms, ownSpell);
      audits.push(await audit(settings, held));
      return held;
    },
  };
  const results = await interleaved(run, builds, (measure) => measure());
  model.close();

  const all = (name: keyof typeof builds, figure: keyof Held): number[] =>
    results[name].map((held) => held[figure]);
  for (const name of ["relay", "Milliner"] as const) {
    const each = `for each further idle participant, ${name}`;
    const most = name === "Milliner" ? 25 : undefined;
    run.report(`Resident memory ${each}`, median(all(name, "residentKb")), "KB", { most });
    run.report(`Live heap ${each}`, median(all(name, "heapKb")), "KB");
    const people = `${roomCount(run) * 3} people at a real pace`;
    run.report(`${people}, p99 delivery, ${name}`, median(all(name, "p99Ms")), "ms");
  }
  const ratio = medianRatio(all("Milliner", "p99Ms"), all("relay", "p99Ms"));
  run.report("p99 delivery at a real pace against the relay", ratio, "×", { most: 5 });
  reportAudits(run, "At a real pace", audits);
}

/** A lone node skips the job queue and the signals between nodes, so this measures those. */
export async function separateWorker(run: Run): Promise<void> {
  const model = await startModelApart();
  const [settings, rooms] = await sixHatsRooms(run, model.settings);
  const web = await startServer(settings, { args: ["serve", "--no-worker"] });
  await startServer(settings, { args: ["worker"] });
  const load = await new Load(web.url).enter(rooms);
  const outcome = await talk(load, rooms, ownSpell);
  await stopServers();
  load.close();
  model.close();
  run.report("With a separate worker, p99 delivery", outcome.p99Ms, "ms");
  reportAudits(run, "With a separate worker", [await audit(settings, outcome)]);
}
