import { limits } from "@/core/basics/limits";
import {
  makesDecision,
  mayDisplaceMotion,
  mayGatherIdeas,
  openOptions,
  optionAt,
  optionsToChoose,
  votesToDecide,
} from "./board";
import type { SeatCommand } from "./commands";
import type { Attendance, NewEvent } from "./events";
import { settleFinish } from "./finish";
import { absentObjectors, objectionsTo } from "./objections";
import { type Ruling, textRefusal } from "./refusal";
import { type Motion, present, type RoomState } from "./state";
import { tally } from "./vote";

type BoardCommand = Extract<SeatCommand, { type: "set-stance" | "move" | "vote" | "reopen" }>;

/** Rules on one person's stances and votes. Every event here speaks for that person alone. */
export function decideBoard(room: RoomState, seat: string, command: BoardCommand): Ruling {
  if (!room.setup.board) return "not-allowed";
  const { motion } = room;
  switch (command.type) {
    case "set-stance": {
      const { option, stance, text, seen } = command;
      if (!standsAsSeen(room, option, seen)) return "gone";
      const refusal = text ? textRefusal(text, limits.reasonChars) : undefined;
      const set: NewEvent = { type: "stance-set", option, stance, text: text || undefined };
      const confirmed = motion?.options.includes(option) && motion.votes[seat];
      return refusal ?? (stance === "object" && confirmed ? [set, voted(false)] : [set]);
    }
    case "move":
      return move(room, seat, [...new Set(command.options)], command.seen);
    case "vote":
      // A vote that arrives after its motion has ended is ignored, since the room already shows the result.
      if (!motion) return [];
      if (motion.id !== command.motion) return "gone";
      return command.yes ? confirm(room, seat, motion.options) : [voted(false)];
    case "reopen":
      return reopen(room, seat);
  }
}

const voted = (yes: boolean): NewEvent => ({ type: "motion-voted", yes });
const ideasAgain: NewEvent = { type: "phase-changed", phase: "divergent", reason: "reopened" };

/**
 * Whether an option still has the label that the sender saw. A click that crossed with a rename was
 * meant for other words.
 */
function standsAsSeen(room: RoomState, id: number, seen = room.seq): boolean {
  const option = optionAt(room, id);
  return option !== undefined && option.labelSeq <= seen;
}

function objectsTo(room: RoomState, seat: string, options: number[]): number[] {
  const own = objectionsTo(room, options).filter((objection) => objection.seat === seat);
  return [...new Set(own.map(({ option }) => option))];
}

/** Confirming withdraws one's own objection. */
function confirm(room: RoomState, seat: string, options: number[]): NewEvent[] {
  const withdraw = (option: number): NewEvent => ({ type: "stance-set", option, stance: "none" });
  return [voted(true), ...objectsTo(room, seat, options).map(withdraw)];
}

function move(room: RoomState, seat: string, options: number[], seen?: number): Ruling {
  if (!options.every((id) => standsAsSeen(room, id, seen))) return "gone";
  const wanted = Math.min(optionsToChoose(room), openOptions(room).length);
  if (!makesDecision(room, options.length, wanted)) return "wrong-count";
  const same = (ids: number[] = []): boolean =>
    ids.length === options.length &&
    options.every((id, place) =>
      room.setup.answer === "ranking" ? ids[place] === id : ids.includes(id),
    );
  if (same(room.decision?.options)) return [];
  if (same(room.motion?.options)) return confirm(room, seat, options);
  if (absentObjectors(room, options).some((other) => other !== seat)) return "objection-stands";
  if (!mayDisplaceMotion(room, seat)) return "vote-open";
  return [{ type: "motion-opened", options }, ...confirm(room, seat, options)];
}

/** Taking a decision back is put to the group. Without one, anyone may go back to gathering ideas. */
function reopen(room: RoomState, seat: string): Ruling {
  if (room.motion?.reopens) return [voted(true)];
  if (!room.decision && !mayGatherIdeas(room)) return [];
  if (!mayDisplaceMotion(room, seat)) return "vote-open";
  if (room.decision) return [{ type: "motion-opened", options: [], reopens: true }, voted(true)];
  return [{ type: "reopened", ideasOnly: true }, ideasAgain];
}

function dropped(room: RoomState, overObjection = false): NewEvent {
  return {
    type: "motion-dropped",
    decisionStands: room.decision && true,
    overObjection: overObjection || undefined,
  };
}

/** A lost connection must not carry a vote over someone who is against it. It can be proposed again. */
export function motionAfterLeaving(
  room: RoomState,
  seat: string,
  attendance: Attendance,
): NewEvent[] {
  const { motion } = room;
  // A removed person's proposal goes with them, unless someone else has confirmed it.
  const backedByOthers = Object.entries(motion?.votes ?? {}).some(
    ([voter, yes]) => yes && voter !== seat,
  );
  if (attendance === "removed" && motion?.by === seat && !backedByOthers) return [dropped(room)];
  const against =
    motion && (motion.votes[seat] === false || objectsTo(room, seat, motion.options).length > 0);
  return against ? [dropped(room, true)] : [];
}

function settleMotion(room: RoomState, motion: Motion): NewEvent[] {
  const { result, yes: confirmedBy } = tally(room, motion, votesToDecide(room));
  const offTheBoard = !motion.options.every((id) => optionAt(room, id));
  const blocked = absentObjectors(room, motion.options).length > 0;
  if (result === "lost" || offTheBoard || blocked) return [dropped(room, blocked)];
  if (result === "open") return [];
  if (motion.reopens) return [{ type: "reopened" }, ...(mayGatherIdeas(room) ? [ideasAgain] : [])];
  const among = present(room).map((person) => person.seat);
  const decided: NewEvent = { type: "decided", options: motion.options, among, confirmedBy };
  if (room.phase === "convergent") return [decided];
  return [decided, { type: "phase-changed", phase: "convergent", reason: "agreed" }];
}

/** The events that people's votes now call for: a decision, its undoing, a dropped motion or an early finish. */
export function settleBoard(room: RoomState): NewEvent[] {
  const events = room.motion ? settleMotion(room, room.motion) : [];
  // People were ready to finish on the decision that stood, and not on its undoing.
  const overturned =
    room.decision && events.some(({ type }) => type === "decided" || type === "reopened");
  return overturned ? events : [...events, ...settleFinish(room)];
}
