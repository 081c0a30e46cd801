import { LRUCache } from "lru-cache";
import { type Outcome, succeed } from "@/core/basics/outcome";
import type { Db } from "@/server/platform/database/database";
import type { Reports } from "./reports";

/**
 * Changes whenever the report would. Each of a researcher's acts has a line in the audit log. A room
 * that is still running is only counted in the report, so its posts are not part of this.
 */
const stampSql = `SELECT md5(concat_ws(' ',
  (SELECT row("designHash", "unsureSince", "letsWordsThrough") FROM studies WHERE id = $1),
  (SELECT row(count(*), sum(epoch), sum(head) FILTER (WHERE status = 'closed')) FROM rooms WHERE "studyId" = $1),
  (SELECT row(sum(step), count("endedAt"), count(w.*), count(*) FILTER (WHERE erased))
    FROM participants LEFT JOIN withdrawals w ON "participantId" = id WHERE "studyId" = $1),
  (SELECT row(count(*), count(*) FILTER (WHERE f.status = 'open'))
    FROM flags f JOIN rooms r ON r.id = "roomId" WHERE "studyId" = $1 AND r.status = 'closed'),
  (SELECT count(*) FROM approvals JOIN rooms r ON r.id = "roomId" WHERE "studyId" = $1),
  (SELECT count(*) FROM acts WHERE "studyId" = $1),
  (SELECT string_agg(id, '' ORDER BY id) FROM mask_rules WHERE "studyId" = $1),
  (SELECT string_agg(status || state::text, '' ORDER BY id) FROM jobs WHERE "studyId" = $1)
)) AS stamp`;

type Made = { stamp: string; report: Promise<Outcome<string>> };

/** The participants' copy, which anyone with its link may ask for as often as they like. It is made once for each change. */
export class SharedReports {
  /** By study. Each is dropped in time, so that no erased words linger in memory. */
  private readonly made = new LRUCache<string, Made>({ max: 50, ttl: 600_000, ttlAutopurge: true });

  constructor(
    private readonly db: Db,
    private readonly reports: Reports,
  ) {}

  async of(studyId: string): Promise<Outcome<string>> {
    const [{ stamp }] = await this.db.$queryRawUnsafe<[{ stamp: string }]>(stampSql, studyId);
    const known = this.made.get(studyId);
    if (known?.stamp === stamp) return known.report;
    const make = async (): Promise<Outcome<string>> => {
      // One at a time, so that a study which keeps changing cannot have many under way.
      await known?.report.catch(() => undefined);
      const file = await this.reports.file(studyId, "shared");
      return file.ok ? succeed(file.value.html) : file;
    };
    const made = { stamp, report: make() };
    this.made.set(studyId, made);
    const forget = (): void => void (this.made.peek(studyId) === made && this.made.delete(studyId));
    made.report.then((outcome) => outcome.ok || forget(), forget);
    return made.report;
  }
}
