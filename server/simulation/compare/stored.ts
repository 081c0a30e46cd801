// A comparison's rows, as the rest of this folder reads them.

import { type Outcome, succeed } from "@/core/basics/outcome";
import type { PairFigures, PairRow } from "@/core/contract/compare";
import type { Recording } from "@/server/files/transcripts/recording";
import type { Db } from "@/server/platform/database/database";
import type { ComparedPair, Comparison } from "@/server/platform/database/generated/client";
import { fingerprint } from "@/server/platform/tokens";
import type { Work } from "./pair";
import type { Plan } from "./plan";
import type { RoomTalk, StudyTalk } from "./study-talk";

export interface StoredPlan extends Plan {
  /** Where the discussions came from, in words. */
  source: string;
  /** How many discussions are worked on at a time. */
  atOnce: number;
  /** If A is a draft from the editor: what the editor was opened on, and the connection that the draft chose. */
  editing?: { from: string; endpointId?: string };
}

export const planOf = ({ plan }: Pick<Comparison, "plan">): StoredPlan =>
  plan as unknown as StoredPlan;

export async function pairRows(db: Db, comparisonId: string): Promise<PairRow[]> {
  const rows = await db.comparedPair.findMany({
    where: { comparisonId },
    select: { number: true, name: true, figures: true, failure: true },
    orderBy: { number: "asc" },
  });
  return rows.map(({ number, name, figures, failure }) => ({
    number,
    id: name,
    figures: (figures as PairFigures | null) ?? undefined,
    failure: failure ?? undefined,
  }));
}

export interface OpenedPair extends RoomTalk {
  /** What to store with new work, to tell later whether the talk is still the same. */
  talkHash?: string;
  /** Absent if it was done before a post was hidden or a mask was added, since it may quote those. */
  work?: Work;
}

export async function openPair(pair: ComparedPair, talk: StudyTalk): Promise<Outcome<OpenedPair>> {
  const work = (pair.work as Work | null) ?? undefined;
  if (!pair.roomId) return succeed({ recording: pair.recording as unknown as Recording, work });
  const read = await talk.read(pair.roomId, pair.name);
  if (!read.ok) return read;
  const talkHash = fingerprint(read.value.recording ?? null);
  return succeed({ ...read.value, talkHash, work: talkHash === pair.talkHash ? work : undefined });
}
