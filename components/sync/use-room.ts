import { useEffect, useState, useSyncExternalStore } from "react";
import type { Socket } from "socket.io-client";
import type { CatchUp, RoomTicket, ToBrowser, ToServer } from "@/core/protocol";
import { connect } from "./connect";
import { Outbox } from "./outbox";
import { RoomClient, type Snapshot } from "./room-client";

/** Joins a room as a seat or, without one, as staff. */
export function useRoom(roomId: string, initial: CatchUp, seat?: string): [Snapshot, RoomClient] {
  const [client] = useState(() => new RoomClient(initial));
  useEffect(() => {
    const ticket: RoomTicket = { room: roomId, as: seat ? "participant" : "staff" };
    const connection = connect("/", ticket, (link) => client.linked(link));
    const socket: Socket<ToBrowser, ToServer> = connection.socket;
    socket.on("events", (epoch, events) => client.received(epoch, events));
    socket.on("presence", (seats) => client.present(seats));
    socket.on("typing", (typist) => client.sawTyping(typist));
    client.attach(
      {
        sync: (from) => socket.timeout(20_000).emitWithAck("sync", from),
        command: (id, command) => socket.timeout(10_000).emitWithAck("command", id, command),
        typing: () => socket.volatile.emit("typing"),
      },
      // A researcher's "end" or "remove" must not be sent hours later from a forgotten tab.
      new Outbox(`outbox ${roomId} ${seat} `, seat ? localStorage : undefined),
    );
    return connection.close;
  }, [client, roomId, seat]);
  const read = (): Snapshot => client.snapshot;
  return [useSyncExternalStore(client.subscribe, read, read), client];
}
