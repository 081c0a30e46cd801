import type { Server } from "socket.io";
import type { Services } from "@/server/actions/services";
import { admit, limitFrames } from "./guards";

/** A study's page holds this socket at every step. It shows who is there, and says when to look again. */
export function serveStudySockets(io: Server, { seats, presence, peers }: Services): void {
  const namespace = io.of("/study");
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
    socket.on("disconnect", () => presence.leave(id, id));
  });
  peers.on("moved", (ids) => namespace.local.to(ids).emit("moved"));
}
