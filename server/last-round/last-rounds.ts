import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { LastRound } from "@/core/contract/last-round";
import { chosenOptions } from "@/core/room/board";
import { earnsReward } from "@/core/study/endings";
import { pacingOf } from "@/core/study/lifecycle/pacing";
import { readLastRound } from "@/server/analysis/last-round";
import type { Database } from "@/server/platform/database/database";
import type { Peers } from "@/server/platform/peers";
import { newId } from "@/server/platform/tokens";
import { Masker } from "@/server/privacy/masks/masker";
import type { MaskRules } from "@/server/privacy/masks/rules";
import type { Reports } from "@/server/report/reports";
import { Approvals, labelsOf } from "@/server/studies/class/approvals";
import { tellFinished } from "@/server/studies/screens/shared-report";
import { findStudy, type Study } from "@/server/studies/study";
import { ballotOn, hasWaitingDecision } from "./ballot";

/** Everyone's page asks at once, and they share one reading for this long. */
const sharedForMs = 2_000;

/** Why a class can have no last round yet, if that is so. */
export function notYet(study: Study | undefined): string | undefined {
  return study && pacingOf(study.design).by === "host" && !study.endedAt
    ? "People vote on their last page, so finish the questions or end the class first."
    : undefined;
}

/** Puts the groups' leading decisions to everyone who has finished. */
export class LastRounds {
  private readonly read = new Map<string, Promise<LastRound | undefined>>();

  constructor(
    private readonly database: Database,
    private readonly reports: Reports,
    private readonly maskRules: MaskRules,
    private readonly peers: Peers,
  ) {
    // Whoever is told to look again must not be given what was read before.
    peers.on("moved", () => this.read.clear());
  }

  /** Options that the report counts as one are one choice. Starting twice changes nothing. */
  async start(studyId: string): Promise<Outcome> {
    const { db } = this.database;
    if (await db.lastRound.count({ where: { studyId } })) return succeed();
    const tooSoon = notYet(await findStudy(db, { id: studyId }));
    if (tooSoon) return fail(tooSoon, "conflict");
    if (await db.group.count({ where: { studyId, status: "active" } }))
      return fail(
        "Some groups are still at work. Wait for them, or end their discussions.",
        "conflict",
      );
    const gathered = await this.reports.gather(studyId, "shared");
    if (!gathered.ok) return gathered;
    if (hasWaitingDecision(gathered.value))
      return fail(
        "Some decisions are among the words to let through. Let them through or hide them, so that none is left off the ballot unseen.",
        "conflict",
      );
    const choices = gathered.value.questions.flatMap((question, index) =>
      ballotOn(question).map((choice) => ({
        ...choice,
        id: newId(),
        studyId,
        question: index + 1,
      })),
    );
    if (choices.length === 0)
      return fail(
        "There is nothing to choose between. A last round needs two different decisions on one question, and a decision that you have hidden does not count.",
        "conflict",
      );
    await db.$transaction(async (tx) => {
      const { count } = await tx.lastRound.createMany({
        data: { studyId, open: true },
        skipDuplicates: true,
      });
      if (count > 0) await tx.lastRoundChoice.createMany({ data: choices });
    });
    return this.tell(studyId);
  }

  async close(studyId: string): Promise<Outcome> {
    await this.database.db.lastRound.updateMany({ where: { studyId }, data: { open: false } });
    return this.tell(studyId);
  }

  /** Removes it with its votes, so that another can be held. */
  async discard(studyId: string): Promise<Outcome> {
    await this.database.db.lastRound.deleteMany({ where: { studyId } });
    return this.tell(studyId);
  }

  /** With all its counts. It is masked like the report, except in a class, whose host has let these words through. */
  async forHost(studyId: string): Promise<LastRound | undefined> {
    const round = await readLastRound(this.database, studyId);
    if (!round) return undefined;
    const { db } = this.database;
    const study = await findStudy(db, { id: studyId });
    const inOnePlace = study && pacingOf(study.design).inOnePlace;
    const { mask } = new Masker(await this.maskRules.known({ id: studyId, study }));
    const approvals = await Approvals.of(db, study);
    const questions = round.questions.map((question) => ({
      ...question,
      choices: question.choices.map(({ id, text, reached, votes, roomId, room }) => {
        const labels = room ? labelsOf(roomId, room, chosenOptions(room)) : [];
        const shown = labels.every((label) => approvals.allow(label)) ? text : undefined;
        return { id, text: shown && (inOnePlace ? shown : mask(shown)), reached, votes };
      }),
    }));
    const voters = await db.participant.count({ where: { studyId, votes: { some: {} } } });
    return { open: round.open, voters, questions };
  }

  async forVoter(participantId: string): Promise<LastRound | undefined> {
    const { db } = this.database;
    const voter = await db.participant.findUnique({
      where: { id: participantId },
      select: { studyId: true, status: true },
    });
    const round = voter && earnsReward(voter.status) ? await this.shared(voter.studyId) : undefined;
    if (!round) return undefined;
    const own = await db.lastRoundVote.findMany({ where: { participantId } });
    const questions = round.questions.map((question) => ({
      ...question,
      choices: question.choices
        .filter(({ text }) => text)
        .map(({ id, text, ...counts }) => ({
          id,
          text,
          mine: own.some(({ choiceId }) => choiceId === id),
          ...(round.open ? {} : counts),
        })),
    }));
    return { ...round, questions };
  }

  /** A later vote on the same question takes the place of an earlier one. Resolves to whether it counted. */
  async vote(participantId: string, choiceId: string): Promise<boolean> {
    const ballot = await this.forVoter(participantId);
    if (!ballot?.questions.some(({ choices }) => choices.some(({ id }) => id === choiceId)))
      return false;
    // The locks keep a vote from landing after the close, or after its voter's withdrawal.
    const stored = await this.database.db.$executeRaw`
      INSERT INTO last_round_votes ("participantId", question, "choiceId")
      SELECT p.id, c.question, c.id FROM last_round_choices c
      JOIN last_rounds r ON r."studyId" = c."studyId" AND r.open
      JOIN participants p ON p.id = ${participantId} AND p.status <> 'withdrawn'
      WHERE c.id = ${choiceId} FOR SHARE OF r, p
      ON CONFLICT ("participantId", question) DO UPDATE SET "choiceId" = excluded."choiceId"`;
    return stored > 0;
  }

  private shared(studyId: string): Promise<LastRound | undefined> {
    const known = this.read.get(studyId);
    if (known) return known;
    const round = this.forHost(studyId);
    this.read.set(studyId, round);
    setTimeout(() => this.read.delete(studyId), sharedForMs).unref();
    return round;
  }

  private async tell(studyId: string): Promise<Outcome> {
    await tellFinished(this.database.db, this.peers, studyId);
    return succeed();
  }
}
