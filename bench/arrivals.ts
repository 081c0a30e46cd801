import { get as httpGet } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { Socket } from "socket.io-client";
import type { CatchUp } from "@/core/contract/protocol";
import { orStop } from "@/server/platform/fault";
import type { Study } from "@/server/studies/study";
import { type Server, startServer } from "../tests/support/server";
import { begin, cookiesOf, takeSeat, ticketAt } from "../tests/support/visits";
import { onProlific } from "./designs";
import { dial, Load, opened } from "./load";
import { type Run, seconds } from "./run";
import { cpuMsOf, get, type Invited, makeRooms, probed, withServices } from "./site";

async function rush(
  { run, server }: { run: Run; server: Server },
  about: string,
  count: number,
  overMs: number,
  visit: (n: number) => Promise<Socket | undefined>,
  mostSeconds?: number,
): Promise<void> {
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
  run.report(`${about}, errors`, errors.length, "people", { most: 0 });
  for (const error of new Set(errors)) console.error(error);
  run.report(`${about}, until the last is in`, took, "s", { most: mostSeconds });
  run.report(`${about}, server CPU for each`, ((await cpuMsOf(server)) - cpuBefore) / count, "ms");
  for (const result of results) if (result.status === "fulfilled") result.value?.close();
}

/** Opens a study's link as its nth person and presses Begin. Resolves to their page's path and their cookie. */
async function follow(link: string, n: number): Promise<[path: string, cookie: string]> {
  const own = `${link}?PROLIFIC_PID=person${n}`;
  const response = await begin(own, await ticketAt(own));
  return [response.headers.get("location") ?? "", cookiesOf(response)];
}

/** What a browser with nothing in its cache fetches for a page. */
async function scriptsOf(page: string, cookie: string): Promise<string[]> {
  const html = await (await fetch(page, { headers: { cookie } })).text();
  return [...new Set(html.match(/\/_next\/static\/[^"\\]+/g))];
}

/** Takes a file as it is sent. `fetch` would spend the server's cores on unpacking it. */
function download(address: string): Promise<void> {
  return new Promise((resolve, reject) => {
    httpGet(address, { headers: { "accept-encoding": "gzip" } }, (response) => {
      if (response.statusCode === 200) response.resume().on("end", resolve);
      else reject(new Error(`${address} answered ${response.statusCode}`));
    }).on("error", reject);
  });
}

export async function arrivals(run: Run): Promise<void> {
  const settings = await run.database("Postgres");
  const [people, overMs] = run.quick ? [300, 3_000] : [1_000, 10_000];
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
  const site = { run, server };

  const link = `${url}/s/${code}`;
  const openLink = async (id: number, scripts: string[] = []): Promise<Socket> => {
    const [path, cookie] = await follow(link, id);
    await get(url + path, cookie);
    await Promise.all(scripts.map((script) => download(url + script)));
    return dial(`${url}/study`, { participant: path.slice("/p/".length) }, cookie);
  };
  const opening = `${people} open a study's link and begin`;
  await rush(site, `${opening} in ${overMs / 1000} s`, people, overMs, openLink, overMs / 1000 + 1);
  const talking = await new Load(url).enter(live);
  const until = rush(
    site,
    `${opening} at once`,
    people,
    0,
    (n) => openLink(people + n),
    people / 200,
  );
  // This process is busy for the first moment with its own thousand requests.
  await sleep(overMs / 20);
  const { p99Ms } = await talking.sendPosts({ perSecond: 20, until });
  await until;
  talking.close();
  run.report(`${opening} at once, p99 delivery in other rooms`, p99Ms, "ms", { most: 100 });
  await rush(
    site,
    `${people} open a study's link at once, as far as its first screen`,
    people,
    0,
    (n) => get(`${link}?PROLIFIC_PID=reader${n}`).then(() => undefined),
    people / 200,
  );
  const [page, key] = await follow(link, 3 * people);
  const scripts = await scriptsOf(url + page, key);
  const few = people / 5;
  await rush(
    site,
    `${few} begin at once, and fetch its ${scripts.length} scripts and styles`,
    few,
    0,
    (n) => openLink(2 * people + n, scripts),
  );

  await rush(
    site,
    `${people} open invitations in ${overMs / 1000} s`,
    people,
    overMs,
    async (n) => {
      const { id, invite } = fresh[Math.floor(n / 3)] as Invited;
      await get(`${url}/join/${invite}`);
      const cookie = await takeSeat(url, invite);
      await get(`${url}/room/${id}`, cookie);
      return dial(url, { room: id, as: "participant" }, cookie);
    },
  );

  const load = await new Load(url).enter(busy);
  await load.sendPosts({ perSecond: people * 3, until: 1 });
  for (const socket of load.sockets) socket.disconnect();
  await rush(
    site,
    `${load.sockets.length} reconnect at once`,
    load.sockets.length,
    0,
    async (n) => {
      const socket = await opened(load.sockets[n] as Socket);
      const { events }: CatchUp = await socket
        .timeout(20_000)
        .emitWithAck("sync", { epoch: 1, seq: 1 });
      if (events.length === 0) throw new Error("Not caught up");
      return socket;
    },
  );
}
