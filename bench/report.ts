import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { median } from "simple-statistics";
import { scratchFolder } from "../tests/support/image";
import { startServer } from "../tests/support/server";
import { signIn } from "../tests/support/visits";
import { Load } from "./load";
import { type Kind, type Run, seconds, times } from "./run";
import { command, get, host, makeRooms, rehearsed, withServices } from "./site";

const design = {
  title: "A town meeting",
  consent: "Do you agree?",
  topics: ["What shall we do on Saturday?"],
  groupSize: 5,
  conditions: [{ name: "town", facilitator: "timed", minutes: 20 }],
  recruit: { places: 300 },
};

async function measure(
  run: Run,
  kind: Kind,
  people: number,
  study: string,
  backup: string,
): Promise<void> {
  const settings = await run.database(kind);
  await command(settings, "restore", backup);
  const token = "benchmark";
  await withServices(settings, ({ db }) =>
    db.reportShare.create({ data: { studyId: study, token } }),
  );
  const rooms = await makeRooms(settings, 30);
  const server = await startServer(settings);
  const { cookie } = await signIn(server.url, host.email);
  const tab = (): Promise<number> => get(`${server.url}/console/studies/${study}/report`, cookie);
  // The first view of a page loads its code, which is the start's cost and not the report's.
  await get(`${server.url}/console/studies/${study}`, cookie);
  const about = `The report of ${people} people, ${kind}`;
  run.report(`${about}, first view`, await seconds(tab), "s", { most: 2 });
  run.report(`${about}, later views`, median(await times(5, () => seconds(tab))), "s", { most: 2 });
  const everyone = (): Promise<unknown> =>
    Promise.all(Array.from({ length: people }, () => get(`${server.url}/r/${token}`)));
  run.report(`${about}, opened by all of them at once`, await seconds(everyone), "s");

  const load = await new Load(server.url).enter(rooms);
  await load.sendPosts({ perSecond: 100, until: 1 });
  const until = times(10, tab);
  const { p99Ms, lost } = await load.sendPosts({ perSecond: 100, until });
  await until;
  run.report(`p99 delivery during a report, ${kind}`, lost > 0 ? Infinity : p99Ms, "ms", {
    most: 100,
  });
  await server.kill();
  load.close();
}

export async function reporting(run: Run): Promise<void> {
  const people = run.quick ? 30 : 300;
  const settings = await run.database("Postgres");
  const [file, backup] = [join(scratchFolder(), "design.json"), join(scratchFolder(), "backup")];
  writeFileSync(file, JSON.stringify(design));
  const study = await rehearsed(settings, people, file);
  await command(settings, "backup", backup);
  for (const kind of ["Postgres", "embedded"] as const)
    await measure(run, kind, people, study, backup);
}
