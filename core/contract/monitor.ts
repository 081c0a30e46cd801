import type { RoomStage } from "./class";
import type { HelpMessage } from "./screens";
import type { Spending } from "./spending";

export interface Tile {
  roomId: string;
  title: string;
  condition: string;
  phase: RoomStage;
  decided: boolean;
  leftMs: number;
  postsPerMinute: number;
  balance: { name: string; posts: number }[];
  alerts: string[];
}

/** How staff can tell who a participant is. */
export interface PersonLabel {
  id: string;
  /** Their name in the room. */
  pseudonym?: string;
  group?: number;
  /** Their outside id or roster name, for editors. */
  known?: string;
}

export interface Conversation {
  person: PersonLabel;
  messages: HelpMessage[];
}

/** A running study at a glance. */
export interface Overview {
  funnel: { name: string; reached: number; now: number }[];
  endings: { ending: string; count: number }[];
  /** Only a lab has `seats`. */
  places: { taken: number; all: number; seats?: number };
  lobby: { here: number; away: number; checking: number };
  cells: { name: string; active: number; finished: number; failed: number }[];
  spending: Spending;
  /** Someone has been cut off by a fault, and is not back yet. */
  outage: boolean;
  /** How many groups have had a group step for which the model wrote nothing. */
  groupsWithoutText: number;
  /** If there are any, a sentence for each use of a model in which calls failed. */
  failedCalls: string[];
  tiles: Tile[];
}

export interface PersonRow extends PersonLabel {
  status: string;
  step: string;
  leftBehind: boolean;
  mayReinstate: boolean;
  arrivedAt: number;
}

export interface AccessRequest {
  key: string;
  code: string;
  person: PersonLabel;
}

/** Who is waiting for a researcher in one study. */
export interface StudyNeeds {
  id: string;
  title: string;
  /** The researcher may answer them. */
  edits: boolean;
  conversations: Conversation[];
  requests: AccessRequest[];
}

export interface LogLine {
  at: number;
  who: string;
  what: string;
}

/** How many people a study can take. In a lab, nobody can come without a seat. */
export function capacity(places: number, seats = Infinity): string {
  const [count, what] = seats <= places ? [seats, "seat"] : [places, "place"];
  return `${count} ${what}${count === 1 ? "" : "s"}`;
}

/** A study as a list shows it. */
export interface StudySummary {
  id: string;
  title: string;
  status: string;
  simulated: boolean;
  /** It is a class, and has been launched. */
  isClass: boolean;
  rehearsalOf: string | null;
  // biome-ignore lint/style/noRestrictedGlobals: naming the type reads no clock
  createdAt: Date;
  _count: { participants: number };
}
