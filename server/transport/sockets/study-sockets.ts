import type { DisconnectReason, Server, Socket } from "socket.io";
import type { Parting } from "@/core/study/lifecycle/state";
import type { Services } from "@/server/actions/services";
import { RecentNews } from "@/server/studies/running/recent-news";
import { admit, limitFrames } from "./guards";

function partingOf(socket: Socket, reason: DisconnectReason): Parting {
  if (reason === "client namespace disconnect") return "goodbye";
  return socket.data.letGo || reason === "server shutting down" ? "cut-off" : "vanished";
}

/** A study's page holds this socket at every step. It shows who is there, and says when to look again. */
export function serveStudySockets(io: Server, { seats, presence, peers, clock }: Services): void {
  const namespace = io.of("/study");
  const news = new RecentNews(clock);
  namespace.use(
    admit(async ({ handshake: { auth, headers } }) => {
      const id = String(auth.participant);
      return /^\w{1,40}$/.test(id) && (await seats.isParticipant(headers.cookie, id))
        ? { id }
        : undefined;
    }),
  );
  namespace.on("connection", (socket) => {
    const { id } = socket.data as { id: string };
    limitFrames(socket);
    void socket.join(id);
    presence.enter(id, id);
    socket.on("disconnect", (reason) => presence.leave(id, id, partingOf(socket, reason)));
    if (news.mayHaveMissed(id, Number(socket.handshake.auth.drawnAt) || 0)) socket.emit("moved");
  });
  peers.on("moved", (ids) => {
    news.add(ids);
    namespace.local.to(ids).emit("moved");
  });
}
