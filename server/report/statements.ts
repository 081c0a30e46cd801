import { byKey } from "@/core/basics/collections";
import type { Scope } from "@/server/analysis/scope";
import { readGroupSteps } from "@/server/export/group-step-table";
import type { Db } from "@/server/platform/database/database";

export interface Statements {
  question: string;
  /** One for each group, masked. */
  texts: { group: number; text: string }[];
}

/** What each group ended on in its group steps: the last text that it ranked first, or was given alone. */
export async function statementsOf(
  db: Db,
  scope: Scope,
  mask: (text: string) => string,
): Promise<Statements[]> {
  if (!scope.study?.plan.steps.some(({ kind }) => kind === "group")) return [];
  const steps = byKey(
    await readGroupSteps(db, scope),
    ({ groupId, round, name }) => `${groupId} ${round} ${name}`,
  );
  const kept = [...steps.values()].flatMap((rows) =>
    rows.length === 1 ? rows : (rows.find(({ rank }) => rank === 1) ?? []),
  );
  const last = new Map(
    kept.filter(({ text }) => text).map((row) => [`${row.groupId} ${row.round}`, row]),
  );
  const numbers = new Map(scope.groups.map(({ id, number }) => [id, number]));
  return [...byKey([...last.values()], ({ question }) => question)].map(([question, rows]) => ({
    question: mask(question),
    texts: rows.map(({ groupId, text = "" }) => ({
      group: numbers.get(groupId) ?? 0,
      text: mask(text),
    })),
  }));
}
