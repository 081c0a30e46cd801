import { setTimeout as sleep } from "node:timers/promises";
import { dollars } from "@/core/contract/spending";
import { ownFaults } from "@/server/analysis/model-jobs";
import type { Endpoints } from "@/server/models/endpoints";
import { faults } from "@/server/models/model";
import type { Db } from "@/server/platform/database/database";
import type { ComparedPair } from "@/server/platform/database/generated/client";
import { Prisma } from "@/server/platform/database/generated/client";
import type { JobKind, Stepped } from "@/server/platform/jobs";
import { logFault } from "@/server/platform/log";
import { type Contest, judgePair, type Work } from "./pair";
import { contestOf, type Purse } from "./plan";
import { type OpenedPair, openPair, planOf } from "./stored";
import type { StudyTalk } from "./study-talk";
import { figuresOf } from "./verdict";

export interface Comparing {
  id: string;
  /** How many steps in a row have found an erasure under way. */
  waits?: number;
}

/** Why a discussion was left without a verdict, where that could stop the whole comparison. */
interface Setback {
  kind: "outage" | "study-cap" | "erasing";
  cause: string;
}

const waitMs = 2_000;
const mostWaits = 15;

/** An erasure has changed a room since it was read, so what was made from it must not be stored. */
class Erased extends Error {}

/** Works through a comparison a few discussions a step. Each finished part is stored at once. */
export class ComparisonJob implements JobKind<Comparing> {
  readonly lane = "model";

  constructor(
    private readonly db: Db,
    private readonly endpoints: Endpoints,
    private readonly talk: StudyTalk,
  ) {}

  /** Trying again by itself could pay for the same calls each minute. */
  giveUp(state: Comparing): Comparing {
    return state;
  }

  async step({ id, waits = 0 }: Comparing): Promise<Stepped<Comparing>> {
    const { db } = this;
    const state = { id };
    const stop = async (stoppedBy: string): Promise<Stepped<Comparing>> => {
      await db.comparison.updateMany({ where: { id, stoppedBy: null }, data: { stoppedBy } });
      return { state, status: "stopped" };
    };
    const comparison = await db.comparison.findUnique({ where: { id } });
    if (!comparison) return { state, status: "done" };
    const plan = planOf(comparison);
    const batch = await db.comparedPair.findMany({
      where: { comparisonId: id, failure: null, figures: { equals: Prisma.DbNull } },
      orderBy: { number: "asc" },
      take: plan.atOnce,
    });
    if (batch.length === 0) return { state, status: "done" };
    if (comparison.stoppedBy) return { state, status: "stopped" };
    if (comparison.spentUsd >= comparison.capUsd)
      return stop(`It reached its cap of ${dollars(comparison.capUsd)}`);

    const payer = { purpose: "comparison", studyId: comparison.studyId ?? undefined } as const;
    const purse = this.purseOf(id);
    const contest = contestOf(plan, (ref, clock) => this.endpoints.model(ref, clock, payer), purse);
    const setbacks: (Setback | undefined)[] = [];
    // The step's lock is held until every discussion has ended, even if one throws.
    for (const tried of await Promise.allSettled(batch.map((pair) => this.take(pair, contest)))) {
      if (tried.status === "rejected") throw tried.reason;
      setbacks.push(tried.value);
    }
    if (purse.isShut()) return { state };
    const first = (kind: Setback["kind"]): string | undefined =>
      setbacks.find((each) => each?.kind === kind)?.cause;
    const [capped, erasing] = [first("study-cap"), first("erasing")];
    if (capped) return stop(capped);
    if (erasing && waits >= mostWaits) return stop(erasing.replace(/\.$/, ""));
    if (erasing) return sleep(waitMs, { state: { id, waits: waits + 1 } });
    const outage = setbacks.every((each) => each?.kind === "outage") && first("outage");
    return outage ? stop(outage) : { state };
  }

  /**
   * The statement that counts a call also learns of the cap, a stop or a deletion, on any node. Like
   * the meter's, it does not wait for the disk, since posts would queue behind it.
   */
  private purseOf(id: string): Purse {
    let shut = false;
    return {
      isShut: () => shut,
      spend: async (usd) => {
        const [row] = await this.db.$queryRaw<{ open: boolean }[]>`
          UPDATE comparisons SET "spentUsd" = "spentUsd" + ${usd}
          WHERE id = ${id} AND set_config('synchronous_commit', 'off', true) = 'off'
          RETURNING "spentUsd" < "capUsd" AND "stoppedBy" IS NULL AS open`.catch((error) => {
          logFault("A comparison's spending could not be recorded")(error);
          return [];
        });
        if (!row?.open) shut = true;
      },
    };
  }

  private async take(pair: ComparedPair, contest: Contest): Promise<Setback | undefined> {
    const opened = await openPair(pair, this.talk);
    if (!opened.ok) return { kind: "erasing", cause: opened.error };
    const { recording, work } = opened.value;
    const leaveOut = (failure: string): Promise<unknown> =>
      this.db.comparedPair.updateMany({
        where: { comparisonId: pair.comparisonId, number: pair.number },
        data: { failure },
      });
    const keep = (done: Work, figures?: object): Promise<void> =>
      this.keep(pair, opened.value, done, figures);
    try {
      const outcome = await judgePair(recording, contest, work, keep);
      if ("judged" in outcome) return void (await keep(outcome.judged, figuresOf(outcome.judged)));
      const { fault, failure } = outcome;
      // A discussion that the money did not reach has not failed. It waits.
      if (fault === "cap" || fault === "cap-unknown")
        return { kind: "study-cap", cause: faults[fault] };
      await leaveOut(failure);
      const isOutage = fault && (fault === "timeout" || !ownFaults.includes(fault));
      return isOutage ? { kind: "outage", cause: failure } : undefined;
    } catch (error) {
      if (error instanceof Erased) return undefined;
      throw error;
    }
  }

  /** The lock on the room makes a later erasure wait, and so find what is stored here. */
  private async keep(
    { comparisonId, number, roomId }: ComparedPair,
    { epoch = 0, talkHash }: OpenedPair,
    work: Work,
    figures?: object,
  ): Promise<void> {
    const stored = await this.db.$executeRaw`
      UPDATE compared_pairs SET work = ${JSON.stringify(work)}::jsonb, "talkHash" = ${talkHash ?? null},
        figures = ${figures ? JSON.stringify(figures) : null}::jsonb
      WHERE "comparisonId" = ${comparisonId} AND number = ${number} AND ("roomId" IS NULL
        OR EXISTS (SELECT FROM rooms WHERE id = ${roomId} AND epoch = ${epoch} FOR SHARE))`;
    if (stored === 0) throw new Erased();
  }
}
