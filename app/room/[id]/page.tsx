import type { ReactNode } from "react";
import { bindAction } from "@/app/bind-action";
import { FlagAlerts } from "@/app/console/flag-alerts";
import type { IdParams } from "@/app/perform";
import { attempt, load } from "@/app/perform";
import { StickyBars } from "@/components/console/sticky-bars";
import { NoSeat } from "@/components/room/no-seat";
import { ParticipantRoom } from "@/components/room/participant-room";
import { ActionButton } from "@/components/ui/form";
import { Translated } from "@/components/ui/translated";

export default async function RoomPage({ params }: IdParams): Promise<ReactNode> {
  const { id } = await params;
  const own = await attempt("readOwnRoom", { discussion: id });
  if (!own.ok) {
    const { language, messages, unseated } = await load("readWording", { discussion: id });
    return (
      <Translated locale={language} messages={{ unseated: messages.unseated }}>
        <NoSeat why={unseated} />
      </Translated>
    );
  }
  const { seat, initial, task, names, host, language, messages: ui } = own.value;
  return (
    <Translated locale={language} messages={{ ...ui, study: undefined }}>
      {host && (
        <StickyBars>
          <FlagAlerts />
        </StickyBars>
      )}
      <ParticipantRoom
        roomId={id}
        seat={seat}
        initial={initial}
        task={task}
        names={names}
        aboutData={
          <ActionButton
            className="link"
            confirm={ui.room.withdrawConfirm}
            offline={ui.room.withdrawOffline}
            action={bindAction("withdrawFromDiscussion", { discussion: id })}
          >
            {ui.room.withdraw}
          </ActionButton>
        }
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
