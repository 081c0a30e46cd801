import type { Socket } from "socket.io-client";
import type { ClientCommand, Receipt, ToBrowser, ToServer } from "@/core/contract/protocol";
import type { RoomClient, Wire } from "./room-client";

type RoomSocket = Socket<ToBrowser, ToServer>;

/** Resolves with the server's reply or with the command's delivery, whichever comes first. */
export function sendCommand(
  socket: RoomSocket,
  id: string,
  command: ClientCommand,
  patienceMs = 10_000,
): Promise<Receipt> {
  let watch: ToBrowser["events"] | undefined;
  return new Promise<Receipt>((resolve, reject) => {
    watch = (_epoch, events) => {
      const own = events.find(({ commandId }) => commandId === id);
      if (own) resolve({ ok: true, seq: own.seq });
    };
    socket.on("events", watch);
    socket.timeout(patienceMs).emitWithAck("command", id, command).then(resolve, reject);
  }).finally(() => socket.off("events", watch));
}

/** Passes what a socket hears to the client, and returns the client's way to send on it. */
export function wire(socket: RoomSocket, client: RoomClient): Wire {
  socket.on("events", (epoch, events) => client.received(epoch, events));
  socket.on("presence", (seats) => client.present(seats));
  socket.on("typing", (typist) => client.sawTyping(typist));
  return {
    sync: (from) => socket.timeout(20_000).emitWithAck("sync", from),
    command: (id, command) => sendCommand(socket, id, command),
    offer: () => socket.timeout(10_000).emitWithAck("offer"),
    typing: () => socket.volatile.emit("typing"),
  };
}
