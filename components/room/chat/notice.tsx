import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { RestoreOption } from "@/components/room/board/option-tools";
import type { Names } from "@/components/room/parts/context";
import { HidePhrase } from "@/components/room/parts/hide-phrase";
import { useWording } from "@/components/room/parts/use-wording";
import { labelSeqAt } from "@/core/room/board";
import { type ControlChange, writtenControls } from "@/core/room/controls";
import { byClock, isStaff, type RoomEvent } from "@/core/room/events";
import { howItClosed } from "@/core/room/go-rounds";
import type { RoomState } from "@/core/room/state";

export function useChangeText(room: RoomState): (change: ControlChange) => string {
  const t = useTranslations("controls");
  const wording = useWording(room);
  const written = (name: string, seq: number): string =>
    `${t(`written.${name}`)}: ${seq ? `“${wording(seq)}”` : t("written.none")}`;
  return (change) =>
    Object.entries(change)
      .map(([name, value]) =>
        writtenControls.some((each) => each === name)
          ? written(name, value as number)
          : t(`${name}.${value}`),
      )
      .join(" · ");
}

/** The number of an option's label as it stood just before this event. */
function labelBefore(room: RoomState, id: number, { seq }: RoomEvent): number {
  const option = room.options.find((each) => each.id === id);
  return option ? labelSeqAt(option, seq - 1) : id;
}

export function useNoticeText(room: RoomState, names: Names): (event: RoomEvent) => string {
  const t = useTranslations("notice");
  const describe = useChangeText(room);
  const wording = useWording(room);
  return (event) => {
    const name = names.of(event.by);
    const label = (id: number): string => wording(labelBefore(room, id, event));
    if (room.setup.phasesHidden && (event.type === "phase-changed" || event.type === "final-call"))
      return "";
    switch (event.type) {
      case "attendance-changed":
        // Someone who withdraws is taken out by the clock, and has not been thrown out.
        return t(event.attendance === "removed" && !isStaff(event.by) ? "left" : event.attendance, {
          name: names.of(event.seat),
        });
      case "joined":
        return t("joined", { name: event.name });
      case "go-round-asked":
        return t(event.type, { name, hat: names.of(event.hat) });
      case "go-round-closed":
        return t(event.type, howItClosed(room, event));
      case "lock-set":
        return t(event.locked ? "locked" : "unlocked");
      case "phase-changed":
        // The agreement that brought it has a line of its own.
        return event.reason === "agreed" ? "" : t(event.phase);
      case "extended":
        return t("extended", { minutes: Math.round(event.seconds / 6) / 10 });
      case "controls-changed":
        return t("controls", { name: names.list(event.madeBy), change: describe(event.change) });
      case "options-merged":
        return t(event.type, { name, option: label(event.option), into: label(event.into) });
      case "option-renamed":
        return t(event.type, { name, option: label(event.option), to: wording(event.seq) });
      case "option-added":
        return t("borrowed", { option: wording(event.seq) });
      case "option-removed":
      case "option-restored":
        return t(event.by === byClock ? "unmerged" : event.type, {
          name,
          option: label(event.option),
        });
      case "motion-opened":
        return t(event.reopens ? "reopen-asked" : event.type, { name });
      case "motion-dropped":
        if (event.overObjection) return t("lapsed");
        return t(event.decisionStands ? "decision-stands" : event.type);
      case "reopened":
        return t(event.by === byClock ? "taken-back" : event.type, { name });
      default:
        return t(event.type, { name });
    }
  };
}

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
  const text = useNoticeText(room, names)(event);
  if (!text) return null;
  const rule = <span className="h-px min-w-4 flex-1 bg-line" />;
  return (
    <p className="flex items-center gap-3 px-4 py-2 text-center text-soft text-xs">
      {rule} <span className="min-w-0 [overflow-wrap:anywhere]">{text}</span>
      <ChangeButtons room={room} event={event} /> {rule}
    </p>
  );
}
