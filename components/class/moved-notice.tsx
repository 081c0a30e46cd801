import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import type { RoomState } from "@/core/room/state";

/** Tells someone in a room that the host has moved them to it, until they put it away or join in. */
export function MovedNotice({
  room,
  seat,
  group,
}: {
  room: RoomState;
  seat: string;
  group: number;
}): ReactNode {
  const t = useTranslations("study.class");
  const [dismissed, setDismissed] = useState(false);
  const came = room.notices.findLast((event) => "seat" in event && event.seat === seat)?.seq ?? 0;
  const hasJoinedIn = room.posts.some(({ by, seq }) => by === seat && seq > came);
  if (dismissed || hasJoinedIn || room.closed) return null;
  return (
    <div className="flex items-center gap-3 border-b bg-warn-tint px-4 py-2 text-sm">
      <p role="alert" className="flex-1 font-medium">
        {t("moved", { number: group })}
      </p>
      <button type="button" className="btn btn-small" onClick={() => setDismissed(true)}>
        {t("gotIt")}
      </button>
    </div>
  );
}
