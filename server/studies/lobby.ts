import { shuffled } from "@/core/basics/random";
import { type Candidate, isMixed, matchGroups, nextCell } from "@/core/study/matching";
import { opensAt, waitingSince } from "@/core/study/pay";
import { stepAfter } from "@/core/study/plan";
import type { Answers } from "@/core/study/survey";
import type { Tx } from "@/server/platform/database/database";
import type { Participant } from "@/server/platform/database/generated/client";
import { seeded } from "@/server/platform/random";
import { columnKey } from "@/server/platform/spreadsheet";
import { newId } from "@/server/platform/tokens";
import { endFor, noCheck, overCap, type Study, type StudyParts, withStudyLock } from "./study";

const idsOf = (people: { id: string }[]): string[] => people.map(({ id }) => id);

/** Turns people who are waiting into groups, by way of a ready check. */
export class Lobby {
  constructor(private readonly parts: StudyParts) {}

  /** Answers the ready check or, after missing one, rejoins the queue. */
  async confirm(participantId: string): Promise<void> {
    const { db, rooms, notify } = this.parts;
    const where = { id: participantId, status: "active" };
    await db.participant.updateMany({ where: { ...where, away: true }, data: { away: false } });
    const checkEndsAt = { gt: new Date(rooms.clock.now()) };
    await db.participant.updateMany({ where: { ...where, checkEndsAt }, data: { ready: true } });
    notify([participantId]);
  }

  async tick(study: Study): Promise<void> {
    const { db, rooms, isHere, notify } = this.parts;
    const now = rooms.clock.now();
    const where = { studyId: study.id, status: "active", step: study.plan.lobbyStep };
    if ((await db.participant.count({ where })) === 0) return;

    const moved = await withStudyLock(db, study.id, async (tx) => {
      const waiting = await tx.participant.findMany({
        where,
        orderBy: [{ lobbyAt: "asc" }, { arrivedAt: "asc" }],
      });
      const attentive = waiting.filter(({ id, away }) => isHere(id) && !away);
      await this.update(tx, attentive, { seenAt: new Date(now) });
      if (now < opensAt(study.design)) return [];

      const free = waiting.filter(({ checkId }) => !checkId);
      const called = await this.openChecks(
        tx,
        study,
        attentive.filter(({ checkId }) => !checkId),
        now,
      );
      const limitMs = study.design.lobby.waitMinutes * 60_000;
      const expired = free.filter(
        (person) =>
          !called.includes(person.id) && now - waitingSince(study.design, person) >= limitMs,
      );
      await endFor(tx, idsOf(expired), "no-group", now);
      const settled = await this.settleChecks(
        tx,
        study,
        waiting.filter(({ checkId }) => checkId),
        now,
      );
      return [...called, ...idsOf(expired), ...settled];
    });
    notify(moved);
  }

  private async update(
    tx: Tx,
    people: { id: string }[],
    data: Partial<Participant>,
  ): Promise<void> {
    if (people.length > 0)
      await tx.participant.updateMany({ where: { id: { in: idsOf(people) } }, data });
  }

  private async candidates(
    tx: Tx,
    { design }: Study,
    people: Participant[],
    now: number,
  ): Promise<Candidate[]> {
    const names = [...design.lobby.mix, ...design.lobby.match];
    const where = { participantId: { in: idsOf(people) } };
    const responses = names.length > 0 ? await tx.response.findMany({ where }) : [];
    const identities = names.length > 0 ? await tx.identity.findMany({ where }) : [];
    const known = new Map<string | null, Answers>(
      identities.map((row) => [row.participantId, row.attributes as Answers]),
    );
    for (const { participantId, answers } of responses)
      known.set(participantId, { ...known.get(participantId), ...(answers as Answers) });
    return people.map((person) => {
      const facts = known.get(person.id) ?? {};
      const traits = Object.fromEntries(
        names.map((name) => [
          name,
          (facts[name] ?? facts[columnKey(name)])?.toString().toLowerCase(),
        ]),
      );
      return {
        id: person.id,
        traits,
        impatient: now - waitingSince(design, person) >= design.lobby.relaxMinutes * 60_000,
      };
    });
  }

  private async openChecks(
    tx: Tx,
    study: Study,
    queue: Participant[],
    now: number,
  ): Promise<string[]> {
    const { groupSize, lobby } = study.design;
    if (queue.length < groupSize || (await overCap(tx, study))) return [];
    const groups = matchGroups(await this.candidates(tx, study, queue, now), groupSize, lobby);
    const checkEndsAt = new Date(now + lobby.readySec * 1000);
    for (const group of groups)
      await this.update(tx, group, { checkId: newId(), checkEndsAt, ready: false });
    return idsOf(groups.flat());
  }

  private async settleChecks(
    tx: Tx,
    study: Study,
    checking: Participant[],
    now: number,
  ): Promise<string[]> {
    const checks = new Map<string | null, Participant[]>();
    for (const person of checking)
      checks.set(person.checkId, [...(checks.get(person.checkId) ?? []), person]);
    const settled: string[] = [];
    for (const people of checks.values()) {
      const whole = people.length === study.design.groupSize;
      const lapsed = now >= Number(people[0]?.checkEndsAt);
      if (whole && people.every(({ id, ready }) => ready && this.parts.isHere(id)))
        await this.form(tx, study, people, now);
      else if (lapsed || !whole) {
        await this.update(tx, people, noCheck);
        await this.update(
          tx,
          people.filter(({ ready }) => lapsed && !ready),
          { away: true },
        );
      } else continue;
      settled.push(...idsOf(people));
    }
    return settled;
  }

  private async form(tx: Tx, study: Study, people: Participant[], now: number): Promise<void> {
    const { design, plan } = study;
    const earlier = await tx.group.groupBy({
      by: ["cell", "status"],
      where: { studyId: study.id },
      _count: true,
    });
    const count = (rows: typeof earlier): number =>
      rows.reduce((sum, { _count }) => sum + _count, 0);
    // A group that failed does not count, so its cell is the next to be filled.
    const counts = plan.cells.map((_, index) =>
      count(earlier.filter(({ cell, status }) => cell === index && status !== "failed")),
    );
    const [id, number, cell] = [
      newId(),
      count(earlier) + 1,
      nextCell(counts, (block) => seeded("block", design.assignment.seed, block)),
    ];
    const relaxed = !isMixed(await this.candidates(tx, study, people, now), design.lobby);
    await tx.group.createMany({
      data: { id, studyId: study.id, number, cell, relaxed, formedAt: new Date(now) },
    });
    const step = stepAfter(plan, plan.lobbyStep, cell);
    for (const [place, person] of shuffled(
      people,
      seeded("places", design.assignment.seed, number),
    ).entries()) {
      await this.update(tx, [person], {
        ...noCheck,
        groupId: id,
        place,
        step,
        movedAt: new Date(now),
      });
    }
  }
}
