import { needHost } from "@/core/study/class-check";
import { meetingAfter } from "@/core/study/plan";
import { takeAttendance } from "./attendance";
import { runLobby } from "./lobby";
import type { Pacing } from "./moment";
import { runRounds } from "./rounds";
import { isAtDoor, meetingsHeld } from "./state";
import { isCancelled } from "./steps";

/** Groups form as people arrive, and each goes through the rounds at its own pace. */
export const byLobby: Pacing = {
  by: "lobby",
  isExperiment: true,
  inOnePlace: false,
  problems: needHost,
  tick(moment, tick) {
    takeAttendance(moment, tick);
    runRounds(moment, tick);
    runLobby(moment, tick);
  },
  holdsBack: () => false,
  skips: ({ plan: { steps } }, { leftBehind, seatedIn }, step, group) =>
    isCancelled(steps[step], group) || (leftBehind && (steps[step]?.meeting ?? 0) > seatedIn),
  ending: ({ leftBehind }, group) =>
    leftBehind ? "left-behind" : group?.status === "failed" ? "group-ended" : "completed",
  isDone: ({ status }) => status !== "active",
  rejoin({ plan, now }, person, group) {
    const next = meetingAfter(plan, person.seatedIn, group.cell);
    person.leftBehind ||= next !== undefined && next <= meetingsHeld(group);
    if (group.gatheringSince !== null && !person.leftBehind) group.gatheringSince = now;
  },
  closes: ({ status }) => (status === "failed" ? "dropout" : undefined),
  seats: () => true,
  begins: ({ plan }, group, members) => members.every((person) => isAtDoor(person, group, plan)),
};
