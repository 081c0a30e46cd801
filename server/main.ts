import type { RequestListener } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { performer } from "./actions";
import { runnerOf } from "./actions/runner";
import { createServices, type Services } from "./actions/services";
import { openBridge } from "./bridge";
import { Scheduler } from "./facilitation/scheduler";
import type { Config, Reach } from "./platform/config";
import { readConfig } from "./platform/config";
import { expireFiles } from "./platform/database/backup";
import { openDatabase } from "./platform/database/database";
import { tidier } from "./platform/database/tidy";
import { heartbeat } from "./platform/database/uptime";
import { UserFault } from "./platform/fault";
import { log, logFault } from "./platform/log";
import { serveMetrics } from "./platform/metrics";
import { repeat } from "./platform/repeat";
import { keepDeadlines } from "./rooms/deadlines";
import { Holdings } from "./rooms/holdings";
import { OtherNodes } from "./rooms/other-nodes";
import { repeatPresenceMs } from "./rooms/presence";
import { beatMs } from "./simulation/rehearse";
import { pinEarlier } from "./studies/design/study-pins";
import { Ticker, tickEveryMs } from "./studies/running/ticker";
import type { Roles } from "./transport/cli";
import { greeting } from "./transport/cli/greeting";
import { withApi } from "./transport/http/api/door";
import { withCommandDoor } from "./transport/http/command-door";
import { refuse } from "./transport/http/handler";
import { listen } from "./transport/http/listen";
import { preparePages } from "./transport/http/pages";
import { keepSlackConnected } from "./transport/slack";
import { createIo } from "./transport/sockets/io";
import { letGoWithoutDatabase } from "./transport/sockets/letting-go";
import { RoomSockets } from "./transport/sockets/room-sockets";
import { serveStudySockets } from "./transport/sockets/study-sockets";
import { Tunnel } from "./transport/tunnel";

interface Node {
  services: Services;
  stop(): Promise<void>;
}

type Stop = () => unknown;

/** How long turns under way may take to finish when the node is told to stop. */
const drainMs = 8_000;

async function facilitate(services: Services, { worker }: Roles): Promise<Stop> {
  const { rooms, database } = services;
  const runner = runnerOf(services);
  const queue = database.embedded
    ? undefined
    : await (await import("./facilitation/queue")).openTurnQueue(
        database.pool,
        services,
        worker ? runner : undefined,
      );
  const scheduler = new Scheduler(runner, {
    dispatch: queue?.dispatch,
    onFinished: (id) =>
      void database.db.room
        .updateMany({ where: { id, watched: true }, data: { watched: false } })
        .catch(logFault("A finished room could not be marked")),
  });
  const stopDeadlines = keepDeadlines(rooms);
  return () => {
    stopDeadlines();
    const drained = scheduler.stop().then(() => queue?.stop());
    return Promise.race([drained, sleep(drainMs, undefined, { ref: false })]);
  };
}

/** Starts one node: a server, a worker, or both. */
async function startNode(config: Config, roles: Roles): Promise<Node> {
  let pages: RequestListener = (_, response) =>
    refuse(response, 503, "Milliner is starting. Try again in a moment.");
  const http = roles.web
    ? await listen(config, "PORT", (request, response) => pages(request, response))
    : undefined;
  const database = await openDatabase(config);
  const services = createServices(config, database);
  const { rooms, peers, presence, attendance, clock } = services;
  await pinEarlier(services);
  const perform = performer(services);
  openBridge(perform);
  const probes = config.METRICS_PORT
    ? await listen(config, "METRICS_PORT", serveMetrics(database.pool))
    : undefined;

  const io = await createIo(services, http);
  const sockets = new RoomSockets(io, services, perform);
  serveStudySockets(io, services);
  const hasSockets = (roomId: string): boolean => sockets.hasSockets(roomId);
  const holdings = database.embedded
    ? undefined
    : new Holdings(database.pool, peers.node, roles.web);
  const otherNodes = new OtherNodes({ ...services, hasSockets, holdings });
  const stopFacilitating = await facilitate(services, roles);
  let restarted = database.embedded;
  const chores: Stop[] = [
    repeat("Following rooms", 2_000, async () => {
      try {
        await otherNodes.poll();
        if (roles.web) await heartbeat(database.db, clock.now(), restarted);
      } catch (error) {
        attendance.forgive();
        throw error;
      }
      restarted = false;
      if (roles.web) await attendance.check((roomId) => otherNodes.answersFor(roomId));
      services.outlines.expire();
    }),
    repeat("Sharing presence", repeatPresenceMs, () => presence.renew()),
    repeat("Checking sign-ins", 15_000, () => sockets.recheck()),
    repeat("Checking rehearsals", beatMs, () => services.rehearsals.markInterrupted(clock.now())),
    repeat("Finishing withdrawals", 60_000, async () => {
      await services.withdrawals.finish();
      await services.withdrawalLists.update();
    }),
    repeat("Resuming jobs", 5_000, () => services.jobs.resume()),
    () => services.jobs.stop(),
    repeat("Removing what has expired", 3_600_000, async () => {
      await expireFiles(config.MILLINER_DATA, clock.now());
      await services.receipts.expire(clock.now());
      await services.pictures.removeUnused(clock.now());
    }),
  ];
  // PGlite has no autovacuum, so nothing else would reuse dead rows or tell the planner what has grown.
  if (database.embedded) chores.push(repeat("Tidying the database", 60_000, tidier(database.pool)));
  if (http) {
    const { handler, stop } = await preparePages(config, http, perform);
    chores.push(stop);
    const site = withApi(config, perform, handler);
    pages = database.embedded ? withCommandDoor(config, perform, site) : site;
    // It takes a moment to hear whether another node is playing a room's simulated people.
    const resumeTrials = (): Promise<void> =>
      services.trial.resume((id) => hasSockets(id) && rooms.loadedForMs(id) > 1_000);
    chores.push(repeat("Resuming trials", 2_000, resumeTrials));
    chores.push(keepSlackConnected(services));
    const ticker = new Ticker(services);
    const stopTicking = repeat("Running studies", tickEveryMs, () => ticker.round());
    chores.push(() => stopTicking().then(() => ticker.idle()));
    // With the embedded database, browsers have no other node to go to.
    if (!database.embedded) chores.push(letGoWithoutDatabase(io, database.pool));
  }

  return {
    services,
    async stop() {
      http?.close();
      probes?.close();
      await Promise.all([stopFacilitating(), ...chores.map((stop) => stop())]);
      await rooms.drained();
      http?.closeAllConnections();
      // Socket.IO can close only once it has been attached to a server, and a worker has none.
      await (http ? io.close() : io.sockets.adapter.close());
      await database.close();
    },
  };
}

/** Runs a node until the process is told to stop. */
export async function serve(roles: Roles, reach?: Reach): Promise<void> {
  const config = { ...readConfig(), ...reach };
  if (config.tunnel && config.PUBLIC_URL)
    throw new UserFault(
      "A tunnel brings its own address. Unset PUBLIC_URL, or do without the tunnel.",
    );
  if (!config.DATABASE_URL && !(roles.web && roles.worker)) {
    throw new UserFault("Separate workers need a shared Postgres. Set DATABASE_URL.");
  }
  // The heap may double between full collections. Less would hold up posts more often, and more costs memory.
  setFlagsFromString("--heap-growing-percent=100");
  // If whatever reads the output goes away, Next would try for ever to print that it cannot print.
  for (const output of [process.stdout, process.stderr]) output.on("error", () => undefined);
  log.level = config.LOG_LEVEL;
  const node = await startNode(config, roles);
  const tunnel = config.tunnel && new Tunnel(config, config.tunnel);
  let stopping = false;
  const stop = (): void => {
    if (stopping) return;
    stopping = true;
    tunnel?.close();
    setTimeout(() => process.exit(1), 20_000).unref();
    node
      .stop()
      .catch(logFault("Stopping failed"))
      .finally(() => process.exit(0));
  };
  process.on("SIGINT", stop).on("SIGTERM", stop);
  try {
    if (tunnel) console.log("Asking Cloudflare for a tunnel…");
    await tunnel?.open();
  } catch (error) {
    if (stopping) return;
    await node.stop();
    throw error;
  }
  console.log(
    roles.web ? `\n${await greeting(node.services)}\n` : "The Milliner worker is running.",
  );
}
