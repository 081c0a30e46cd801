import { useTranslations } from "next-intl";
import { type ReactNode, useMemo } from "react";
import { NoSeat } from "@/components/room/no-seat";
import { type Extras, RoomView } from "@/components/room/room-view";
import { useRoom } from "@/components/sync/use-room";
import { Refresher } from "@/components/ui/refresher";
import { Sheet } from "@/components/ui/sheet";
import type { CatchUp as Log } from "@/core/contract/protocol";
import { withOwnNames } from "@/core/room/own-names";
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
  const [snapshot, client] = useRoom(roomId, initial, seat);
  // Each refresh of the page brings the same names in a new object.
  const listed = JSON.stringify(names ?? {});
  const rename = useMemo(() => withOwnNames(JSON.parse(listed)), [listed]);
  const room = useMemo(() => rename(snapshot.room), [rename, snapshot.room]);
  const { link } = snapshot;
  if (link === "deleted" || link === "denied") return <NoSeat why={link} />;
  // They have most likely been moved, and the study's next screen will say.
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
        <RoomView snapshot={{ ...snapshot, room }} client={client} seat={seat} {...extras} />
      </div>
    </main>
  );
}
