import { useEffect, useState, useSyncExternalStore } from "react";
import type { CatchUp, RoomTicket } from "@/core/contract/protocol";
import { connect } from "./connect";
import { Outbox } from "./outbox";
import { RoomClient, type Snapshot } from "./room-client";
import { wire } from "./wire";

/** Joins a room as a seat or, without one, as staff. */
export function useRoom(roomId: string, initial: CatchUp, seat?: string): [Snapshot, RoomClient] {
  const [client] = useState(() => new RoomClient(initial));
  useEffect(() => {
    const ticket: RoomTicket = { room: roomId, as: seat ? "participant" : "staff" };
    const connection = connect("/", ticket, (link) => client.linked(link));
    // A researcher's "end" or "remove" must not be sent hours later from a forgotten tab.
    const outbox = new Outbox(`outbox ${roomId} ${seat} `, seat ? localStorage : undefined);
    client.attach(wire(connection.socket, client), outbox);
    return connection.close;
  }, [client, roomId, seat]);
  const read = (): Snapshot => client.snapshot;
  return [useSyncExternalStore(client.subscribe, read, read), client];
}
