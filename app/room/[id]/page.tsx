import type { ReactNode } from "react";
import type { IdParams } from "@/app/perform";
import { attempt, load } from "@/app/perform";
import { ParticipantRoom } from "@/components/room/participant-room";
import { Sheet } from "@/components/ui/sheet";
import { Translated } from "@/components/ui/translated";

export default async function RoomPage({ params }: IdParams): Promise<ReactNode> {
  const { id } = await params;
  const own = await attempt("readOwnRoom", { discussion: id });
  const { language, messages: ui } = own.ok
    ? own.value
    : await load("readWording", { discussion: id });
  if (!own.ok) {
    return (
      <Sheet lang={language} title={ui.room.noSeat}>
        <p>{ui.room.denied}</p>
      </Sheet>
    );
  }
  const { seat, initial, host } = own.value;
  return (
    <Translated locale={language} messages={{ ...ui, study: undefined }}>
      <ParticipantRoom
        roomId={id}
        seat={seat}
        initial={initial}
        tools={
          host && (
            <a
              target="_blank"
              rel="noopener"
              href={`/console/discussions/${id}`}
              className="btn btn-small"
            >
              {ui.room.console}
            </a>
          )
        }
      />
    </Translated>
  );
}
