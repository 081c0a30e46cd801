import { limits } from "@/core/basics/limits";
import { majority } from "./board";
import type { SeatCommand } from "./commands";
import type { ControlChange, WrittenControl } from "./controls";
import { type Actor, isStaff, type NewEvent } from "./events";
import { type Ruling, textRefusal } from "./refusal";
import { isHost, type RoomState } from "./state";
import { tally } from "./vote";

/** Whether someone changes the AI's controls outright, by calling a vote, or not at all. */
export function controlPower(room: RoomState, by: Actor): "change" | "vote" | "none" {
  const access = room.setup.controlAccess;
  if (access === "nobody") return "none";
  if (access === "anyone" || isStaff(by)) return "change";
  if (access === "vote") return "vote";
  return isHost(room, by) ? "change" : "none";
}

/** Whether a new proposal from `by` would wipe out someone else's proposal or vote. */
export function voteUnderWay({ proposal }: RoomState, by: Actor): boolean {
  const involved = proposal ? [proposal.by, ...Object.keys(proposal.votes)] : [];
  return involved.some((other) => other !== by);
}

type ControlCommand = Extract<SeatCommand, { type: "change-controls" | "answer-proposal" }>;

export function decideControls(room: RoomState, by: Actor, command: ControlCommand): Ruling {
  const power = controlPower(room, by);
  if (power === "none") return "not-allowed";
  if (command.type === "change-controls") {
    const change: ControlChange = { ...command.change };
    const written: NewEvent[] = [];
    for (const [name, text] of Object.entries(command.written ?? {})) {
      const refusal = room.setup.usesModel
        ? text && textRefusal(text, limits.reasonChars)
        : "not-allowed";
      if (refusal) return refusal;
      if (text) written.push({ type: "instruction-written", text });
      change[name as WrittenControl] = text ? room.seq + written.length : 0;
    }
    if (Object.keys(change).length === 0) return "invalid";
    if (power === "change") return [...written, { type: "controls-changed", change, madeBy: [by] }];
    if (voteUnderWay(room, by)) return "change-open";
    return [...written, { type: "change-proposed", change }, { type: "change-voted", yes: true }];
  }
  if (!room.proposal) return [];
  if (room.proposal.id !== command.proposal) return "gone";
  if (power === "vote") return [{ type: "change-voted", yes: command.yes }];
  if (!command.yes) return [{ type: "change-dropped" }];
  return [{ type: "controls-changed", change: room.proposal.change, madeBy: [by] }];
}

export function settleProposal(room: RoomState): NewEvent[] {
  if (!room.proposal) return [];
  const { result, yes } = tally(room, room.proposal, majority(room));
  if (result === "open") return [];
  if (result === "lost") return [{ type: "change-dropped" }];
  return [{ type: "controls-changed", change: room.proposal.change, madeBy: yes }];
}
