import type { Design } from "@/core/study/design";
import { pacingOf } from "@/core/study/lifecycle/pacing";
import type { GroupState, Member, StudyState } from "@/core/study/lifecycle/state";
import type { Tx } from "@/server/platform/database/database";

// The kernel's state in the database. It is read and written as JSON, a statement a table, because
// a tick does so for everyone in a study at once.

type Column = "text" | "int" | "float" | "boolean" | "jsonb" | "time";

const memberColumns: Record<Exclude<keyof Member, "memberships">, Column> = {
  id: "text",
  status: "text",
  step: "int",
  movedAt: "time",
  endedAt: "time",
  visits: "jsonb",
  excuses: "jsonb",
  lobbyAt: "time",
  waitedMs: "float",
  checkId: "text",
  checkEndsAt: "time",
  ready: "boolean",
  away: "boolean",
  groupId: "text",
  place: "int",
  seatedIn: "int",
  leftBehind: "boolean",
};
const groupColumns: Record<keyof GroupState, Column> = {
  id: "text",
  number: "int",
  cell: "int",
  status: "text",
  meeting: "int",
  relaxed: "boolean",
  formedAt: "time",
  gatheringSince: "time",
  holds: "jsonb",
};

/** The kernel counts milliseconds, and these columns hold timestamps in UTC. */
function selectList(columns: Record<string, Column>): string {
  return Object.entries(columns)
    .map(([name, type]) =>
      type === "time" ? `round(extract(epoch FROM "${name}") * 1000) AS "${name}"` : `"${name}"`,
    )
    .join();
}

function updateSql(table: string, columns: Record<string, Column>): string {
  const entries = Object.entries(columns);
  const value = (name: string, type: Column): string =>
    type === "time" ? `to_timestamp(next."${name}" / 1000) AT TIME ZONE 'UTC'` : `next."${name}"`;
  const sets = entries.slice(1).map(([name, type]) => `"${name}" = ${value(name, type)}`);
  const shape = entries.map(([name, type]) => `"${name}" ${type === "time" ? "float" : type}`);
  return `UPDATE ${table} SET ${sets.join()} FROM json_to_recordset($1::text::json) AS next(${shape.join()})
    WHERE ${table}.id = next.id`;
}

export const memberFields = `${selectList(memberColumns)}, (
  SELECT coalesce(json_agg(json_build_object('round', round, 'groupId', m."groupId") ORDER BY number), '[]')
  FROM memberships m WHERE "participantId" = participants.id) AS memberships`;
export const groupFields = selectList(groupColumns);

/** Everyone who is still in the study, the same with every group of a class, or particular people whatever their status. */
type Whom = "active" | "class" | { id: string | string[] };

export const everyoneIn = (design: Design): Whom =>
  pacingOf(design).by === "host" ? "class" : "active";

/** With `lock`, the people's rows are held until the transaction ends. */
export async function readState(
  tx: Tx,
  studyId: string,
  whom: Whom,
  lock?: "lock",
): Promise<StudyState> {
  const everyone = typeof whom === "string";
  // A failed group is read until its room has been closed.
  const unfinished = `status = 'active' OR (status = 'failed' AND EXISTS (
    SELECT FROM rooms WHERE "groupId" = groups.id AND status <> 'closed'))`;
  const sql = `
    WITH people AS (
      SELECT ${memberFields} FROM participants WHERE "studyId" = $1 AND ${everyone ? "status = $2" : "id = ANY($2)"}
      ORDER BY "arrivedAt", id ${lock ? "FOR NO KEY UPDATE" : ""}
    )
    SELECT json_build_object(
      'people', (SELECT coalesce(json_agg(people), '[]') FROM people),
      'groups', (SELECT coalesce(json_agg(g), '[]') FROM (
        SELECT ${groupFields} FROM groups
        WHERE "studyId" = $1 AND (id IN (SELECT "groupId" FROM people) ${everyone ? `OR ${whom === "class" || unfinished}` : ""})
        ORDER BY number) g),
      'outages', coalesce((SELECT outages FROM studies WHERE id = $1), '[]'),
      'endedAt', (SELECT ${selectList({ endedAt: "time" })} FROM studies WHERE id = $1)
    )::text AS state`;
  const [row] = await tx.$queryRawUnsafe<[{ state: string }]>(
    sql,
    studyId,
    everyone ? "active" : [whom.id].flat(),
  );
  return JSON.parse(row.state);
}

export async function isAnyoneCutOff(tx: Tx, studyId: string, now: number): Promise<boolean> {
  const rows = await tx.$queryRaw<unknown[]>`
    SELECT id FROM participants WHERE "studyId" = ${studyId} AND status = 'active'
      AND excuses->-1->>'why' = 'cut-off' AND (excuses->-1->>'to')::float > ${now} LIMIT 1`;
  return rows.length > 0;
}

/** The rows that a happening changed, each beside its earlier self. The kernel keeps their order. */
export function changes<Row extends object>(
  before: Row[],
  after: Row[],
): [was: Row | undefined, is: Row][] {
  return after
    .map((row, index): [Row | undefined, Row] => [before[index], row])
    .filter(([was, is]) =>
      (Object.keys(is) as (keyof Row)[]).some((key) => was?.[key] !== is[key]),
    );
}

export async function writeState(
  tx: Tx,
  studyId: string,
  before: StudyState,
  after: StudyState,
): Promise<void> {
  const formed = after.groups
    .slice(before.groups.length)
    .map(({ id, number, cell, status, meeting, relaxed, formedAt }) => ({
      id,
      studyId,
      number,
      cell,
      status,
      meeting,
      relaxed,
      formedAt: new Date(formedAt),
    }));
  if (formed.length > 0) await tx.group.createMany({ data: formed });
  for (const [sql, changed] of [
    [
      updateSql("groups", groupColumns),
      changes(before.groups, after.groups.slice(0, before.groups.length)),
    ],
    [updateSql("participants", memberColumns), changes(before.people, after.people)],
  ] as const) {
    if (changed.length > 0)
      await tx.$executeRawUnsafe(sql, JSON.stringify(changed.map(([, is]) => is)));
  }
  const joined = after.people.flatMap(({ id, memberships }, index) =>
    memberships
      .map((each, number) => ({ ...each, participantId: id, number }))
      .slice(before.people[index]?.memberships.length),
  );
  if (joined.length > 0) await tx.membership.createMany({ data: joined });
  if (after.endedAt && !before.endedAt) {
    const where = { id: studyId };
    await tx.study.updateMany({ where, data: { endedAt: new Date(after.endedAt) } });
    await tx.study.updateMany({ where: { ...where, status: "open" }, data: { status: "closed" } });
  }
}
