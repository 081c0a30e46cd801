import { unfitForClass } from "@/core/study/class-check";
import { mayBegin, runClass } from "./class";
import type { Pacing } from "./moment";
import { isInLobby } from "./state";
import { isPresent } from "./time";

/** A class: its host starts each question for everyone at once, and nobody is sent home. */
export const byHost: Pacing = {
  by: "host",
  isExperiment: false,
  inOnePlace: true,
  problems: unfitForClass,
  tick: runClass,
  holdsBack: (plan, person, group) =>
    person.status === "active" &&
    (isInLobby(person, plan) || (plan.steps[person.step]?.meeting ?? 0) > (group?.meeting ?? 0)),
  skips({ plan, endedAt }, { seatedIn }, step, group) {
    const meeting = plan.steps[step]?.meeting ?? 0;
    const lastOver = group ? group.meeting - Number(group.status === "active") : 0;
    return meeting > seatedIn && (Boolean(endedAt) || meeting <= lastOver);
  },
  ending: ({ seatedIn }) => (seatedIn > 0 ? "completed" : "left-behind"),
  // Between questions a group has finished, and the host can start it again.
  isDone: (_group, { endedAt }) => Boolean(endedAt),
  closes: (_group, members, { endedAt }) => (endedAt || members.length === 0 ? "ended" : undefined),
  seats: isPresent,
  begins: mayBegin,
};
