import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { median } from "simple-statistics";
import { byFacilitator } from "@/core/room/events";
import { orStop } from "@/server/platform/fault";
import { callAction } from "../tests/support/actions";
import { scratchFolder } from "../tests/support/image";
import { startServer } from "../tests/support/server";
import { signIn } from "../tests/support/visits";
import { asIfReal, surveyOf } from "./designs";
import { dial, Load } from "./load";
import { type Run, seconds, type Timing } from "./run";
import { command, get, host, makeRooms, rehearsed, withServices } from "./site";

/** It is run three times, and is told which time this is. */
type Job = (attempt: number) => Promise<unknown>;

async function timeAll(run: Run, people: number): Promise<Map<string, Timing>> {
  const settings = await run.database("embedded");
  const study = await rehearsed(settings, people);
  const hosted = await rehearsed(settings, Math.ceil(people / 2), "class");
  const design = surveyOf(people);
  const { draft, seats } = await withServices(settings, async (services, ownerId) => {
    await asIfReal(services, study);
    await services.database.pool.query("ANALYZE");
    const text = JSON.stringify(design);
    const rooms = await services.db.room.findMany({ where: { studyId: study, round: 1 }, take: 3 });
    const posts = rooms.map(({ id: roomId }) =>
      services.db.roomEvent.findFirstOrThrow({
        where: { roomId, type: "posted", by: { not: byFacilitator } },
      }),
    );
    return {
      draft: orStop(await services.studies.create(ownerId, { text })),
      seats: await Promise.all(posts),
    };
  });
  const live = await makeRooms(settings, 30);
  const token = (await command(settings, "token", host.email)).trim();
  const server = await startServer(settings);
  const { url } = server;
  const { cookie } = await signIn(url, host.email);
  const load = await new Load(url).enter(live);

  const page =
    (path: string): Job =>
    () =>
      get(url + path, cookie);
  const press = async (name: string, input: object): Promise<void> => {
    const { body } = await callAction(server, cookie, name, { study, dataset: study, ...input });
    if (!body.includes('{"ok":true')) throw new Error(`${name} was refused`);
  };
  const api = async (path: string, method = "GET", body?: object): Promise<void> => {
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
    const response = await fetch(`${url}/api/v1/studies/${path}`, {
      method,
      headers,
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path} answered ${response.status}`);
    await response.arrayBuffer();
  };
  const hide: Job = async (n) => {
    const { roomId: room, seq: post } = seats[n] ?? {};
    const socket = await dial(url, { room, as: "staff" }, cookie);
    const receipt = await socket.emitWithAck("command", `hide${n}`, { type: "hide-post", post });
    socket.close();
    if (!receipt.ok) throw new Error(`Hiding was refused: ${receipt.refusal}`);
  };
  const jobs: Record<string, Job> = {
    "The review screen, browser": page(`/console/datasets/${study}/review`),
    "Adding a mask, browser": (n) => press("setMask", { text: `word${n}`, masked: true }),
    "The pay page, browser": page(`/console/studies/${study}/pay`),
    "Making and voiding a batch, browser": async (n) => {
      await press("makeBatch", {});
      await press("voidBatch", { batch: n + 1 });
    },
    "The editor, browser": page(`/console/studies/${draft}/design`),
    "Saving a design, browser": () => press("saveDesign", { study: draft, design }),
    "Saving a design, API": () => api(`${draft}/design`, "PUT", { design }),
    "The wall, browser": page(`/wall/${hosted}`),
    "The monitor, browser": page(`/console/studies/${study}/monitor`),
    "Results, browser": page(`/console/studies/${study}/results`),
    "The report, browser": page(`/console/studies/${study}/report`),
    "The report, API": () => api(`${study}/report`),
    "The report, command line": () =>
      command(settings, "report", study, "--out", join(scratchFolder(), "report.html")),
    "The dataset, browser": page(`/console/datasets/${study}`),
    "The dataset, API": () => api(`${study}/dataset`),
    "The dataset, command line": () => command(settings, "export", study, "--out", scratchFolder()),
    "Hiding a post, socket": hide,
    "A withdrawal, browser": (n) => press("withdrawParticipant", { participant: seats[n]?.by }),
  };

  await load.sendPosts({ perSecond: 100, until: 2 });
  const timings = new Map<string, Timing>();
  for (const [name, job] of Object.entries(jobs)) {
    const took: number[] = [];
    const until = (async () => {
      await sleep(100);
      for (const attempt of [0, 1, 2]) took.push(await seconds(() => job(attempt)));
    })();
    const { longestMs, lost } = await load.sendPosts({ perSecond: 100, until });
    await until;
    timings.set(name, { ms: 1000 * median(took), heldMs: lost > 0 ? Infinity : longestMs });
  }
  await server.kill();
  load.close();
  return timings;
}

/** A researcher's heavier jobs, through each door that offers them, while other rooms talk. */
export async function doors(run: Run): Promise<void> {
  const people = run.quick ? 9 : 60;
  const [usual, large] = [await timeAll(run, people), await timeAll(run, 10 * people)];
  for (const [name, { ms, heldMs }] of large) {
    const small = usual.get(name)?.ms ?? Number.NaN;
    run.report(`${name}, size ${people}`, small, "ms");
    run.report(`${name}, ten times the size`, ms / small, "×", { most: 12 });
    run.report(`${name}, the longest delivery meanwhile`, heldMs, "ms", { most: 100 });
  }
}
