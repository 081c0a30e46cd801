import { limits } from "@/core/basics/limits";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { storable } from "@/core/basics/text";
import type { CurrentStep } from "@/core/contract/screens";
import { personAt, postAt } from "@/core/room/state";
import { checkAnswers } from "@/core/study/answers";
import type { Page } from "@/core/study/pages";
import { stepAfter } from "@/core/study/plan";
import type { Answers, Ending } from "@/core/study/survey";
import type { Tx } from "@/server/platform/database/database";
import type { Group, Participant } from "@/server/platform/database/generated/client";
import { json } from "@/server/platform/database/json";
import { languageOf } from "@/server/platform/language";
import { newId } from "@/server/platform/tokens";
import { endScreen, stepScreen } from "./screens";
import { endFor, findStudy, type Study, type StudyParts } from "./study";

type ParticipantInStudy = Participant & {
  group: Group | null;
  study: Pick<Study, "design" | "plan">;
};

const mostOpenCalls = 10;

/** One participant's way through a study: what they see, and what moves them on. */
export class Journey {
  /** A study with participants has a frozen design, and nothing else of it is read here. */
  private readonly studies = new Map<string, ParticipantInStudy["study"]>();

  constructor(private readonly parts: StudyParts) {}

  async currentStep(id: string): Promise<CurrentStep | undefined> {
    const { db, rooms } = this.parts;
    const person = await this.find(db, id);
    if (!person) return undefined;
    const { design, plan } = person.study;
    const base = {
      title: design.title,
      language: design.language,
      step: person.step,
      steps: plan.steps.length,
    };
    const step = plan.steps[person.step];
    if (person.status !== "active" || !step) {
      const identity = await db.identity.findUnique({ where: { participantId: id } });
      return {
        ...base,
        screen: endScreen(
          design,
          person.status as Ending,
          Boolean(person.group),
          identity?.outsideId,
        ),
      };
    }
    const where = { participantId_step: { participantId: id, step: person.step } };
    const saved = step.kind === "page" ? await db.response.findUnique({ where }) : undefined;
    const inRoom = step.kind === "discussion";
    const condition = inRoom
      ? plan.cells[person.group?.cell ?? 0]?.[step.round - 1]?.condition
      : undefined;
    const screen = stepScreen(design, step, {
      now: rooms.clock.now(),
      waiting: person,
      answers: saved?.answers as Answers | undefined,
      roomId: inRoom ? await this.roomOf(person) : undefined,
      brief: condition?.briefs[person.place ?? 0],
    });
    return { ...base, screen };
  }

  /** Keeps what has been answered so far. */
  async save(id: string, step: number, input: unknown): Promise<void> {
    await this.atStep(id, step, async (tx, person) => {
      const current = person.study.plan.steps[step];
      if (current?.kind === "page")
        await this.store(tx, person, checkAnswers(current.page, input).answers);
      return succeed();
    });
  }

  /** Finishes a step. It names the step, so a double click or an old tab cannot skip one. */
  async submit(id: string, step: number, input: unknown): Promise<Outcome> {
    const found = await this.find(this.parts.db, id);
    const current = found?.study.plan.steps[step];
    // Rooms are read before the transaction, which holds the embedded database's only connection.
    const roomId = found && current?.kind === "discussion" ? await this.roomOf(found) : undefined;
    const roomClosed = roomId && (await this.parts.rooms.refresh(roomId))?.state.closed;

    const outcome = await this.atStep(id, step, async (tx, person) => {
      if (current?.kind === "page") return this.finishPage(tx, person, current.page, input);
      if (current?.kind === "consent" && input !== true) return this.end(tx, person, "no-consent");
      return current?.kind === "consent" || roomClosed ? this.advance(tx, person) : succeed();
    });
    this.parts.notify([id]);
    return outcome;
  }

  /** A call for help or, with a post's number, a report of that post. */
  async call(id: string, text: string, postSeq?: number): Promise<void> {
    const { db, rooms } = this.parts;
    const person = await this.find(db, id);
    if (!person || person.status === "withdrawn") return;
    if ((await db.call.count({ where: { participantId: id, open: true } })) >= mostOpenCalls)
      return;
    const roomId = await this.roomOf(person);
    const room = roomId ? rooms.cached(roomId)?.state : undefined;
    const data = { id: newId(), participantId: id, roomId, at: new Date(rooms.clock.now()) };
    await db.call.createMany({
      data: {
        ...data,
        text: storable(text.slice(0, limits.reasonChars)),
        postSeq: room && postAt(room, postSeq)?.seq,
      },
    });
  }

  private async find(db: Tx, id: string): Promise<ParticipantInStudy | undefined> {
    const row = await db.participant.findUnique({ where: { id } });
    if (!row) return undefined;
    const { studyId, groupId } = row;
    const study = this.studies.get(studyId) ?? (await findStudy(db, { id: studyId }));
    if (!study) return undefined;
    this.studies.set(studyId, study);
    const group = groupId ? await db.group.findUnique({ where: { id: groupId } }) : null;
    return { ...row, group, study };
  }

  /** The room of the discussion step that they are at, once they have a seat in it. */
  private async roomOf({
    id,
    groupId,
    step,
    study,
  }: ParticipantInStudy): Promise<string | undefined> {
    const { db, rooms } = this.parts;
    const current = study.plan.steps[step];
    if (!groupId || current?.kind !== "discussion") return undefined;
    const where = { groupId_round: { groupId, round: current.round } };
    const row = await db.room.findUnique({ where, select: { id: true } });
    const room = row && (await rooms.refresh(row.id));
    return room && personAt(room.state, id) ? room.id : undefined;
  }

  private atStep(
    id: string,
    step: number,
    work: (tx: Tx, person: ParticipantInStudy) => Promise<Outcome>,
  ): Promise<Outcome> {
    return this.parts.db.$transaction(async (tx) => {
      await tx.$executeRaw`SELECT 1 FROM participants WHERE id = ${id} FOR NO KEY UPDATE`;
      const person = await this.find(tx, id);
      if (person?.status === "active" && person.step === step) return work(tx, person);
      return fail(
        languageOf(person?.study.design.language ?? "en").ui("study.survey.moved"),
        "conflict",
      );
    });
  }

  private async finishPage(
    tx: Tx,
    person: ParticipantInStudy,
    page: Page,
    input: unknown,
  ): Promise<Outcome> {
    const { answers, problem, wrong, screenedOut } = checkAnswers(page, input);
    const { ui } = languageOf(person.study.design.language);
    const attempts =
      page.questions.length > 0
        ? await this.store(tx, person, answers, !problem && { complete: !wrong })
        : 0;
    if (problem) return fail(ui(`study.survey.${problem.kind}`, { question: problem.question }));
    if (screenedOut || (wrong && attempts >= page.attempts))
      return this.end(tx, person, "screened-out");
    return wrong
      ? fail(ui("study.survey.wrong", { attempts: page.attempts - attempts }))
      : this.advance(tx, person);
  }

  /** Returns how many attempts have been made at the page. */
  private async store(
    tx: Tx,
    { id, step }: ParticipantInStudy,
    answers: Answers,
    attempt?: false | { complete: boolean },
  ): Promise<number> {
    const key = { participantId: id, step };
    const data = {
      answers: json(answers),
      savedAt: new Date(this.parts.rooms.clock.now()),
      ...attempt,
    };
    const count = attempt ? 1 : 0;
    const row = await tx.response.upsert({
      where: { participantId_step: key },
      create: { ...key, ...data, attempts: count },
      update: { ...data, attempts: { increment: count } },
    });
    return row.attempts;
  }

  private async advance(tx: Tx, person: ParticipantInStudy): Promise<Outcome> {
    const { plan } = person.study;
    const step = stepAfter(plan, person.step, person.group?.cell);
    const now = new Date(this.parts.rooms.clock.now());
    const lobby = step === plan.lobbyStep && { lobbyAt: now, seenAt: now };
    await tx.participant.updateMany({
      where: { id: person.id },
      data: { step, movedAt: now, ...lobby },
    });
    return step === plan.steps.length ? this.end(tx, person, "completed") : succeed();
  }

  private async end(tx: Tx, { id }: ParticipantInStudy, ending: Ending): Promise<Outcome> {
    await endFor(tx, [id], ending, this.parts.rooms.clock.now());
    return succeed();
  }
}
