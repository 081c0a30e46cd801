import type { Socket } from "socket.io-client";
import type { ToBrowser, ToServer } from "@/core/contract/protocol";
import type { RoomClient, Wire } from "./room-client";

/** Passes what a socket hears to the client, and returns the client's way to send on it. */
export function wire(socket: Socket<ToBrowser, ToServer>, client: RoomClient): Wire {
  socket.on("events", (epoch, events) => client.received(epoch, events));
  socket.on("presence", (seats) => client.present(seats));
  socket.on("typing", (typist) => client.sawTyping(typist));
  return {
    sync: (from) => socket.timeout(20_000).emitWithAck("sync", from),
    command: (id, command) => socket.timeout(10_000).emitWithAck("command", id, command),
    offer: () => socket.timeout(10_000).emitWithAck("offer"),
    typing: () => socket.volatile.emit("typing"),
  };
}
