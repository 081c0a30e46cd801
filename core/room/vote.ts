import { present, type RoomState, type Vote } from "./state";

export interface Tally {
  result: "carried" | "lost" | "open";
  yes: string[];
}

/** Counts only the people still in the room. */
export function tally(room: RoomState, { votes }: Vote, needed: number): Tally {
  const seats = present(room).map((person) => person.seat);
  const yes = seats.filter((seat) => votes[seat] === true);
  const no = seats.filter((seat) => votes[seat] === false).length;
  if (yes.length >= needed) return { result: "carried", yes };
  return { result: no > 0 && seats.length - no < needed ? "lost" : "open", yes };
}
