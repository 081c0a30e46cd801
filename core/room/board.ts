import { comparable } from "@/core/basics/text";
import { type Option, present, type RoomState } from "./state";

export function openOptions(room: RoomState): Option[] {
  return room.options.filter(
    (option) => option.mergedInto === undefined && option.withheld !== "hidden",
  );
}

export function optionAt(room: RoomState, id: number): Option | undefined {
  return openOptions(room).find((option) => option.id === id);
}

/** Finds merged options too, so that a duplicate is not added back. */
export function optionLabelled(room: RoomState, label: string): Option | undefined {
  const wanted = comparable(label);
  return room.options.find((option) => option.label && comparable(option.label) === wanted);
}

/** The seats still in the room that take this stance on an option. */
export function taking(room: RoomState, option: Option, stance: "back" | "object"): string[] {
  return present(room)
    .map((person) => person.seat)
    .filter((seat) => option.stances[seat]?.stance === stance);
}

/** Like `taking`, for showing. Someone who lost their connection no longer counts, but what they said stays in view. */
export function holders(room: RoomState, option: Option, stance: "back" | "object"): string[] {
  return room.people
    .filter(
      ({ seat, attendance }) => attendance !== "removed" && option.stances[seat]?.stance === stance,
    )
    .map(({ seat }) => seat);
}

export function rankedOptions(room: RoomState): Option[] {
  const backing = (option: Option): number => taking(room, option, "back").length;
  return openOptions(room).toSorted((a, b) => backing(b) - backing(a));
}

/** The options that the group has ratified, in the board's order. Empty while there is no decision. */
export function chosenOptions({ options, decision }: RoomState): Option[] {
  return decision ? options.filter(({ id }) => decision.options.includes(id)) : [];
}

export function optionsToChoose(room: RoomState): number {
  return room.setup.rule === "top-n" ? room.setup.topN : 1;
}

/** One person left alone cannot speak for a group. */
export function quorum(room: RoomState): number {
  return room.people.length > 1 ? 2 : 1;
}

export function majority(room: RoomState): number {
  return Math.floor(present(room).length / 2) + 1;
}

export function votesToDecide(room: RoomState): number {
  const byRule = room.setup.rule === "unanimity" ? present(room).length : majority(room);
  return Math.max(byRule, quorum(room));
}

/** The options that the board already points to, if their backing would carry a vote. */
export function apparentAgreement(room: RoomState): Option[] | undefined {
  const count = optionsToChoose(room);
  const ranked = rankedOptions(room);
  const backing = ranked.map((option) => taking(room, option, "back").length);
  const weakest = backing[count - 1] ?? 0;
  const clearLead = weakest > (backing[count] ?? 0);
  return weakest >= votesToDecide(room) && clearLead ? ranked.slice(0, count) : undefined;
}

/** True once fresh ideas would unsettle the group rather than help it. */
export function isSettling(room: RoomState): boolean {
  return Boolean(
    room.phase === "convergent" || room.motion || room.decision || apparentAgreement(room),
  );
}
