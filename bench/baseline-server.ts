// The builds that Milliner is measured against. None authenticates or validates.
//   relay                  stores nothing, and so shows what the hardware allows
//   relay without replies  also lets a post's delivery be its receipt, as Milliner does
//   conventional           awaits one Prisma `create` a post
import { createServer } from "node:http";
import { Server } from "socket.io";
import { readConfig } from "@/server/platform/config";
import { openDatabase } from "@/server/platform/database/database";

const config = readConfig();
const database = process.argv[2] === "conventional" ? await openDatabase(config) : undefined;
const replies = process.argv[2] !== "relay without replies";
const io = new Server({ pingInterval: 10_000, pingTimeout: 15_000 });
let count = 1;

io.on("connection", (socket) => {
  const roomId: string = socket.handshake.auth.room;
  void socket.join(roomId);
  socket.on("command", async (commandId, { text }, reply) => {
    const event = { type: "posted", seq: ++count, at: Date.now(), by: socket.id, commandId, text };
    if (database)
      await database.db.roomEvent.create({ data: { ...event, roomId, version: 1, data: {} } });
    io.to(roomId).emit("events", 1, [event]);
    if (replies) reply({ ok: true, seq: event.seq });
  });
});

const http = createServer();
io.attach(http);
http.listen({ port: config.PORT, host: config.HOST, backlog: 4_096 }, () =>
  console.log("The baseline is running."),
);
