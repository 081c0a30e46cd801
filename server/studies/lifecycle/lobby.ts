import { sizeRange } from "@/core/study/group-size";
import { pacingOf } from "@/core/study/lifecycle/pacing";
import type { Member, StudyState, Tick } from "@/core/study/lifecycle/state";
import { isInLobby } from "@/core/study/lifecycle/state";
import { traitKey, traitNames } from "@/core/study/matching";
import type { Answers } from "@/core/study/survey";
import { columnKey } from "@/server/files/spreadsheet";
import type { Tx } from "@/server/platform/database/database";
import type { Study } from "@/server/studies/study";
import { overCap } from "@/server/studies/study";

/** What the kernel must know of the rest of the study to form groups. It is read only if any could form. */
export async function lobbyFacts(
  tx: Tx,
  study: Study,
  { people }: StudyState,
): Promise<Pick<Tick, "mayMatch" | "traits" | "formed">> {
  const waiting = people.filter((person) => isInLobby(person, study.plan));
  if (
    pacingOf(study.design).by === "host" ||
    waiting.length < sizeRange(study.design.groupSize).min
  )
    return { mayMatch: false, traits: new Map(), formed: { total: 0, inCells: [] } };
  const rows = await tx.group.groupBy({
    by: ["cell", "status"],
    where: { studyId: study.id },
    _count: true,
  });
  const count = (some: typeof rows): number => some.reduce((sum, { _count }) => sum + _count, 0);
  // A group that failed does not count, so its cell is the next to be filled.
  const inCells = study.plan.cells.map((_, index) =>
    count(rows.filter(({ cell, status }) => cell === index && status !== "failed")),
  );
  return {
    mayMatch: !(await overCap(tx, study)),
    traits: await traitsOf(tx, study, waiting),
    formed: { total: count(rows), inCells },
  };
}

async function traitsOf(tx: Tx, { design }: Study, people: Member[]): Promise<Tick["traits"]> {
  const names = traitNames(design.lobby);
  if (names.length === 0) return new Map();
  const where = { participantId: { in: people.map(({ id }) => id) } };
  const known = new Map<string, Answers>();
  for (const { participantId, attributes } of await tx.identity.findMany({ where }))
    known.set(participantId as string, attributes as Answers);
  for (const { participantId, answers } of await tx.response.findMany({ where }))
    known.set(participantId, { ...known.get(participantId), ...(answers as Answers) });
  const trait = (facts: Answers, name: string): string | undefined => {
    const given = facts[name] ?? facts[columnKey(name)];
    return given === undefined ? undefined : traitKey(String(given));
  };
  return new Map(
    [...known].map(([id, facts]) => [
      id,
      Object.fromEntries(names.map((name) => [name, trait(facts, name)])),
    ]),
  );
}
