import { comparable } from "@/core/basics/text";
import { type Option, type RoomState, stillCounts, type TakenStance } from "./state";
import { phraseAt } from "./words";

/** Someone's objection, and the option on which it is recorded. */
export interface Objection {
  seat: string;
  option: number;
}

/** Whether `merged` has been merged into `id`, directly or by way of another option. */
function isMergedInto(room: RoomState, merged: Option, id: number): boolean {
  const next = room.options.find((option) => option.id === merged.mergedInto);
  return next !== undefined && (next.id === id || isMergedInto(room, next, id));
}

/**
 * The objections that stand against these options. Renaming or merging an option, or taking it off
 * the board and adding its words again, sheds none: only its owner's own answer does.
 */
export function objectionsTo(room: RoomState, ids: number[]): Objection[] {
  const wording = (labelSeq: number): string | number =>
    comparable(phraseAt(room, labelSeq)?.text ?? "") || labelSeq;
  return room.options
    .filter(({ id }) => ids.includes(id))
    .flatMap((wanted) =>
      room.options.flatMap((option) => {
        const isPart = option === wanted || isMergedInto(room, option, wanted.id);
        const taken: Record<string, TakenStance & { labelSeq?: number }> = {
          ...option.earlier,
          ...option.stances,
        };
        return Object.entries(taken)
          .filter(([seat, { stance, labelSeq = option.labelSeq }]) => {
            const stands = stance === "object" && wanted.stances[seat]?.stance !== "back";
            return stands && (isPart || wording(labelSeq) === wording(wanted.labelSeq));
          })
          .map(([seat]) => ({ seat, option: option.id }));
      }),
    )
    .filter(({ seat }) => room.people.some((each) => each.seat === seat && stillCounts(each)));
}

/**
 * Where everyone must agree: the seats that are away and object to one of these options, which
 * therefore cannot be decided. Those who are here have their say in the vote itself.
 */
export function absentObjectors(room: RoomState, ids: number[]): string[] {
  const away = room.people.filter(({ attendance }) => attendance === "left");
  if (room.setup.rule !== "unanimity" || away.length === 0) return [];
  const objecting = new Set(objectionsTo(room, ids).map(({ seat }) => seat));
  return away.map(({ seat }) => seat).filter((seat) => objecting.has(seat));
}
