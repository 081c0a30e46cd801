import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { type ExclusionRow, exclusionReasons } from "@/core/contract/results";
import type { Db } from "@/server/platform/database/database";
import { type Study, withStudyLock } from "@/server/studies/study";
import { type AnalysisSet, isIn } from "./analysis-set";
import type { Scope } from "./scope";

/** Takes a group or a person, by id, out of the analysis. The value is the exclusion's number. */
export async function exclude(
  db: Db,
  { id: studyId, status }: Study,
  id: string,
  reason: string,
): Promise<Outcome<number>> {
  if (status === "draft")
    return fail("Before launch, exclusions belong in the design's analysis plan.", "conflict");
  return withStudyLock(db, studyId, async (tx) => {
    const where = { studyId, id };
    const isGroup = (await tx.group.count({ where })) > 0;
    if (!isGroup && (await tx.participant.count({ where })) === 0)
      return fail("This study has no such group or participant.", "not-found");
    const who = isGroup ? { groupId: id } : { participantId: id };
    if (await tx.exclusion.count({ where: { studyId, ...who, liftedAt: null } }))
      return fail("They are excluded already.", "conflict");
    const number = (await tx.exclusion.count({ where: { studyId } })) + 1;
    await tx.exclusion.createMany({ data: { studyId, number, ...who, reason, at: new Date() } });
    return succeed(number);
  });
}

export async function liftExclusion(db: Db, studyId: string, number: number): Promise<Outcome> {
  const { count } = await db.exclusion.updateMany({
    where: { studyId, number, liftedAt: null },
    data: { liftedAt: new Date() },
  });
  return count > 0 ? succeed() : fail("No such exclusion is in force.", "not-found");
}

/** By id, each group and each person in one, as a researcher knows them. */
export function namesIn({ study, groups, participants }: Scope): Map<string, string> {
  const armOf = (cell: number): string =>
    study?.design.assignment.conditions === "between" && study.design.conditions.length > 1
      ? ` (${study.plan.cells[cell]?.[0]?.condition.name})`
      : "";
  const numbers = new Map(groups.map(({ id, number }) => [id, number]));
  return new Map([
    ...groups.map(({ id, number, cell }) => [id, `Group ${number}${armOf(cell)}`] as const),
    ...participants
      .filter(({ groupId }) => groupId)
      .map(({ id, groupId, pseudonym, place }) => {
        const name = pseudonym ?? `Member ${(place ?? 0) + 1}`;
        return [id, `${name}, group ${numbers.get(groupId as string)}`] as const;
      }),
  ]);
}

/** Those that the plan makes, and then every one that a researcher has made, even if it was lifted. */
export function listExclusions(scope: Scope, { groups, people }: AnalysisSet): ExclusionRow[] {
  const names = namesIn(scope);
  const planned = [
    ...[...groups].map(([groupId, rule]) => ({ groupId, rule, who: groupId })),
    // The others are excluded with their group.
    ...[...people]
      .filter(([, rule]) => rule === "failed-check")
      .map(([participantId, rule]) => ({ participantId, rule, who: participantId })),
  ]
    .filter(({ rule }) => isIn("assigned", rule) && !isIn("planned", rule))
    .map((row) => ({ ...row, reason: exclusionReasons[row.rule] }));
  const later = scope.exclusions.map(
    ({ number, groupId, participantId, reason, at, liftedAt }) => ({
      number,
      groupId: groupId ?? undefined,
      participantId: participantId ?? undefined,
      who: groupId ?? participantId ?? "",
      rule: "later" as const,
      reason,
      at: Number(at),
      liftedAt: liftedAt ? Number(liftedAt) : undefined,
    }),
  );
  return [...planned, ...later].map((row) => ({
    ...row,
    who: names.get(row.who) ?? "Someone with no group",
  }));
}
