import { roundOf, textNumbers } from "@/core/study/plan";
import type { Scope } from "@/server/analysis/scope";
import type { Db } from "@/server/platform/database/database";
import { rankedByGroup } from "@/server/studies/quoting";
import { table } from "./table";

export interface GroupStepRow {
  groupId: string;
  round: number;
  question: string;
  condition?: string;
  name: string;
  outcome: string;
  people: number;
  model: string | null;
  version: string | null;
  number?: number;
  text?: string;
  rank?: number;
}

export const groupSteps = table(
  "group_steps",
  "One row a text that a model wrote for a group, or a group step in which none was written.",
  [],
  (rows: GroupStepRow[]) => rows,
  [
    ["group_id", "string", "The group", (it) => it.groupId],
    ["round", "integer", "Its round", (it) => it.round],
    ["condition", "design", "That round's condition", (it) => it.condition],
    [
      "step",
      "string",
      "The group step's name in design.json, which is also its ranking's name among the answers",
      (it) => it.name,
    ],
    [
      "outcome",
      "string",
      "written, waited (it has no prompt), failed, erased (a member withdrew) or writing",
      (it) => it.outcome,
    ],
    ["people", "integer", "Members who were there", (it) => it.people],
    ["model", "string", "The model that was asked", (it) => it.model],
    ["number", "integer", "The text's number, by which people ranked it", (it) => it.number],
    ["text", "statement", "What the model wrote", (it) => it.text],
    [
      "group_rank",
      "integer",
      "Its place by the members' rankings, from 1, by Schulze's method. Of texts that tie for first, the group was shown the earliest",
      (it) => it.rank,
    ],
    ["model_version", "string", "The model's name as its server reported it", (it) => it.version],
  ],
);

export async function readGroupSteps(
  db: Db,
  { study, groups, round: only }: Scope,
): Promise<GroupStepRow[]> {
  const rows: GroupStepRow[] = [];
  for (const group of study ? groups : []) {
    const results = await db.groupResult.findMany({
      where: { groupId: group.id },
      orderBy: { step: "asc" },
    });
    for (const { step: index, outcome, seats, texts, model, version } of results) {
      const step = study?.plan.steps[index];
      if (!study || step?.kind !== "group" || (only && step.round !== only)) continue;
      const { name, count } = step.page.groupStep;
      const { condition, task } = roundOf(study.plan, step, group.cell) ?? {};
      const row = {
        groupId: group.id,
        round: step.round,
        condition: condition?.name,
        question: task?.question ?? "",
        name,
        outcome,
        model,
        version,
        people: (seats as string[]).length,
      };
      // The page that ranks them follows the wait.
      const ranks =
        count > 1 ? await rankedByGroup(db, { study, group, step: index + 2 }, name) : [];
      const numbers = outcome === "written" || outcome === "erased" ? textNumbers(count) : [];
      const written = numbers.map((_, at) => ({
        ...row,
        number: at + 1,
        text: (texts as string[])[at],
        rank: ranks[at],
      }));
      rows.push(...(written.length > 0 ? written : [row]));
    }
  }
  return rows;
}
