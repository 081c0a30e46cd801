import { once } from "node:events";
import { Agent, type IncomingMessage, request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { median, sum } from "simple-statistics";
import type { Socket } from "socket.io-client";
import type { CatchUp } from "@/core/contract/protocol";
import { orStop } from "@/server/platform/fault";
import type { Study } from "@/server/studies/study";
import { type Server, startServer } from "../tests/support/server";
import { takeSeat } from "../tests/support/visits";
import { whileTalking } from "./bystanders";
import { onProlific } from "./designs";
import { dial, Load, opened } from "./load";
import { type Run, seconds, times } from "./run";
import { cpuMsOf, get, type Invited, makeRooms, probed, withServices } from "./site";

interface Rush {
  errors: number;
  seconds: number;
  cpuMs: number;
}

/** Has this many people make a visit each, spread over this time. */
async function rush(
  server: Server,
  count: number,
  overMs: number,
  visit: (n: number) => Promise<Socket | undefined>,
): Promise<Rush> {
  let results: PromiseSettledResult<Socket | undefined>[] = [];
  const cpuBefore = await cpuMsOf(server);
  const took = await seconds(async () => {
    results = await Promise.allSettled(
      Array.from({ length: count }, (_, n) => sleep((n * overMs) / count).then(() => visit(n))),
    );
  });
  const errors = results.flatMap((result) =>
    result.status === "rejected" ? String(result.reason) : [],
  );
  for (const error of new Set(errors)) console.error(error);
  const cpuMs = ((await cpuMsOf(server)) - cpuBefore) / count;
  for (const result of results) if (result.status === "fulfilled") result.value?.close();
  return { errors: errors.length, seconds: took, cpuMs };
}

/** One request on a person's own connection. `fetch` would take a third of the cores that the server runs on. */
async function ask(agent: Agent, address: string, cookie = "", form?: string) {
  const headers = { cookie, "accept-encoding": "gzip" };
  const sent = request(address, { agent, headers, method: form ? "POST" : "GET" }).end(form);
  const [response] = (await once(sent, "response")) as [IncomingMessage];
  if (Number(response.statusCode) >= 400)
    throw new Error(`${address} answered ${response.statusCode}`);
  const bytes = Buffer.concat(await response.toArray());
  const text = (): string =>
    String(response.headers["content-encoding"] ? gunzipSync(bytes) : bytes);
  return { headers: response.headers, text };
}

/**
 * Makes the requests that Chromium makes for the nth person, which `tests/browser/participants.spec.ts` lists.
 * A browser with nothing in its cache also fetches the page's scripts and styles.
 */
async function arrive(link: string, n: number, cache?: "empty"): Promise<Socket> {
  const [url, own] = [new URL(link).origin, `${link}?PROLIFIC_PID=person${n}`];
  const agent = new Agent({ keepAlive: true, maxSockets: 6, timeout: 60_000 });
  const ticket = /name="ticket" value="(\w+)"/.exec((await ask(agent, own)).text())?.[1];
  const { headers } = await ask(agent, own, "", `ticket=${ticket}`);
  const [path = "", cookie = ""] = [headers.location, headers["set-cookie"]?.[0]?.split(";")[0]];
  const html = (await ask(agent, url + path, cookie)).text();
  const drawnAt = Number(/"now\\?":(\d+)/.exec(html)?.[1]);
  if (!drawnAt) throw new Error("The page has no step in it");
  const scripts = new Set(cache && html.match(/\/_next\/static\/[^"\\]+/g));
  await Promise.all([...scripts].map((script) => ask(agent, url + script)));
  const socket = await dial(
    `${url}/study`,
    { participant: path.slice("/p/".length), drawnAt },
    cookie,
  );
  return socket
    .on("moved", () => ask(agent, `${url}${path}/data`, cookie).catch(() => undefined))
    .on("disconnect", () => agent.destroy());
}

/** Every kind of rush once, on a server that has just started. */
async function measure(run: Run, people: number, overMs: number) {
  const settings = await run.database("Postgres");
  const [fresh, busy, live] = [
    await makeRooms(settings, Math.ceil(people / 3)),
    await makeRooms(settings, people),
    await makeRooms(settings, 10),
  ];
  const code = await withServices(settings, async ({ studies }, ownerId) => {
    const study = (await studies.find(
      orStop(await studies.create(ownerId, { text: JSON.stringify(onProlific) })),
    )) as Study;
    orStop(await studies.launch(study));
    return study.code;
  });
  const server = await startServer(settings, { node: probed });
  const { url } = server;
  const link = `${url}/s/${code}`;

  const spread = await rush(server, people, overMs, (n) => arrive(link, n));
  let atOnce = spread;
  const { p99Ms, lost } = await whileTalking(url, live, async () => {
    atOnce = await rush(server, people, 0, (n) => arrive(link, people + n));
  });
  const looking = await rush(server, people, 0, (n) =>
    get(`${link}?PROLIFIC_PID=reader${n}`).then(() => undefined),
  );
  const uncached = await rush(server, people / 5, 0, (n) => arrive(link, 2 * people + n, "empty"));
  const invited = await rush(server, people, overMs, async (n) => {
    const { id, invite } = fresh[Math.floor(n / 3)] as Invited;
    await get(`${url}/join/${invite}`);
    const cookie = await takeSeat(url, invite);
    await get(`${url}/room/${id}`, cookie);
    return dial(url, { room: id, as: "participant" }, cookie);
  });

  const load = await new Load(url).enter(busy);
  await load.sendPosts({ perSecond: people * 3, until: 1 });
  for (const socket of load.sockets) socket.disconnect();
  const reconnecting = await rush(server, load.sockets.length, 0, async (n) => {
    const socket = await opened(load.sockets[n] as Socket);
    const { events }: CatchUp = await socket
      .timeout(20_000)
      .emitWithAck("sync", { epoch: 1, seq: 1 });
    if (events.length === 0) throw new Error("Not caught up");
    return socket;
  });
  await server.kill();
  const rushes = { spread, atOnce, looking, uncached, invited, reconnecting };
  return { rushes, p99Ms: lost > 0 ? Infinity : p99Ms };
}

/** Each figure is the median of three runs, but for errors, which are added up. */
export async function arrivals(run: Run): Promise<void> {
  const [people, overSec] = run.quick ? [300, 3] : [1_000, 10];
  const runs = await times(3, () => measure(run, people, overSec * 1000));
  const report = (kind: keyof (typeof runs)[0]["rushes"], about: string, most?: number): number => {
    const all = (figure: keyof Rush): number[] => runs.map(({ rushes }) => rushes[kind][figure]);
    const took = median(all("seconds"));
    run.report(`${about}, errors`, sum(all("errors")), "people", { most: 0 });
    run.report(`${about}, until the last is in`, took, "s", { most });
    run.report(`${about}, server CPU for each`, median(all("cpuMs")), "ms");
    return took;
  };
  const opening = `${people} open a study's link`;
  report("spread", `${opening} and begin in ${overSec} s`, overSec + 1);
  const atOnce = `${opening} and begin at once`;
  run.report(atOnce, people / report("atOnce", atOnce), "a second", { least: 250 });
  const p99Ms = median(runs.map((each) => each.p99Ms));
  run.report(`${atOnce}, p99 delivery in other rooms`, p99Ms, "ms", { most: 100 });
  report("looking", `${opening} at once, as far as its first screen`, people / 200);
  report("uncached", `${people / 5} begin at once, and fetch its scripts and styles`);
  report("invited", `${people} open invitations in ${overSec} s`);
  report("reconnecting", `${3 * people} reconnect at once`);
}
