import type { Outcome } from "@/core/basics/outcome";
import { fail, succeed } from "@/core/basics/outcome";
import { printedCode } from "@/core/basics/text";
import type { CurrentStep } from "@/core/contract/screens";
import { personAt } from "@/core/room/state";
import { askedPage } from "@/core/study/asked";
import { wasMoved } from "@/core/study/lifecycle/host";
import { pacingOf } from "@/core/study/lifecycle/pacing";
import {
  groupIn,
  isAtDoor,
  isInLobby,
  isInRounds,
  waitsForOthers,
} from "@/core/study/lifecycle/state";
import { gatheringEndsAt } from "@/core/study/lifecycle/time";
import type { AskedPage } from "@/core/study/pages";
import { paysForWaiting } from "@/core/study/pay";
import { withoutUnwritten } from "@/core/study/written";
import { lookUpTogether } from "@/server/platform/batches";
import type { Tx } from "@/server/platform/database/database";
import { languageOf } from "@/server/platform/language";
import type { Room } from "@/server/rooms/rooms";
import type { Lifecycle } from "@/server/studies/lifecycle/lifecycle";
import { readState } from "@/server/studies/lifecycle/lifecycle-rows";
import { recordOwnBonus } from "@/server/studies/pay/score-bonuses";
import { unwrittenFor } from "@/server/studies/quoting";
import type { Found } from "@/server/studies/screens/participant-screen";
import { screenOf } from "@/server/studies/screens/participant-screen";
import type { Planned, Study, StudyParts } from "@/server/studies/study";
import { findPlanned } from "@/server/studies/study";
import { finishPage, saveAnswers } from "./responses";

/** One participant's way through a study: what they see, and what they do to move on. */
export class Journey {
  private readonly headingOf = lookUpTogether(
    async (ids) =>
      new Map((await this.headingsOf(ids)).flatMap((study) => study.ids.map((id) => [id, study]))),
  );

  /** When a crowd arrives, or a class moves on, many pages ask at once. */
  private readonly lookUp = lookUpTogether(async (ids) => {
    const { db } = this.parts;
    const byStudy = (await this.headingsOf(ids)).map(async (study) =>
      this.find(db, await findPlanned(db, study), study.ids),
    );
    return new Map((await Promise.all(byStudy)).flat().map((found) => [found.person.id, found]));
  });

  constructor(
    private readonly parts: StudyParts,
    private readonly lifecycle: Lifecycle,
  ) {}

  async currentStep(id: string): Promise<CurrentStep | undefined> {
    const { db, rooms, serverOutages } = this.parts;
    const found = await this.lookUp(id);
    if (!found) return undefined;
    const {
      study: { design, plan },
      person,
      group,
      outages,
    } = found;
    const awaited =
      group?.gatheringSince && isInRounds(person, group) && !isAtDoor(person, group, plan);
    const waiting = group && waitsForOthers(person, group, plan);
    const counting = awaited || waiting || isInLobby(person, plan);
    const now = rooms.clock.now();
    const clocks = {
      design,
      plan,
      now,
      outages,
      serverOutages: counting ? await serverOutages(db) : [],
    };
    const until = group && gatheringEndsAt(clocks, group);
    const pacing = pacingOf(design);
    const inLab = design.recruit.source === "lab";
    return {
      title: design.title,
      language: design.language,
      step: person.step,
      steps: plan.steps.length,
      screen: await screenOf(
        this.parts,
        found,
        clocks,
        person.status === "active" ? await this.seatedRoom(found) : undefined,
      ),
      now,
      groupWaitsUntil: awaited ? until : undefined,
      waitForOthers: waiting && until ? { until, paid: paysForWaiting(design) } : undefined,
      leftBehind: person.leftBehind && person.status === "active",
      groupEnded: group?.status === "failed" && person.status === "active" && pacing.isExperiment,
      inClass:
        pacing.by === "host"
          ? { group: group?.number, moved: wasMoved(design, person) }
          : undefined,
      inLab,
      seat: inLab ? await this.seatOf(id) : undefined,
    };
  }

  /** The room of the discussion step that they are at, once they have a seat in it. */
  async roomOf(id: string): Promise<Room | undefined> {
    const found = await this.lookUp(id);
    return found && this.seatedRoom(found);
  }

  /** Stores the answers that have changed, and leaves the others. The value is when. */
  async save(id: string, step: number, changed: unknown): Promise<Outcome<number>> {
    return this.atStep(id, step, async (tx, found) => {
      const page = await this.pageOf(tx, found);
      const now = this.parts.rooms.clock.now();
      return succeed(
        page ? await saveAnswers(tx, { participantId: id, step }, page, changed, now) : 0,
      );
    });
  }

  /**
   * Finishes a step. It names the step, so a double click or an old tab cannot skip one.
   * `edited` names the answers that the browser has changed and not yet saved.
   */
  async submit(id: string, step: number, input: unknown, edited?: string[]): Promise<Outcome> {
    // The room is read before the transaction, which holds the embedded database's only connection.
    const closed = input === null && (await this.roomOf(id))?.state.closed;
    const outcome = await this.atStep(id, step, async (tx, found) => {
      const { study } = found;
      const current = study.plan.steps[step];
      const page = await this.pageOf(tx, found);
      const key = { participantId: id, step };
      const next = page
        ? await finishPage(tx, key, page, {
            input,
            edited,
            now: this.parts.rooms.clock.now(),
            ui: languageOf(study.design.language).ui,
          })
        : succeed(
            current?.kind === "consent" && input !== true ? ("no-consent" as const) : undefined,
          );
      if (!next.ok) return next;
      // Leaving a room that is still open, or that failed, is the kernel's to decide.
      if (current?.kind === "discussion" && (!closed || closed.reason === "dropout"))
        return succeed();
      const ending = next.value;
      if (page && !ending) await recordOwnBonus(tx, study.id, key, page);
      await this.lifecycle.happenIn(
        tx,
        study,
        ending ? { type: "ended", id, ending } : { type: "finished-step", id, step },
      );
      return succeed();
    });
    this.parts.notify([id]);
    return outcome;
  }

  /** Answers the ready check or, after missing one, rejoins the queue. */
  async confirm(id: string): Promise<void> {
    const study = await this.studyOf(id);
    if (!study) return;
    await this.parts.db.$transaction((tx) =>
      this.lifecycle.happenIn(tx, study, { type: "confirmed", id }),
    );
    this.parts.notify([id]);
  }

  async studyOf(participantId: string): Promise<Planned | undefined> {
    const row = await this.headingOf(participantId);
    return row && findPlanned(this.parts.db, row);
  }

  /** These people's studies, each with the ids of those who are in it. */
  private headingsOf(
    ids: string[],
  ): Promise<(Pick<Study, "id" | "designHash"> & { ids: string[] })[]> {
    return this.parts.db.$queryRaw`
      SELECT studies.id, "designHash", json_agg(participants.id) AS ids
      FROM studies JOIN participants ON studies.id = "studyId" WHERE participants.id = ANY(${ids}) GROUP BY 1`;
  }

  private async find(
    tx: Tx,
    study: Planned | undefined,
    ids: string[],
    lock?: "lock",
  ): Promise<Found[]> {
    if (!study) return [];
    const { people, groups, outages, endedAt } = await readState(tx, study.id, { id: ids }, lock);
    return people.map((person) => {
      const group = groups.find(({ id }) => id === person.groupId);
      return { study, person, group, outages, endedAt };
    });
  }

  private async pageOf(tx: Tx, found: Found): Promise<AskedPage | undefined> {
    const {
      study: { plan },
      person,
      group,
    } = found;
    const step = plan.steps[person.step];
    return step?.kind === "page"
      ? withoutUnwritten(
          plan,
          step,
          group?.cell,
          await unwrittenFor(tx, plan, group?.id),
          askedPage(plan, step, group?.cell),
        )
      : undefined;
  }

  private async seatOf(participantId: string): Promise<CurrentStep["seat"]> {
    const seat = await this.parts.db.identity.findUnique({ where: { participantId } });
    if (!seat?.seatCode) return undefined;
    return { code: printedCode(seat.seatCode), holder: seat.name ?? seat.outsideId ?? undefined };
  }

  private async seatedRoom({ study, person, group }: Found): Promise<Room | undefined> {
    const { db, rooms } = this.parts;
    const step = study.plan.steps[person.step];
    if (!group || step?.kind !== "discussion") return undefined;
    const where = {
      groupId_round: { groupId: groupIn(person, step.round) ?? group.id, round: step.round },
    };
    const row = await db.room.findUnique({ where, select: { id: true } });
    const room = row ? await rooms.refresh(row.id) : undefined;
    const seat = room && personAt(room.state, person.id);
    // Someone who has just been reinstated gets their seat back at the next tick.
    return seat && (seat.attendance === "in" || room.state.closed) ? room : undefined;
  }

  private async atStep<T>(
    id: string,
    step: number,
    work: (tx: Tx, found: Found) => Promise<Outcome<T>>,
  ): Promise<Outcome<T>> {
    const study = await this.studyOf(id);
    return this.parts.db.$transaction(async (tx) => {
      const [found] = await this.find(tx, study, [id], "lock");
      const isThere = found?.person.status === "active" && found.person.step === step;
      if (isThere) {
        const { design, plan } = found.study;
        if (!pacingOf(design).holdsBack(plan, found.person, found.group)) return work(tx, found);
      }
      return fail(languageOf(study?.design.language ?? "en").ui("study.survey.moved"), "conflict");
    });
  }
}
