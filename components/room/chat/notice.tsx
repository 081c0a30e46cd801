import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { RestoreOption } from "@/components/room/board/option-tools";
import type { Names } from "@/components/room/parts/context";
import { HidePhrase } from "@/components/room/parts/hide-phrase";
import { writtenControls } from "@/core/room/controls";
import type { RoomEvent } from "@/core/room/events";
import { labelBefore, noticeText } from "@/core/room/notice-text";
import type { RoomState } from "@/core/room/state";

interface Props {
  room: RoomState;
  event: RoomEvent;
  names: Names;
}

/** Beside a change: its undoing if it is an option's, and for staff a way to hide the words that it names. */
function ChangeButtons({ room, event }: Omit<Props, "names">): ReactNode {
  if (event.type === "controls-changed")
    return writtenControls.map((name) =>
      event.change[name] ? <HidePhrase key={name} room={room} seq={event.change[name]} /> : null,
    );
  if (!("option" in event) || event.type === "offered" || event.type === "go-round-answered")
    return null;
  const option = room.options.find(({ id }) => id === event.option);
  const latest = room.notices.findLast((each) => "option" in each && each.option === event.option);
  const undoable = event === latest && (option?.mergedInto || option?.removedBy);
  return (
    <>
      {undoable && <RestoreOption room={room} option={option} />}
      <HidePhrase room={room} seq={labelBefore(room, event.option, event)} />
    </>
  );
}

export function Notice({ room, event, names }: Props): ReactNode {
  const text = noticeText({ room, ui: useTranslations() }, event, names.list);
  if (!text) return null;
  const rule = <span className="h-px min-w-4 flex-1 bg-line" />;
  return (
    <p className="flex items-center gap-3 px-4 py-2 text-center text-soft text-xs">
      {rule} <span className="min-w-0 [overflow-wrap:anywhere]">{text}</span>
      <ChangeButtons room={room} event={event} /> {rule}
    </p>
  );
}
