// One discussion's way through a comparison: its moments, both replays, and a reading in each order.

import { type Both, type Side, sides } from "@/core/contract/compare";
import { failuresIn } from "@/server/analysis/coding-job";
import type { Treatment } from "@/server/facilitation/treatment";
import type { Recording } from "@/server/files/transcripts/recording";
import { ModelFailure } from "@/server/models/consultation";
import type { Fault } from "@/server/models/model";
import type { Conditions } from "../replay";
import { type Judge, lookAlike, type Moment, type Reading } from "./judge";
import { replaySide, type SideRun } from "./replay-side";

export interface Judged {
  moments: Moment[];
  runs: Both<SideRun>;
  /** By the side that the judge was shown first. */
  readings: Both<Reading>;
}

/** The parts of `Judged` that are finished. None of them is paid for twice. */
export interface Work {
  moments?: Moment[];
  runs?: Partial<Judged["runs"]>;
  readings?: Partial<Judged["readings"]>;
}

export interface Contest {
  sides: Both<{ title: string; treatment: Treatment; model?: Conditions["model"] }>;
  judge: Judge;
  latencyMs?: number;
}

type PairOutcome = { judged: Judged } | { failure: string; fault?: Fault };

export const other = (side: Side): Side => (side === "a" ? "b" : "a");

/** Says whose model failed. */
function blaming<T>(whose: string, work: Promise<T>): Promise<T> {
  return work.catch((error) => {
    if (!(error instanceof ModelFailure)) throw error;
    throw new ModelFailure(`${whose}: ${error.message}`, error.fault);
  });
}

/** Lets both sides finish even if one fails, so that what the other has cost is kept. */
async function onBothSides(step: (side: Side) => Promise<void>): Promise<void> {
  const tried = await Promise.allSettled(sides.map(step));
  if (failuresIn(tried).length > 0) throw tried.find((each) => each.status === "rejected")?.reason;
}

async function finish(
  recording: Recording,
  { sides: entrants, judge, latencyMs }: Contest,
  work: Required<Omit<Work, "moments">> & Work,
  keep: () => Promise<void>,
): Promise<void> {
  if (!work.moments) {
    work.moments = await blaming("The judge", judge.moments(recording));
    await keep();
  }
  await onBothSides(async (side) => {
    if (work.runs[side]) return;
    const { title, treatment, model } = entrants[side];
    work.runs[side] = await blaming(title, replaySide(recording, treatment, { model, latencyMs }));
    await keep();
  });
  const { moments, runs } = work as Judged;
  const alike = lookAlike(recording, runs.a.posts, runs.b.posts);
  await onBothSides(async (side) => {
    if (work.readings[side] || (alike && side === "b")) return;
    const reading = judge.read(recording, moments, runs[side].posts, runs[other(side)].posts);
    work.readings[side] = await blaming("The judge", reading);
    await keep();
  });
  // Two versions that are the same get one reading for both orders, which makes them a tie.
  work.readings.b ??= work.readings.a;
}

/** Goes on from `begun`, and hands `keep` the work each time that a part of it is finished. */
export async function judgePair(
  recording: Recording | undefined,
  contest: Contest,
  begun: Work = {},
  keep: (work: Work) => Promise<void> = async () => {},
): Promise<PairOutcome> {
  if (!recording?.messages.length) return { failure: "Nobody posted" };
  const work = { moments: begun.moments, runs: { ...begun.runs }, readings: { ...begun.readings } };
  let kept = Promise.resolve();
  // Writes take turns, so that an earlier one cannot land on top of a later one.
  const keepInTurn = (): Promise<void> => {
    kept = kept.then(() => keep(work));
    return kept;
  };
  try {
    await finish(recording, contest, work, keepInTurn);
    return { judged: work as Judged };
  } catch (error) {
    if (!(error instanceof ModelFailure)) throw error;
    return { failure: error.message, fault: error.fault };
  }
}
