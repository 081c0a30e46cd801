import { sum } from "simple-statistics";
import { byKey } from "@/core/basics/collections";
import { type Cost, type Purpose, purposes, type Spending } from "@/core/contract/spending";
import type { Design } from "@/core/study/design";
import type { Tx } from "@/server/platform/database/database";
import { type Fault, faults } from "./model";

/** The sums of the meter's rows that agree in the first five of these. */
interface Line {
  purpose: Purpose;
  /** Only for a study's turns. */
  condition: string | null;
  /** With its connection, if another has a model of that name. */
  model: string;
  priced: boolean;
  fault: Fault | null;
  calls: number;
  promptTokens: number;
  completionTokens: number;
  usd: number;
}

/** What counts against a cap: the calls of a study and of all its rehearsals, whichever of them is given. */
export async function spentUsd(db: Tx, studyId: string): Promise<number> {
  const [{ usd }] = await db.$queryRaw<[{ usd: number }]>`
    SELECT coalesce(sum("costUsd"), 0) AS usd
    FROM (SELECT coalesce("rehearsalOf", id) AS id FROM studies WHERE id = ${studyId}) AS whole
    JOIN studies ON studies.id = whole.id OR studies."rehearsalOf" = whole.id
    JOIN spending ON spending."studyId" = studies.id`;
  return usd;
}

const usualSlackCapUsd = 10;

/** What the discussions that were held in Slack have cost together, deleted ones included, and their cap. */
export async function slackSpending(db: Tx): Promise<{ usd: number; capUsd: number }> {
  const where = { inSlack: true };
  const { _sum } = await db.spending.aggregate({ where, _sum: { costUsd: true } });
  const app = await db.slackApp.findFirst();
  return { usd: _sum.costUsd ?? 0, capUsd: app?.capUsd ?? usualSlackCapUsd };
}

/** The calls that were made, which leaves out those that the meter itself refused. */
function linesOf(db: Tx, studyId: string | null): Promise<Line[]> {
  return db.$queryRaw`
    SELECT CASE WHEN studies."rehearsalOf" = ${studyId} THEN 'rehearsal' ELSE purpose END AS purpose,
      rooms.condition,
      concat_ws(' on ', spending.model, '"' || connection.name || '"') AS model,
      spending.priced, fault, sum(calls)::float8 AS calls,
      sum("promptTokens") AS "promptTokens", sum("completionTokens") AS "completionTokens",
      sum("costUsd") AS usd
    FROM spending
    LEFT JOIN endpoints connection ON connection.id = endpoint AND EXISTS (
      SELECT FROM endpoints other WHERE other.model = spending.model AND other.id <> connection.id)
    LEFT JOIN studies ON studies.id = spending."studyId"
    LEFT JOIN rooms ON rooms.id = "roomId" AND purpose = 'turn' AND rooms."studyId" = ${studyId}
    WHERE (${studyId}::text IS NULL OR ${studyId} IN (studies.id, studies."rehearsalOf"))
      AND (fault IS NULL OR fault NOT IN ('cap', 'cap-unknown'))
    GROUP BY 1, 2, 3, 4, 5 ORDER BY 1 DESC, 2, 3`;
}

const callsIn = (lines: Line[]): number => sum(lines.map(({ calls }) => calls));

function costOf(lines: Line[]): Cost {
  return {
    calls: callsIn(lines),
    uncounted: callsIn(lines.filter(({ priced }) => !priced)),
    usd: sum(lines.map(({ usd }) => usd)),
  };
}

function labelOf({ purpose, condition, model }: Line): string {
  return `${purposes[purpose]}${condition ? ` in "${condition}"` : ""} (${model})`;
}

/** A study's spending, with that of its rehearsals, or, without one, the whole server's. */
export async function spendingOf(
  db: Tx,
  study?: { id: string; design: Design; rehearsalOf?: string | null },
): Promise<Spending> {
  const lines = await linesOf(db, study?.id ?? null);
  const rows = [...byKey(lines, labelOf)].map(([label, some]) => ({
    label,
    ...costOf(some),
    promptTokens: sum(some.map(({ promptTokens }) => promptTokens)),
    completionTokens: sum(some.map(({ completionTokens }) => completionTokens)),
  }));
  const cost = costOf(lines);
  const elsewhereUsd = study?.rehearsalOf ? (await spentUsd(db, study.id)) - cost.usd : undefined;
  return { ...cost, capUsd: study?.design.recruit.spendingCap, elsewhereUsd, rows };
}

/** A sentence for each use of a model in a study in which calls failed, with the commonest cause. */
export async function failedCalls(db: Tx, studyId: string): Promise<string[]> {
  // A call that was cancelled because the room had moved on is no failure of the model's.
  const lines = (await linesOf(db, studyId)).filter(({ fault }) => fault !== "cancelled");
  return [...byKey(lines, labelOf)].flatMap(([label, some]) => {
    const failed = some.filter(({ fault }) => fault).sort((a, b) => b.calls - a.calls);
    const commonest = failed[0]?.fault;
    if (!commonest) return [];
    const [bad, all] = [callsIn(failed), callsIn(some)];
    const share = bad === all ? "every call" : `${bad} of ${all} calls`;
    return `${label}: ${share} failed. ${faults[commonest]}.`;
  });
}
