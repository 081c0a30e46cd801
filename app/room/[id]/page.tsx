import type { ReactNode } from "react";
import { cookieHeader, isId } from "@/app/access";
import { ParticipantRoom } from "@/components/room/participant-room";
import { Sheet } from "@/components/ui/sheet";
import { Translated } from "@/components/ui/translated";
import { services } from "@/server/bridge";

export default async function RoomPage({
  params,
}: {
  params: Promise<{ id: string }>;
}): Promise<ReactNode> {
  const { id } = await params;
  const { seats, discussions, languages, rooms } = services();
  const found = isId(id) ? await seats.find(await cookieHeader(), id) : undefined;
  const initial = found && (await discussions.firstRender(id, "participant"));
  const language = rooms.cached(id)?.state.setup.language ?? "en";
  const { ui } = languages.of(language).catalogue;
  if (!found || !initial) {
    return (
      <Sheet lang={language} title={ui.room.noSeat}>
        <p>{ui.room.denied}</p>
      </Sheet>
    );
  }
  const host = found.room.state.people.some((person) => person.seat === found.seat && person.host);
  return (
    <Translated locale={language} messages={{ ...ui, study: undefined }}>
      <ParticipantRoom
        roomId={id}
        seat={found.seat}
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
