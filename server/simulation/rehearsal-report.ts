import { type Cost, capWarning, costInWords } from "@/core/contract/spending";
import type { Condition } from "@/core/study/design";
import type { Library } from "@/server/facilitation/library";
import { engineOf } from "@/server/facilitation/treatment";
import { failedCalls, spendingOf } from "@/server/models/spending";
import type { Database } from "@/server/platform/database/database";
import { promptedSteps } from "@/server/studies/design/treatments";
import type { Study } from "@/server/studies/study";

export interface RehearsalReport {
  study: string;
  simulated: true;
  participants: number;
  groups: number;
  discussions: number;
  /** Groups in each cell that did not fail. */
  cells: number[];
  endings: Record<string, number>;
  cost: Cost;
  notes: string[];
}

interface Parts {
  database: Database;
  library: Library;
}

/** What stood in for a model, and why, for whoever reads the results. */
export async function rehearsalNotes(
  { library, database: { db } }: Parts,
  study: Study,
): Promise<string[]> {
  const notes: string[] = [];
  if (study.status === "interrupted")
    notes.push("It was stopped before its end, so its data is partial. Start another.");
  for (const [name, hash] of Object.entries(study.treatments)) {
    const treatment = await library.frozen(hash);
    const condition = study.design.conditions.find((each) => each.name === name) as Condition;
    const engine = condition.skipDiscussion ? undefined : engineOf(treatment);
    if (promptedSteps(study.design, condition).length > 0 && !treatment.writer)
      notes.push(`Condition "${name}" had no model, so its group steps wrote nothing.`);
    if (engine === "rules")
      notes.push(`Condition "${name}" ran on the rule engine, with no model.`);
    if (engine === "silent")
      notes.push(`Condition "${name}" was silent: it needs a model, and none is connected.`);
  }
  const failures = await failedCalls(db, study.id);
  if (failures.length > 0)
    notes.push(
      ...failures,
      "Where a facilitator's call failed, rules or a script stood in. Where a person's did, they did nothing, and their answers are missing.",
    );
  const warning = capWarning(await spendingOf(db, study));
  return warning ? [...notes, warning] : notes;
}

export async function rehearsalReport(
  parts: Parts,
  study: Study,
  participants: number,
  playedBy?: string,
): Promise<RehearsalReport> {
  const { db } = parts.database;
  const where = { studyId: study.id };
  const groups = await db.group.findMany({ where });
  const endings = await db.participant.groupBy({
    by: ["status"],
    where,
    _count: true,
    orderBy: { status: "asc" },
  });
  const { calls, uncounted, usd } = await spendingOf(db, study);
  const cost = { calls, uncounted, usd };
  return {
    study: study.id,
    simulated: true,
    participants,
    groups: groups.length,
    discussions: await db.room.count({ where }),
    cells: study.plan.cells.map(
      (_, index) =>
        groups.filter(({ cell, status }) => cell === index && status !== "failed").length,
    ),
    endings: Object.fromEntries(endings.map(({ status, _count }) => [status, _count])),
    cost,
    notes: [
      playedBy
        ? `${playedBy} was asked to play the participants.`
        : "Participants were simulated by a script.",
      ...(await rehearsalNotes(parts, study)),
      ...(calls > 0 ? [`Model cost: ${costInWords(cost).toLowerCase()}.`] : []),
    ],
  };
}
