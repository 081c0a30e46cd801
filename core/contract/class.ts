import type { DecisionCounts } from "@/core/room/board";
import type { RoomState } from "@/core/room/state";

export type RoomStage = "waiting" | "divergent" | "convergent" | "paused" | "closed";

export function stageOf({ pausedAt, status, phase }: RoomState): RoomStage {
  return pausedAt ? "paused" : status === "running" ? phase : status;
}

/** As the console names them. */
export const stageNames: Record<RoomStage, string> = {
  waiting: "Getting ready",
  divergent: "Gathering ideas",
  convergent: "Choosing",
  paused: "Paused",
  closed: "Ended",
};

export const stageName = (stage: RoomStage, decided: boolean): string =>
  decided && stage !== "closed" ? "Decided" : stageNames[stage];

/** One room, as the wall shows it. It holds no words that its own people may not read. */
export interface WallRoom {
  id: string;
  groupId: string;
  number: number;
  stage: RoomStage;
  leftMs: number;
  people: number;
  posts: number;
  options: number;
  /** How many options have the most backing, which is several in a tie, and how much each has. */
  leading?: { options: number; backers: number };
  decided?: DecisionCounts;
  /** Its decision or, until it has one, what leads. On the projector, only once the host has let that through. */
  answer?: string;
}

/** Where a class stands. */
export interface Wall {
  title: string;
  language: string;
  stage: "arriving" | "discussing" | "between" | "over";
  /** The question that it is on or last had, from 1. It is 0 before the start. */
  number: number;
  questions: number;
  question?: string;
  /** Everyone who has come and has not been sent away or withdrawn. */
  people: number;
  rooms: WallRoom[];
  /** Each wording, with how many rooms have decided on it, in how many others it leads, and the sum of the decisions' counts. */
  totals: { label: string; decided: number; leading: number; counts: DecisionCounts }[];
}

/** One person, for the host. */
export interface ClassMember {
  id: string;
  /** Their own name, for editors. */
  name?: string;
  pseudonym?: string;
  /** Their group for the present question. */
  groupId?: string;
  here: boolean;
  active: boolean;
  /** They are still in the class, or have finished and can be brought back. */
  movable: boolean;
}
