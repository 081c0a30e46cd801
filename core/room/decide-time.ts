import { limits } from "@/core/basics/limits";
import type { StaffCommand } from "./commands";
import { proposalLastsMs } from "./controls";
import type { NewEvent, Schedule } from "./events";
import { answersDueAt, openGoRound } from "./go-rounds";
import type { Ruling } from "./refusal";
import type { RoomState } from "./state";

export function start(room: RoomState, now: number): NewEvent[] {
  if (room.status !== "waiting") return [];
  const { durationSec, convergeAtPercent, finalCallAtPercent } = room.setup;
  const at = (percent: number): number => now + Math.round(durationSec * 10 * percent);
  const schedule = {
    convergesAt: at(Math.min(convergeAtPercent, finalCallAtPercent)),
    finalCallAt: at(finalCallAtPercent),
    endsAt: at(100),
  };
  return [{ type: "started", schedule }];
}

/** When the group must turn to choosing. One that reopens after half time has until the final call. */
function convergesAt({ phase, phaseChange, schedule }: RoomState): number {
  if (phase === "convergent") return Infinity;
  const reopenedLate = phaseChange && phaseChange.at >= schedule.convergesAt;
  return reopenedLate ? schedule.finalCallAt : schedule.convergesAt;
}

/** When an unanswered proposal to change the AI's controls lapses. Its time starts again after a pause. */
function proposalLapsesAt({ proposal, runningSince }: RoomState): number {
  return proposal ? Math.max(proposal.at, runningSince) + proposalLastsMs : Infinity;
}

/** When the clock next changes this room. */
export function nextDeadline(room: RoomState): number {
  if (room.status !== "running" || room.pausedAt) return Infinity;
  const { finalCallAt, endsAt } = room.schedule;
  const goRound = openGoRound(room);
  const answersDue = goRound ? answersDueAt(room, goRound) : Infinity;
  return Math.min(
    convergesAt(room),
    proposalLapsesAt(room),
    answersDue,
    room.finalCall ? endsAt : finalCallAt,
  );
}

export function dueEvents(room: RoomState, now: number): NewEvent[] {
  if (now < nextDeadline(room)) return [];
  if (now >= room.schedule.endsAt) return [{ type: "closed", reason: "time" }];
  const events: NewEvent[] = [];
  if (now >= convergesAt(room)) {
    events.push({ type: "phase-changed", phase: "convergent", reason: "time" });
  }
  if (now >= proposalLapsesAt(room)) events.push({ type: "change-dropped", lapsed: true });
  if (!room.finalCall && now >= room.schedule.finalCallAt) events.push({ type: "final-call" });
  return events;
}

type TimeCommand = Extract<
  StaffCommand,
  { type: "start" | "pause" | "extend" | "converge" | "end" }
>;

export function decideTime(room: RoomState, command: TimeCommand, now: number): Ruling {
  if (command.type === "start") return start(room, now);
  if (command.type === "end") return [{ type: "closed", reason: "ended" }];
  if (room.status === "waiting") return "not-started";
  if (command.type === "converge")
    return room.phase === "convergent"
      ? []
      : [{ type: "phase-changed", phase: "convergent", reason: "host" }];
  const { schedule, pausedAt } = room;
  const later = (ms: number, convergenceToo: boolean): Schedule => ({
    convergesAt: schedule.convergesAt + (convergenceToo ? ms : 0),
    finalCallAt: schedule.finalCallAt + ms,
    endsAt: schedule.endsAt + ms,
  });
  if (command.type === "extend") {
    // The time goes to the phase that the room is in.
    const next = later(command.seconds * 1000, convergesAt(room) === schedule.convergesAt);
    if (next.endsAt - room.startedAt > limits.roomMinutes * 60_000) return "over-time";
    return [{ type: "extended", seconds: command.seconds, schedule: next }];
  }
  if (command.paused) return pausedAt ? [] : [{ type: "paused" }];
  return pausedAt ? [{ type: "resumed", schedule: later(now - pausedAt, true) }] : [];
}
