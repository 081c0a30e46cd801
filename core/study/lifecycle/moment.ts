import type { Problem } from "@/core/basics/outcome";
import type { Random } from "@/core/basics/random";
import type { Design } from "@/core/study/design";
import type { Ending } from "@/core/study/endings";
import type { Plan } from "@/core/study/plan";
import type { GroupState, Member, Outage, StudyState, Tick } from "./state";

/** What a study's rules are given besides its state. */
export interface Rules {
  design: Design;
  plan: Plan;
  /** When no server at all could be reached. */
  serverOutages: Outage[];
  newId(): string;
  /** A generator seeded by these words, so the same words always give the same numbers. */
  random(...words: (string | number)[]): Random;
}

/** The working copy that one call of `advance` changes. */
export interface Moment extends StudyState, Rules {
  pacing: Pacing;
  now: number;
  dueAt: number;
}

export type Clocks = Pick<Moment, "design" | "plan" | "outages" | "serverOutages" | "now">;

/** Who sets a study's pace, its lobby or a host, and every rule that depends on it. */
export interface Pacing {
  by: "lobby" | "host";
  /** Groups keep their members and are compared, so the study has a planned size and needs its exact treatments. */
  isExperiment: boolean;
  /** The study's people are in one place. They know each other's names, and their phones lock together. */
  inOnePlace: boolean;
  /** What a design cannot have at this pace. */
  problems(design: Design): Problem[];
  tick(moment: Moment, tick: Tick): void;
  /** Whether they stand before a step that has not been opened for them yet. */
  holdsBack(plan: Plan, person: Member, group?: GroupState): boolean;
  /** Whether a step belongs to a meeting that was held without them, or not at all. */
  skips(moment: Moment, person: Member, step: number, group?: GroupState): boolean;
  /** The ending of someone who has passed the last step. */
  ending(person: Member, group?: GroupState): Ending;
  /** Whether a group will hold no more meetings. */
  isDone(group: GroupState, state: Pick<StudyState, "endedAt">): boolean;
  /** Fits someone who has been reinstated back into their group. */
  rejoin?(moment: Moment, person: Member, group: GroupState): void;
  /** Why a group's open room must close now, if it must. `members` are those whom the group counts on. */
  closes(
    group: GroupState,
    members: Member[],
    state: Pick<StudyState, "endedAt">,
  ): "ended" | "dropout" | undefined;
  /** Whether someone at the door of a room is given a seat in it now. */
  seats(person: Member): boolean;
  /** Whether a room's clock should start. */
  begins(clocks: Clocks, group: GroupState, members: Member[]): boolean;
}
