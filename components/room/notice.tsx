import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { ControlChange } from "@/core/room/controls";
import { isStaff, type RoomEvent } from "@/core/room/events";
import type { Names } from "./context";

export function useChangeText(): (change: ControlChange) => string {
  const t = useTranslations("controls");
  return (change) =>
    Object.entries(change)
      .map(([name, value]) => t(`${name}.${value}`))
      .join(" · ");
}

export function useNoticeText(names: Names): (event: RoomEvent) => string {
  const t = useTranslations("notice");
  const describe = useChangeText();
  return (event) => {
    switch (event.type) {
      case "attendance-changed":
        // Someone who withdraws is taken out by the clock, and has not been thrown out.
        return t(event.attendance === "removed" && !isStaff(event.by) ? "left" : event.attendance, {
          name: names.of(event.seat),
        });
      case "joined":
        return t("joined", { name: event.name });
      case "phase-changed":
        // The agreement that brought it has a line of its own.
        return event.reason === "agreed" ? "" : t(event.phase);
      case "extended":
        return t("extended", { minutes: Math.round(event.seconds / 6) / 10 });
      case "controls-changed":
        return t("controls", { name: names.list(event.madeBy), change: describe(event.change) });
      default:
        return t(event.type, { name: names.of(event.by) });
    }
  };
}

export function Notice({ event, names }: { event: RoomEvent; names: Names }): ReactNode {
  const text = useNoticeText(names)(event);
  if (!text) return null;
  const rule = <span className="h-px min-w-4 flex-1 bg-line" />;
  return (
    <p className="flex items-center gap-3 px-4 py-2 text-center text-soft text-xs">
      {rule} {text} {rule}
    </p>
  );
}
