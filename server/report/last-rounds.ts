import { byKey } from "@/core/basics/collections";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { LastRound } from "@/core/contract/last-round";
import { earnsReward } from "@/core/study/endings";
import { pacingOf } from "@/core/study/lifecycle/pacing";
import { readLastRound } from "@/server/analysis/last-round";
import type { Database } from "@/server/platform/database/database";
import type { Peers } from "@/server/platform/peers";
import { newId } from "@/server/platform/tokens";
import { Masker } from "@/server/privacy/masks/masker";
import type { MaskRules } from "@/server/privacy/masks/rules";
import { tellFinished } from "@/server/studies/shared-report";
import { findStudy } from "@/server/studies/study";
import { decisionKeys, decisionOf } from "./compose";
import type { QuestionRecord, RoomRecord } from "./gather";
import type { Reports } from "./reports";

const mostChoices = 6;
/** Everyone's page asks at once, and they share one reading for this long. */
const sharedForMs = 2_000;

/** The rooms that ratified each decision, the commonest decision first. Ballots are private, so they do not count. */
function leading(question: QuestionRecord): RoomRecord[][] {
  const keyOf = decisionKeys(question);
  const ratified = question.rooms.filter(
    (room) =>
      room.ending === "decided" && room.confirmed && decisionOf(room).every(({ label }) => label),
  );
  return [...byKey(ratified, keyOf).values()]
    .sort((a, b) => b.length - a.length)
    .slice(0, mostChoices);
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
    if (await db.group.count({ where: { studyId, status: "active" } }))
      return fail(
        "Some groups are still at work. Wait for them, or end their discussions.",
        "conflict",
      );
    const gathered = await this.reports.gather(studyId, "shared");
    if (!gathered.ok) return gathered;
    const choices = gathered.value.questions.flatMap((question, index) => {
      const decisions = leading(question);
      return decisions.length < 2
        ? []
        : decisions.map((rooms) => ({
            id: newId(),
            studyId,
            question: index + 1,
            roomId: rooms[0]?.id ?? "",
            reached: rooms.length,
          }));
    });
    if (choices.length === 0)
      return fail(
        "There is nothing to choose between: on no question did groups reach different decisions.",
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

  /** With all its counts. It is masked like the report, except in a class, whose wall has shown these words already. */
  async forHost(studyId: string): Promise<LastRound | undefined> {
    const round = await readLastRound(this.database, studyId);
    if (!round) return undefined;
    const study = await findStudy(this.database.db, { id: studyId });
    const { mask } = new Masker(await this.maskRules.known({ id: studyId, study }));
    const questions = round.questions.map(({ number, text, choices }) => ({
      number,
      text,
      choices: choices.map(({ id, text: words, reached, votes }) => ({
        id,
        text: words && (study && pacingOf(study.design).inOnePlace ? words : mask(words)),
        reached,
        votes,
      })),
    }));
    return { open: round.open, questions };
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
    const offered = await this.forVoter(participantId);
    if (!offered?.questions.some(({ choices }) => choices.some(({ id }) => id === choiceId)))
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
