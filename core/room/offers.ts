import { capitalised } from "@/core/basics/text";
import { optionAt, optionLabelled } from "./board";
import type { SeatCommand } from "./commands";
import type { RoomState } from "./state";
import { shownText } from "./words";

export type NumberedOffer = RoomState["offers"][number];

/** What one tap on an offer would do, unless the room has moved on from it. */
export function acceptance(
  room: RoomState,
  { seq, seat, post, option: id, words }: NumberedOffer,
): { label: string; command: SeatCommand } | undefined {
  const said = shownText(room, post);
  if (said === undefined || room.status !== "running" || room.decision) return undefined;
  if (words) {
    const label = capitalised(said.slice(...words));
    return optionLabelled(room, label)
      ? undefined
      : { label, command: { type: "add-option", text: label, post } };
  }
  const option = optionAt(room, id ?? 0);
  if (!option?.label || option.labelSeq > seq || option.stances[seat]) return undefined;
  return {
    label: option.label,
    command: { type: "set-stance", option: option.id, stance: "back", seen: room.seq },
  };
}
