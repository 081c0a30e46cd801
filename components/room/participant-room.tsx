"use client";

import type { ReactNode } from "react";
import { useRoom } from "@/components/sync/use-room";
import type { CatchUp } from "@/core/contract/protocol";
import { NoSeat } from "./no-seat";
import { type Extras, RoomView } from "./room-view";

interface Props extends Extras {
  roomId: string;
  seat: string;
  initial: CatchUp;
}

export function ParticipantRoom({ roomId, seat, initial, ...extras }: Props): ReactNode {
  const [snapshot, client] = useRoom(roomId, initial, seat);
  const { link } = snapshot;
  if (link === "removed" || link === "deleted" || link === "denied") return <NoSeat why={link} />;
  return (
    <main className="mx-auto h-dvh max-w-6xl xl:border-x">
      <RoomView snapshot={snapshot} client={client} seat={seat} {...extras} />
    </main>
  );
}
