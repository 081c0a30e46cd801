import { labelSeqAt } from "./board";
import { type ControlChange, writtenControls } from "./controls";
import { byClock, isStaff, type RoomEvent } from "./events";
import { howItClosed } from "./go-rounds";
import type { RoomState } from "./state";
import { phraseAt, shownText, whyBarred } from "./words";

/** A room, and its language's sentences from the `ui` part of `messages/`. */
export interface Worded {
  room: RoomState;
  ui(key: string, values?: Record<string, string | number>): string;
}

/** The phrase with this number, or why it cannot be read. */
export function phraseText({ room, ui }: Worded, seq: number): string {
  const phrase = phraseAt(room, seq);
  return shownText(room, seq) ?? ui(`board.${(phrase && whyBarred(phrase)) ?? "erased"}`);
}

export function changeText(worded: Worded, change: ControlChange): string {
  const { ui } = worded;
  const written = (name: string, seq: number): string =>
    `${ui(`controls.written.${name}`)}: ${seq ? `“${phraseText(worded, seq)}”` : ui("controls.written.none")}`;
  return Object.entries(change)
    .map(([name, value]) =>
      writtenControls.some((each) => each === name)
        ? written(name, value as number)
        : ui(`controls.${name}.${value}`),
    )
    .join(" · ");
}

/** The number of an option's label as it stood just before this event. */
export function labelBefore(room: RoomState, id: number, { seq }: RoomEvent): number {
  const option = room.options.find((each) => each.id === id);
  return option ? labelSeqAt(option, seq - 1) : id;
}

/** The line that tells people of one of the room's `notices`. It is empty if they are not to be told. */
export function noticeText(
  worded: Worded,
  event: RoomEvent,
  names: (ids: string[]) => string,
): string {
  const { room } = worded;
  const name = names([event.by]);
  const t: Worded["ui"] = (key, values) => worded.ui(`notice.${key}`, { name, ...values });
  const label = (id: number): string => phraseText(worded, labelBefore(room, id, event));
  if (room.setup.phasesHidden && (event.type === "phase-changed" || event.type === "final-call"))
    return "";
  switch (event.type) {
    case "attendance-changed":
      // The clock removes someone who withdraws, which must not read as being thrown out.
      return t(event.attendance === "removed" && !isStaff(event.by) ? "left" : event.attendance, {
        name: names([event.seat]),
      });
    case "joined":
      return t(event.type, { name: event.name });
    case "go-round-asked":
      return t(event.type, { hat: names([event.hat]) });
    case "go-round-closed":
      return t(event.type, howItClosed(room, event));
    case "lock-set":
      return t(event.locked ? "locked" : "unlocked");
    case "phase-changed":
      // The agreement that changed the phase has a notice of its own.
      return event.reason === "agreed" ? "" : t(event.phase);
    case "extended":
      return t(event.type, { minutes: Math.round(event.seconds / 6) / 10 });
    case "controls-changed":
      return t("controls", { name: names(event.madeBy), change: changeText(worded, event.change) });
    case "options-merged":
      return t(event.type, { option: label(event.option), into: label(event.into) });
    case "option-renamed":
      return t(event.type, { option: label(event.option), to: phraseText(worded, event.seq) });
    case "option-added":
      return t("borrowed", { option: phraseText(worded, event.seq) });
    case "option-removed":
    case "option-restored":
      return t(event.by === byClock ? "unmerged" : event.type, { option: label(event.option) });
    case "motion-opened":
      return t(event.reopens ? "reopen-asked" : event.type);
    case "motion-dropped":
      if (event.overObjection) return t("lapsed");
      return t(event.decisionStands ? "decision-stands" : event.type);
    case "reopened":
      return t(event.by === byClock ? "taken-back" : event.type);
    default:
      return t(event.type);
  }
}
