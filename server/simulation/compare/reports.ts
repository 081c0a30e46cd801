import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { ComparisonResult, ComparisonStatus } from "@/core/contract/compare";
import type { Recording } from "@/server/files/transcripts/recording";
import type { Db } from "@/server/platform/database/database";
import type { Comparison } from "@/server/platform/database/generated/client";
import { jobId } from "@/server/platform/jobs";
import type { Judged } from "./pair";
import { entrantsOf } from "./plan";
import { openPair, pairRows, planOf } from "./stored";
import type { StudyTalk } from "./study-talk";
import { tally } from "./tally";

const unexplained = "The server could not go on. Its log has the cause";

/** Reads what stored comparisons have found. It starts nothing. */
export class ComparisonReports {
  constructor(
    private readonly db: Db,
    private readonly talk: StudyTalk,
  ) {}

  async result(comparison: Comparison): Promise<ComparisonResult & ComparisonStatus> {
    const { id, capUsd } = comparison;
    // The job is read first, so that one which has ended is never shown with figures from before its end.
    const job = await this.db.job.findUnique({ where: { id: jobId("compare", id) } });
    const { stoppedBy, spentUsd } =
      (await this.db.comparison.findUnique({ where: { id } })) ?? comparison;
    const each = await pairRows(this.db, id);
    const left = each.filter(({ figures, failure }) => !figures && !failure).length;
    const status = job?.status === "waiting" ? "running" : left > 0 ? "stopped" : "done";
    const plan = planOf(comparison);
    return {
      ...tally(entrantsOf(plan), each, spentUsd),
      id,
      status,
      left,
      capUsd,
      source: plan.source,
      stoppedBy:
        status === "done"
          ? undefined
          : (stoppedBy ?? (status === "stopped" ? unexplained : undefined)),
    };
  }

  /** One discussion with all that was made of it, if that may be shown. */
  async judged(
    comparisonId: string,
    number: number,
  ): Promise<Outcome<{ recording: Recording; judged: Judged }>> {
    const where = { comparisonId_number: { comparisonId, number } };
    const pair = await this.db.comparedPair.findUnique({ where });
    if (!pair?.figures) return fail("This discussion has not been judged.", "not-found");
    const opened = await openPair(pair, this.talk);
    if (!opened.ok) return opened;
    const { recording, work } = opened.value;
    if (recording && work) return succeed({ recording, judged: work as Judged });
    return fail(
      `${pair.name} is no longer shown. Its text has been hidden or masked since it was judged, and what the models wrote may quote that.`,
      "conflict",
    );
  }
}
