import { type Failure, fail } from "@/core/basics/outcome";
import type { Db } from "@/server/platform/database/database";
import { json } from "@/server/platform/database/json";
import type { Study } from "@/server/studies/study";

// A restore that cannot tell who withdrew after the backup closes each real study until its owner says.

export const closedAfterRestore: Failure = fail(
  "This study was restored from a backup with no up-to-date list of withdrawals. Its owner must first confirm, under Export, who has withdrawn since.",
  "not-ready",
);

/** The time for which it was closed counts as an outage, so that nobody is dropped for it. */
export async function reopenRestored(
  db: Db,
  { id, unsureSince, outages }: Study,
  now: number,
): Promise<void> {
  if (!unsureSince) return;
  await db.study.updateMany({
    where: { id, unsureSince },
    data: {
      unsureSince: null,
      outages: json([...outages, { from: Number(unsureSince), to: now }]),
    },
  });
}
