export interface Tile {
  roomId: string;
  title: string;
  condition: string;
  phase: string;
  leftMs: number;
  postsPerMinute: number;
  balance: { name: string; posts: number }[];
  alerts: string[];
}

export interface OpenCall {
  id: string;
  participantId: string;
  participant: { group: { number: number } | null };
  roomId: string | null;
  postSeq: number | null;
  text: string | null;
}

/** A running study at a glance. */
export interface Overview {
  funnel: { name: string; reached: number; now: number }[];
  endings: { ending: string; count: number }[];
  lobby: { here: number; away: number; checking: number };
  cells: { name: string; active: number; finished: number; failed: number }[];
  spentUsd: number;
  calls: OpenCall[];
  tiles: Tile[];
}

export interface PersonRow {
  id: string;
  status: string;
  step: string;
  group?: number;
  arrivedAt: number;
}

export interface AccessRequest {
  key: string;
  code: string;
  outsideId: string;
}

export interface LogLine {
  at: number;
  who: string;
  what: string;
}
