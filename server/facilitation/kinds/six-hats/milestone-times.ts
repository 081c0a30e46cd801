import type { RoomState } from "@/core/room/state";

export function convergesByClock({ phaseChange, schedule, setup }: RoomState): boolean {
  return !setup.phasesHidden && !phaseChange && schedule.convergesAt < schedule.finalCallAt;
}

/** When the clock next brings convergence or the final call. */
export function nextMilestoneAt(room: RoomState): number {
  if (room.finalCall) return Infinity;
  return convergesByClock(room) ? room.schedule.convergesAt : room.schedule.finalCallAt;
}
