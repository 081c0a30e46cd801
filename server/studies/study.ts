import PQueue from "p-queue";
import { atCap } from "@/core/contract/spending";
import type { Design } from "@/core/study/design";
import type { Outage } from "@/core/study/lifecycle/state";
import { type Plan, planOf } from "@/core/study/plan";
import type { Library } from "@/server/facilitation/library";
import { spentUsd } from "@/server/models/spending";
import type { Db, Tx } from "@/server/platform/database/database";
import type { Study as StudyRow } from "@/server/platform/database/generated/client";
import type { Outlines } from "@/server/rooms/outlines";
import type { Rooms } from "@/server/rooms/rooms";
import { planWording } from "./design";

/** What running a study needs. A rehearsal passes its own rooms, clock and presence. */
export interface StudyParts {
  db: Db;
  rooms: Rooms;
  /** Where rooms are spread over several nodes, shows how they stand without loading them here. */
  outlines?: Outlines;
  library: Library;
  /** Whether this participant has the study open in a browser. */
  isHere(participantId: string): boolean;
  /** Whether they were connected to a node that has gone silent. */
  isCutOff(participantId: string): boolean;
  /** When no server could be reached. Given `tx`, because it may be asked inside a transaction. */
  serverOutages(tx: Tx): Promise<Outage[]>;
  /** Tells these participants' browsers to look again. */
  notify(participantIds: string[]): void;
}

export interface Study extends Omit<StudyRow, "design" | "treatments" | "outages"> {
  outages: Outage[];
  design: Design;
  plan: Plan;
  treatments: Record<string, string>;
}

/** A launched design changes only with its hash, so its plan is worked out once for each. */
const launched = new Map<string, Pick<Study, "design" | "plan">>();

export function studyOf(row: StudyRow): Study {
  const planned = launched.get(row.designHash ?? "") ?? designAndPlan(row);
  if (row.designHash) launched.set(row.designHash, planned);
  return {
    ...row,
    ...planned,
    outages: row.outages as unknown as Outage[],
    treatments: row.treatments as Study["treatments"],
  };
}

function designAndPlan(row: StudyRow): Pick<Study, "design" | "plan"> {
  // A design is stored only after parsing, with every default spelt out.
  const design = row.design as Design;
  return { design, plan: planOf(design, planWording(design)) };
}

export async function findStudy(
  db: Tx,
  where: { id: string } | { code: string },
): Promise<Study | undefined> {
  const row = await db.study.findUnique({ where });
  return row ? studyOf(row) : undefined;
}

const queues = new Map<string, PQueue>();

/**
 * Admission, matching and endings take turns on the study's row, so every race has one winner.
 * They queue here first: a rush that waited in the database would hold every connection.
 */
export function withStudyLock<T>(
  db: Db,
  studyId: string,
  work: (tx: Tx) => Promise<T>,
): Promise<T> {
  const queue = queues.get(studyId) ?? new PQueue({ concurrency: 1 });
  queues.set(studyId, queue);
  return queue.add(() =>
    db.$transaction(async (tx) => {
      await tx.$executeRaw`SELECT 1 FROM studies WHERE id = ${studyId} FOR NO KEY UPDATE`;
      return work(tx);
    }),
  );
}

export async function overCap(db: Tx, { id, design }: Study): Promise<boolean> {
  const capUsd = design.recruit.spendingCap;
  return capUsd !== undefined && atCap({ capUsd, usd: await spentUsd(db, id) });
}
