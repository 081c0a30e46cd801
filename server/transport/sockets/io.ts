import type { Server as HttpServer } from "node:http";
import { Server } from "socket.io";
import { limits } from "@/core/basics/limits";
import type { Services } from "@/server/actions/services";
import { listeningPool } from "@/server/platform/database/listening-pool";
import { logFault } from "@/server/platform/log";
import { isSameOrigin } from "@/server/platform/urls";
import { RoomSignals } from "@/server/rooms/room-signals";

const heartbeatInterval = 5_000;

/** Makes the Socket.IO server and, on a shared Postgres, links this node to the others through it. */
export async function createIo(
  { database, peers, config }: Services,
  http?: HttpServer,
): Promise<Server> {
  const io = new Server({
    serveClient: false,
    destroyUpgrade: false,
    maxHttpBufferSize: limits.socketFrameBytes,
    pingInterval: 10_000,
    pingTimeout: 15_000,
    // Kept synchronous: Engine.IO can crash if a connection resets while this is pending.
    allowRequest: (request, allow) => allow(null, isSameOrigin(request, config)),
  });
  if (!database.embedded) {
    const { createAdapter } = await import("@socket.io/postgres-adapter");
    const errorHandler = logFault("A signal to other nodes was lost");
    const roomSignals = new RoomSignals(database.pool, peers);
    const pool = listeningPool(database.pool, (client) => roomSignals.listenOn(client));
    io.adapter(createAdapter(pool, { errorHandler, heartbeatInterval }));
    const heardFromAllBy = Date.now() + heartbeatInterval + 1_000;
    peers.link({
      carry: (name, payload) => io.serverSideEmit("signal", name, payload),
      carryToHolders: (name, payload) => roomSignals.send(name, payload),
      alone: async () =>
        Date.now() > heardFromAllBy && (await io.sockets.adapter.serverCount()) === 1,
    });
    io.on("signal", (name, payload) => peers.receive(name, payload));
  }
  if (http) io.attach(http);
  return io;
}
