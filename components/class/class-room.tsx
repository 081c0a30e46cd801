import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { NoSeat } from "@/components/room/no-seat";
import { useOwnNames } from "@/components/room/parts/use-own-names";
import { type Extras, RoomView } from "@/components/room/room-view";
import { useRoom } from "@/components/sync/use-room";
import { Refresher } from "@/components/ui/refresher";
import { Sheet } from "@/components/ui/sheet";
import type { CatchUp as Log } from "@/core/contract/protocol";
import { CatchUp } from "./catch-up";
import { MovedNotice } from "./moved-notice";

interface Props extends Extras {
  roomId: string;
  seat: string;
  initial: Log;
  /** People's own names, by seat. */
  names?: Record<string, string>;
  /** The number of this group, if the host moved them to it. */
  movedTo?: number;
}

/** A room in a class: with people's own names, and a catch-up for whoever comes late. */
export function ClassRoom({ roomId, seat, initial, names, movedTo, ...extras }: Props): ReactNode {
  const t = useTranslations("study.lobby");
  const [logged, client] = useRoom(roomId, initial, seat);
  const snapshot = useOwnNames(logged, names);
  const { room, link } = snapshot;
  if (link === "deleted" || link === "denied") return <NoSeat why={link} />;
  // Someone removed from a class's room has most likely been moved, which their next screen will show.
  if (link === "removed")
    return (
      <Sheet title={t("next")}>
        <Refresher everyMs={2_000} />
      </Sheet>
    );
  return (
    <main
      className={`mx-auto flex h-dvh flex-col xl:border-x ${extras.task ? "max-w-[90rem]" : "max-w-6xl"}`}
    >
      {movedTo && <MovedNotice room={room} seat={seat} group={movedTo} />}
      <CatchUp room={room} seat={seat} />
      <div className="min-h-0 flex-1">
        <RoomView snapshot={snapshot} client={client} seat={seat} {...extras} />
      </div>
    </main>
  );
}
