import { oneLine } from "@/core/basics/text";
import { openOptions } from "@/core/room/board";
import type { Option, RoomState } from "@/core/room/state";
import { gap } from "@/core/room/words";
import type { Language } from "@/server/platform/language";

export function quoted(language: Language, options: Option[]): string {
  return language.list(
    options.map(({ label }) => language.say("quote", { label: label ? oneLine(label) : gap })),
  );
}

/** Chooses between the forms of a line that mentions the board. */
export function boardState(room: RoomState): "none" | "empty" | "yes" | "fixed" | "ranking" {
  const { board, answer, options } = room.setup;
  if (!board) return "none";
  if (openOptions(room).length === 0) return "empty";
  return answer === "ranking" ? answer : options ? "fixed" : "yes";
}
