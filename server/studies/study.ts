import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import { atCap } from "@/core/contract/spending";
import type { Design } from "@/core/study/design";
import type { Outage, Parting } from "@/core/study/lifecycle/state";
import { type Plan, planOf } from "@/core/study/plan";
import type { Library } from "@/server/facilitation/library";
import type { PinnedRef } from "@/server/models/endpoints";
import type { Pins } from "@/server/models/pin";
import { spentUsd } from "@/server/models/spending";
import type { Db, Tx } from "@/server/platform/database/database";
import type { Prisma, Study as StudyRow } from "@/server/platform/database/generated/client";
import { logFault } from "@/server/platform/log";
import type { Outlines } from "@/server/rooms/outlines";
import type { Rooms } from "@/server/rooms/rooms";
import { wake } from "./due-studies";
import { planWording } from "./read-design";
import { fromStored, type StoredDesign } from "./stored-design";

/** What running a study needs. A rehearsal passes its own rooms, clock and presence. */
export interface StudyParts {
  db: Db;
  rooms: Rooms;
  /** Where rooms are spread over several nodes, shows how they stand without loading them here. */
  outlines?: Outlines;
  library: Library;
  /** Whether this participant has the study open in a browser. */
  isHere(participantId: string): boolean;
  /** For someone who was here a moment ago, how their connection ended. */
  partingOf(participantId: string): Parting;
  /** When no server could be reached. Given `tx`, because it may be asked inside a transaction. */
  serverOutages(tx: Tx): Promise<Outage[]>;
  /** Tells these participants' browsers to look again. */
  notify(participantIds: string[]): void;
}

export interface Study
  extends Omit<StudyRow, "design" | "treatments" | "outages" | "pins" | "generalModel"> {
  /** Null for a draft. */
  pins: Pins | null;
  generalModel: PinnedRef | null;
  outages: Outage[];
  design: Design;
  storedDesign: StoredDesign;
  plan: Plan;
  treatments: Record<string, string>;
}

export type Planned = Pick<Study, "id" | "design" | "plan">;
type DesignAndPlan = Pick<Study, "design" | "storedDesign" | "plan">;

/** A launched design changes only with its hash, so its plan is worked out once for each. */
const launched = new LRUCache<string, DesignAndPlan>({ max: 200 });

function planned(row: StudyRow): DesignAndPlan {
  const known = launched.get(row.designHash ?? "");
  if (known) return known;
  const storedDesign = row.design as unknown as StoredDesign;
  const design = fromStored(storedDesign);
  const made = { design, storedDesign, plan: planOf(design, planWording(design)) };
  if (row.designHash) launched.set(row.designHash, made);
  return made;
}

function withPlan(row: Omit<StudyRow, "design">, plan: DesignAndPlan): Study {
  return {
    ...row,
    ...plan,
    outages: row.outages as unknown as Outage[],
    pins: row.pins as unknown as Study["pins"],
    generalModel: row.generalModel as unknown as Study["generalModel"],
    treatments: row.treatments as Study["treatments"],
  };
}

export const studyOf = (row: StudyRow): Study => withPlan(row, planned(row));

/** A design can be large, and every arrival and tick reads its study, so one that is known is not fetched. */
export async function findStudies(db: Tx, where: Prisma.StudyWhereInput): Promise<Study[]> {
  const studies: Study[] = [];
  for (const row of await db.study.findMany({ where, omit: { design: true } })) {
    const known = launched.get(row.designHash ?? "");
    const whole = known ? null : await db.study.findUnique({ where: { id: row.id } });
    if (known) studies.push(withPlan(row, known));
    else if (whole) studies.push(studyOf(whole));
  }
  return studies;
}

export async function findStudy(db: Tx, { id }: { id: string }): Promise<Study | undefined> {
  return (await findStudies(db, { id: { in: [id] } }))[0];
}

/** A study's design and plan alone, which need no query if its hash is known. */
export async function findPlanned(
  db: Tx,
  { id, designHash }: Pick<Study, "id" | "designHash">,
): Promise<Planned | undefined> {
  const known = launched.get(designHash ?? "");
  return known ? { id, ...known } : findStudy(db, { id });
}

const queues = new Map<string, PQueue>();

/**
 * Admission, matching and endings take turns on the study's row, so every race has one winner.
 * They queue here first: a rush that waited in the database would hold every connection.
 * Whatever needs the lock may give the study something to do, so it is then due for a tick.
 */
export async function withStudyLock<T>(
  db: Db,
  studyId: string,
  work: (tx: Tx) => Promise<T>,
): Promise<T> {
  const queue =
    queues.get(studyId) ?? new PQueue({ concurrency: 1 }).on("idle", () => queues.delete(studyId));
  queues.set(studyId, queue);
  const result = await queue.add(() =>
    db.$transaction(async (tx) => {
      await tx.$executeRaw`SELECT 1 FROM studies WHERE id = ${studyId} FOR NO KEY UPDATE`;
      return work(tx);
    }),
  );
  await wake(db, [studyId]).catch(logFault("A study could not be woken"));
  return result;
}

export async function overCap(db: Tx, { id, design }: Study): Promise<boolean> {
  const capUsd = design.recruit.spendingCap;
  return capUsd !== undefined && atCap({ capUsd, usd: await spentUsd(db, id) });
}
