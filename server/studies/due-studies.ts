import type { Db } from "@/server/platform/database/database";

// Each study's next tick is a row, so every node sees the same ones and a study at rest costs nothing.
// Each change is one statement outside any transaction, so a node that hangs leaves no row locked.

/** A study whose node has not finished its tick after this long is due again. Two ticks at once do no harm. */
const heldMs = 6_000;
/** A study that is always due still leaves its nodes time for their rooms. */
const restMs = 400;

const ms = "interval '1 ms'";

const wakeSql = (which: string): string => `
  INSERT INTO study_ticks ("studyId", "dueAt")
  SELECT id, now() FROM studies WHERE NOT simulated AND id IN (${which})
    AND NOT EXISTS (SELECT FROM study_ticks WHERE "studyId" = id AND "dueAt" <= now())
  ORDER BY id
  ON CONFLICT ("studyId") DO UPDATE SET "dueAt" = now()`;

/** Makes studies due now. Each id is that of a study, or of one of its participants or rooms. */
export async function wake(db: Db, ids: string[]): Promise<void> {
  const which = `SELECT unnest($1::text[])
    UNION SELECT "studyId" FROM participants WHERE id = ANY($1)
    UNION SELECT "studyId" FROM rooms WHERE id = ANY($1)`;
  await db.$executeRawUnsafe(wakeSql(which), ids);
}

export async function wakeAllRunning(db: Db): Promise<void> {
  const which = `SELECT "studyId" FROM participants WHERE status = 'active'
    UNION SELECT "studyId" FROM groups WHERE status = 'active'`;
  await db.$executeRawUnsafe(wakeSql(which));
}

export interface Claim {
  studyId: string;
  /** As text, which keeps Postgres's microseconds. */
  heldUntil: string;
}

/** A hold that reaches further ahead than any is made for dates from before the clock was set back. */
const claimSql = `
  UPDATE study_ticks SET "heldUntil" = now() + ${heldMs} * ${ms}, "dueAt" = now() + ${heldMs} * ${ms}
  WHERE "studyId" IN (
    SELECT "studyId" FROM study_ticks JOIN studies ON id = "studyId"
    WHERE "dueAt" <= now() AND "unsureSince" IS NULL
      AND ("heldUntil" <= now() OR "heldUntil" > now() + ${2 * heldMs} * ${ms})
    FOR NO KEY UPDATE OF study_ticks SKIP LOCKED)
  RETURNING "studyId", "heldUntil"::text`;

/** Takes every study that is due and that no other node has taken. */
export function claimDue(db: Db): Promise<Claim[]> {
  return db.$queryRawUnsafe(claimSql);
}

/** A study that was woken during its tick stays due. */
const releaseSql = `
  UPDATE study_ticks SET "heldUntil" = now() + ${restMs} * ${ms},
    "dueAt" = CASE WHEN "dueAt" = "heldUntil" THEN now() + $3::float * ${ms} ELSE "dueAt" END
  WHERE "studyId" = $1 AND "heldUntil" = $2::text::timestamptz`;

export async function release(db: Db, claim: Claim, dueInMs: number): Promise<void> {
  const wait = Number.isFinite(dueInMs) ? dueInMs : null;
  await db.$executeRawUnsafe(releaseSql, claim.studyId, claim.heldUntil, wait);
}
