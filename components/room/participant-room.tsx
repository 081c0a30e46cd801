"use client";

import type { ReactNode } from "react";
import { useRoom } from "@/components/sync/use-room";
import type { CatchUp } from "@/core/contract/protocol";
import { personAt } from "@/core/room/state";
import { NoSeat } from "./no-seat";
import { useSeatNames } from "./parts/use-own-names";
import { type Extras, RoomView } from "./room-view";
import { ReadingPage } from "./task/reading-page";

interface Props extends Extras {
  roomId: string;
  seat: string;
  initial: CatchUp;
  /** What each person is called, by seat, in a discussion that uses own names. */
  names?: Record<string, string>;
}

export function ParticipantRoom({ roomId, seat, initial, names, ...extras }: Props): ReactNode {
  const [logged, client] = useRoom(roomId, initial, seat);
  const snapshot = useSeatNames(logged, names);
  const { link } = snapshot;
  if (link === "removed" || link === "deleted" || link === "denied") return <NoSeat why={link} />;
  const { room, outbox } = snapshot;
  const hasRead =
    personAt(room, seat)?.hasRead ||
    outbox.some(({ command }) => command.type === "finish-reading");
  if (extras.task && room.setup.reading && !hasRead && !room.closed)
    return (
      <ReadingPage
        task={extras.task}
        begun={room.status === "running"}
        onRead={() => client.send({ type: "finish-reading" })}
      />
    );
  return (
    <main
      className={`mx-auto h-[calc(100dvh-var(--below-bars))] xl:border-x ${extras.task ? "max-w-[90rem]" : "max-w-6xl"}`}
    >
      <RoomView snapshot={snapshot} client={client} seat={seat} {...extras} />
    </main>
  );
}
