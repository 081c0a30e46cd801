import { join } from "node:path";
import { median } from "simple-statistics";
import { scratchFolder } from "../tests/support/image";
import { type Settings, startServer } from "../tests/support/server";
import { signIn } from "../tests/support/visits";
import { Load } from "./load";
import { type Kind, type Run, seconds, times } from "./run";
import { command, get, host, makeRooms, withServices } from "./site";

interface Worked {
  study: string;
  backup: string;
  took: Record<string, number>;
}

/** A researcher's whole way through a study of this many people, in seconds for each step. */
async function work(run: Run, people: number): Promise<Worked> {
  const settings = await run.database("Postgres");
  const [out, backup] = [scratchFolder(), join(scratchFolder(), "backup")];
  const took: Worked["took"] = {};
  const timed = async (name: string, on: Settings, ...args: string[]): Promise<string> => {
    let printed = "";
    took[name] = await seconds(async () => {
      printed = await command(on, ...args);
    });
    return printed;
  };
  const { study } = JSON.parse(
    await timed(
      "Rehearsal",
      settings,
      "rehearse",
      "six-hats-trial",
      "--participants",
      String(people),
      "--json",
    ),
  );
  await withServices(settings, ({ database }) => database.pool.query("ANALYZE"));
  await timed("Export", settings, "export", study, "--out", out);
  await timed("Replay", {}, "replay", join(out, "discussions.jsonl"));
  await timed("Backup", settings, "backup", backup);
  await timed("Restore", await run.database("Postgres"), "restore", backup);

  const server = await startServer(settings);
  const { cookie } = await signIn(server.url, host.email);
  const pages = {
    "List of studies": "",
    Monitor: `/${study}/monitor`,
    Results: `/${study}/results`,
  };
  for (const [name, path] of Object.entries(pages)) {
    took[name] = median(
      await times(3, () => seconds(() => get(`${server.url}/console/studies${path}`, cookie))),
    );
  }
  await server.kill();
  return { study, backup, took };
}

async function disturbance(run: Run, kind: Kind, { study, backup }: Worked): Promise<void> {
  const settings = await run.database(kind);
  await command(settings, "restore", backup);
  const rooms = await makeRooms(settings, 67);
  const server = await startServer(settings);
  const { cookie } = await signIn(server.url, host.email);
  const load = await new Load(server.url).enter(rooms);
  const jobs = { "an export": `datasets/${study}`, "a results query": `studies/${study}/results` };
  // The first view of a page loads its code, which is the start's cost and not the query's.
  await get(`${server.url}/console/studies/${study}`, cookie);
  for (const [name, path] of Object.entries(jobs)) {
    const until = times(2, () => get(`${server.url}/console/${path}`, cookie));
    const { p99Ms, lost } = await load.sendPosts({ perSecond: 200, until });
    await until;
    run.report(`p99 delivery during ${name}, ${kind}`, lost > 0 ? Infinity : p99Ms, "ms", {
      most: 100,
    });
  }
  await server.kill();
  load.close();
}

export async function studies(run: Run): Promise<void> {
  const people = run.quick ? 9 : 200;
  const [usual, large] = [await work(run, people), await work(run, people * 10)];
  for (const [name, took] of Object.entries(usual.took)) {
    run.report(`${name}, ${people} people`, took, "s");
    run.report(`${name}, ten times as many`, (large.took[name] as number) / took, "×", {
      most: 12,
    });
  }
  for (const kind of ["Postgres", "embedded"] as const) await disturbance(run, kind, large);
}
