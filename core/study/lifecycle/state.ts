import type { Ending } from "@/core/study/endings";
import type { Candidate } from "@/core/study/matching";
import type { Plan } from "@/core/study/plan";

/** A stretch of time in which someone had the study open. It has no end while they still do. */
export type Visit = [from: number, to: number | null];

/** A stretch of time in which people could not take part, through our fault. */
export interface Outage {
  from: number;
  /** Null while it lasts. */
  to: number | null;
}

/** A stretch of someone's absence that is not held against them. */
export interface Excuse {
  from: number;
  /** When the excuse ended or, while it lasts, when it will run out. */
  to: number;
  /** They were cut off by a fault, or their request to change device had not been answered. */
  why: "cut-off" | "request";
}

/** How a page's connection ended: it said goodbye, it fell silent, or the node that it was on failed. */
export type Parting = "goodbye" | "vanished" | "cut-off";

/** Someone's group in a round. A move during the round adds a second one. */
export interface Membership {
  round: number;
  groupId: string;
}

/** All that decides where a participant stands. Times are milliseconds since 1970. */
export interface Member {
  id: string;
  status: "active" | Ending;
  /** An index into the plan's steps. */
  step: number;
  /** When they arrived, last finished a step, or were let back in. */
  movedAt: number;
  endedAt: number | null;
  visits: Visit[];
  excuses: Excuse[];
  /** When their present or last wait in the lobby began. */
  lobbyAt: number | null;
  /** How long they waited in the lobby and for slow members, not counting a wait that is still going on. */
  waitedMs: number;
  /** The ready check that they are part of, which others share. */
  checkId: string | null;
  checkEndsAt: number | null;
  ready: boolean;
  /**
   * They missed a ready check, and count as absent until they say that they are back. In a class:
   * they have been gone for the grace period, and their room does not count on them until they return.
   */
  away: boolean;
  /** Their present group, or their last. */
  groupId: string | null;
  /** Every group that they have been in, oldest first. Entries are never removed. */
  memberships: Membership[];
  place: number | null;
  /** The last meeting in which they had a seat. */
  seatedIn: number;
  /** Their group has gone on without them, and they are finishing their own pages. */
  leftBehind: boolean;
}

export interface GroupState {
  id: string;
  number: number;
  cell: number;
  status: "active" | "finished" | "failed";
  /** The meeting that it is holding or gathering for, or else its last. */
  meeting: number;
  relaxed: boolean;
  formedAt: number;
  /** When its first member was ready for the present meeting. */
  gatheringSince: number | null;
  /** When its present countdown stood still, because a member that it waits for was excused. */
  holds: Outage[];
}

/** The part of a study that a happening concerns: some people in order of arrival, and their groups. */
export interface StudyState {
  people: Member[];
  groups: GroupState[];
  /** When the whole study stood still, as it does while it is closed after a restore. */
  outages: Outage[];
  /** When a class ended. */
  endedAt?: number | null;
  /** After a tick that changed nothing: the earliest that time alone can change anything. It is not stored. */
  dueAt?: number;
}

/** What the kernel needs to know of a group's present meeting: its room, or its group step. */
export interface MeetingFacts {
  meeting: number;
  /** A room that was closed before its start, or for want of people, is "abandoned". */
  status: "waiting" | "running" | "held" | "abandoned";
  seats: string[];
}

/** What the server sees when it looks at a study. */
export interface Tick {
  type: "tick";
  /** Who has the study open. */
  here: ReadonlySet<string>;
  /** For the others, how their last connection ended. */
  partings: ReadonlyMap<string, Parting>;
  /** Who has asked to carry on in another browser, and has had no answer. */
  asking: ReadonlySet<string>;
  /** This node has only just started or reconnected, so it cannot yet say that anyone has left. */
  warmingUp: boolean;
  /** By group. A discussion whose room has not been made yet is missing. */
  meetings: ReadonlyMap<string, MeetingFacts>;
  /** False at the spending cap. */
  mayMatch: boolean;
  /** By participant: the answers and roster attributes on which groups are mixed or matched. */
  traits: ReadonlyMap<string, Candidate["traits"]>;
  /** How many groups have been formed, and how many in each cell have not failed. */
  formed: Readonly<{ total: number; inCells: readonly number[] }>;
}

/** What the host of a class does. Each concerns the whole class. */
export type HostAct =
  | { type: "question-started"; question: number }
  | { type: "gathered" }
  | { type: "moved"; id: string; groupId: string }
  | { type: "class-ended" };

export type Happening = Tick | HostAct | Personal;

/** What happens to one person. */
export type Personal =
  | { type: "finished-step"; id: string; step: number }
  /** They answered the ready check, or said that they are back. */
  | { type: "confirmed"; id: string }
  /** By their own answer or act, or by a researcher's. */
  | { type: "ended"; id: string; ending: Ending }
  | { type: "reinstated"; id: string };

export const noCheck = { checkId: null, checkEndsAt: null, ready: false };

export function newMember(id: string, now: number): Member {
  return {
    id,
    status: "active",
    step: 0,
    movedAt: now,
    endedAt: null,
    visits: [],
    excuses: [],
    lobbyAt: null,
    waitedMs: 0,
    ...noCheck,
    away: false,
    groupId: null,
    memberships: [],
    place: null,
    seatedIn: 0,
    leftBehind: false,
  };
}

export type Grouped = Pick<Member, "groupId" | "memberships">;

/** Every group that someone has been in. Only in a class can there be more than one. */
export function groupsOf({ groupId, memberships }: Grouped): string[] {
  return [...new Set([...memberships.map((each) => each.groupId), ...(groupId ? [groupId] : [])])];
}

/** The group in which someone ended a round or, outside their rounds, their latest. */
export function groupIn({ groupId, memberships }: Grouped, round?: number): string | null {
  return memberships.findLast((each) => each.round === round)?.groupId ?? groupId;
}

export function isInLobby({ status, step }: Pick<Member, "status" | "step">, plan: Plan): boolean {
  return status === "active" && step === plan.lobbyStep;
}

export function isAtConsent({ step }: Member, plan: Plan): boolean {
  return plan.steps[step]?.kind === "consent";
}

/** Whether their group still counts on them. */
export function isInRounds({ status, leftBehind }: Member, group: GroupState | undefined): boolean {
  return status === "active" && !leftBehind && group?.status === "active";
}

/** Every meeting up to this one is over, or is not part of the group's cell. */
export function meetingsHeld({ status, meeting }: GroupState): number {
  return status === "finished" ? meeting : meeting - 1;
}

export function isAtDoor(person: Member, { meeting }: GroupState, plan: Plan): boolean {
  return person.step === plan.meetings[meeting - 1];
}

/** Whether they are ready for a meeting that is held up by another member. */
export function waitsForOthers(person: Member, group: GroupState, plan: Plan): boolean {
  return (
    group.gatheringSince !== null && isInRounds(person, group) && isAtDoor(person, group, plan)
  );
}

/** Someone who was dropped before they had a group let nobody down, and may come back unasked. */
export function mayComeBack({
  status,
  groupId,
}: {
  status: string;
  groupId: string | null;
}): boolean {
  return status === "dropped" && groupId === null;
}
