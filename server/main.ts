import { once } from "node:events";
import { createServer, type Server as HttpServer, type RequestListener } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { createServices, type Services } from "./actions/services";
import { provide } from "./bridge";
import { Runner } from "./facilitation/runner";
import { Scheduler } from "./facilitation/scheduler";
import { localUrl } from "./platform/addresses";
import type { Config } from "./platform/config";
import { expireFiles } from "./platform/database/backup";
import { openDatabase } from "./platform/database/database";
import { tidier } from "./platform/database/tidy";
import { heartbeat } from "./platform/database/uptime";
import { UserFault } from "./platform/fault";
import { logged } from "./platform/log";
import { countTurn, serveMetrics } from "./platform/metrics";
import { packageRoot } from "./platform/package-root";
import { repeat } from "./platform/repeat";
import { keepDeadlines } from "./rooms/deadlines";
import { Tail } from "./rooms/other-nodes";
import { repeatPresenceMs } from "./rooms/presence";
import { beatMs } from "./simulation/rehearse";
import { withTaskDoor } from "./transport/http/command-door";
import { guarded, refuse } from "./transport/http/handler";
import { createIo } from "./transport/sockets/io";
import { RoomSockets } from "./transport/sockets/room-sockets";
import { serveStudySockets } from "./transport/sockets/study-sockets";

export interface Roles {
  /** Serves pages and sockets. */
  web: boolean;
  /** Takes facilitators' turns. */
  worker: boolean;
}

export interface Node {
  services: Services;
  stop(): Promise<void>;
}

type Stop = () => unknown;

/** How long turns under way may take to finish when the node is told to stop. */
const drainMs = 8_000;

async function listen(
  config: Config,
  setting: "PORT" | "METRICS_PORT",
  handler: RequestListener,
): Promise<HttpServer> {
  const { HOST, [setting]: PORT } = config;
  const http = createServer(handler).listen({ port: PORT, host: HOST, backlog: 4_096 });
  // Longer than a proxy keeps an idle connection, so that it never reuses one that is closing.
  http.keepAliveTimeout = 125_000;
  try {
    await once(http, "listening");
    return http;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "EADDRINUSE")
      throw new UserFault(`Port ${PORT} is taken. Set ${setting} to a free one.`);
    throw new UserFault(
      `Cannot listen on ${HOST}, port ${PORT} (${code}). Check HOST and ${setting}.`,
    );
  }
}

async function preparePages(config: Config): Promise<RequestListener> {
  const address = config.PUBLIC_URL
    ? { NEXTAUTH_URL: config.PUBLIC_URL }
    : { AUTH_TRUST_HOST: "1" };
  // Next fetches an action's redirect from itself, with the visitor's cookies. Untold, it tries port 3000.
  const itself = { __NEXT_PRIVATE_ORIGIN: localUrl(config) };
  Object.assign(process.env, address, itself, { NEXT_TELEMETRY_DISABLED: "1" });
  const { default: next } = await import("next");
  // Next's upgrade listener goes on a server of its own, so that it cannot close our sockets.
  const app = next({
    dir: packageRoot,
    port: config.PORT,
    quiet: true,
    httpServer: createServer(),
  });
  await app.prepare();
  return guarded(config, app.getRequestHandler());
}

async function facilitate(services: Services, { worker }: Roles): Promise<Stop> {
  const { rooms, library, presence, peers, clock, database } = services;
  const runner = new Runner({
    rooms,
    facilitator: library.loader(clock),
    typingUntil: (roomId) => presence.typingUntil(roomId),
    onTurn: countTurn,
  });
  const queue = database.embedded
    ? undefined
    : await (await import("./facilitation/queue")).openTurnQueue(
        database.pool,
        peers,
        worker ? runner : undefined,
      );
  const scheduler = new Scheduler(runner, {
    dispatch: queue?.dispatch,
    onFinished: (id) =>
      void database.db.room
        .updateMany({ where: { id, watched: true }, data: { watched: false } })
        .catch(logged("A finished room could not be marked")),
  });
  const stopDeadlines = keepDeadlines(rooms);
  return () => {
    stopDeadlines();
    const drained = scheduler.stop().then(() => queue?.stop());
    return Promise.race([drained, sleep(drainMs, undefined, { ref: false })]);
  };
}

/** Starts one node: a server, a worker, or both. */
export async function startNode(config: Config, roles: Roles): Promise<Node> {
  let pages: RequestListener = (_, response) =>
    refuse(response, 503, "Milliner is starting. Try again in a moment.");
  const http = roles.web
    ? await listen(config, "PORT", (request, response) => pages(request, response))
    : undefined;
  const database = await openDatabase(config);
  const services = createServices(config, database);
  const { rooms, roomLog, peers, presence, attendance, clock } = services;
  provide(services);
  await services.withdrawals.enforce();
  const probes = config.METRICS_PORT
    ? await listen(config, "METRICS_PORT", serveMetrics(database.pool))
    : undefined;

  const io = await createIo(services, http);
  const sockets = new RoomSockets(io, services);
  serveStudySockets(io, services);
  const tail = new Tail(rooms, roomLog, peers);
  const stopFacilitating = await facilitate(services, roles);
  let restarted = database.embedded;
  const chores: Stop[] = [
    repeat("Following rooms", 2_000, async () => {
      try {
        await tail.poll((roomId) => sockets.hasSockets(roomId));
        if (roles.web) await heartbeat(database.db, clock.now(), restarted);
      } catch (error) {
        attendance.forgive();
        services.conductor.groups.forgive();
        throw error;
      }
      restarted = false;
      if (roles.web) await attendance.check();
    }),
    repeat("Sharing presence", repeatPresenceMs, () => presence.renew()),
    repeat("Checking sign-ins", 15_000, () => sockets.recheck()),
    repeat("Checking rehearsals", beatMs, () => services.rehearsals.markInterrupted(clock.now())),
    repeat("Removing old files", 3_600_000, () => expireFiles(config.MILLINER_DATA, clock.now())),
  ];
  // PGlite has no autovacuum, so nothing else would reuse dead rows or tell the planner what has grown.
  if (database.embedded) chores.push(repeat("Tidying the database", 60_000, tidier(database.pool)));
  if (http) {
    const handler = await preparePages(config);
    pages = database.embedded ? withTaskDoor(services, handler) : handler;
    chores.push(repeat("Running studies", 700, () => services.conductor.tickLiveStudies()));
  }

  return {
    services,
    async stop() {
      http?.close();
      probes?.close();
      await Promise.all([stopFacilitating(), ...chores.map((stop) => stop())]);
      await rooms.drained();
      http?.closeAllConnections();
      await io.close();
      await database.close();
    },
  };
}
