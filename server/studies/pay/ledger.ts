import { byKey } from "@/core/basics/collections";
import { limits } from "@/core/basics/limits";
import { inMajorUnits } from "@/core/basics/numbers";
import type { Outcome } from "@/core/basics/outcome";
import { fail, succeed } from "@/core/basics/outcome";
import { printedCode } from "@/core/basics/text";
import type { BatchRow, LedgerSummary } from "@/core/contract/pay";
import type { Design } from "@/core/study/design";
import { bonusReasons, isReward, totalCents } from "@/core/study/pay";
import { csvFile } from "@/server/files/csv";
import type { Clock } from "@/server/platform/clock";
import type { Db, Tx } from "@/server/platform/database/database";
import type { Identity, PayBatch, Prisma } from "@/server/platform/database/generated/client";
import { newId } from "@/server/platform/tokens";
import { holderOfId, idKey } from "@/server/studies/outside-ids";
import { withStudyLock } from "@/server/studies/study";

/** One person's share of some entries. */
interface PayLine {
  participantId: string;
  payee: string;
  /** From a roster. */
  name?: string;
  cents: number;
  /** The amount, broken down by reason. */
  parts: Record<string, number>;
}

const bonuses = { reason: { in: bonusReasons } };
export const rewards = { reason: { notIn: bonusReasons } };

/** What a researcher pays someone by. Someone who came by an open link has nothing. */
export function payeeOf(identity: Identity | null | undefined): string | undefined {
  const { outsideId, name, seatCode } = identity ?? {};
  const seat = seatCode ? `Seat ${printedCode(seatCode)}` : undefined;
  return outsideId ?? (name && seat ? `${name} (${seat})` : (name ?? seat));
}

/** Adds the bonuses up for each person who can be paid, in order of arrival. */
export async function payLines(tx: Tx, where: Prisma.LedgerEntryWhereInput): Promise<PayLine[]> {
  const entries = await tx.ledgerEntry.findMany({
    where: { ...where, ...bonuses },
    include: { participant: { select: { identity: true } } },
    orderBy: [{ participant: { arrivedAt: "asc" } }, { participantId: "asc" }],
  });
  const lines = new Map<string, PayLine>();
  for (const { participantId, payee: kept, cents, reason, participant } of entries) {
    const payee = kept ?? payeeOf(participant.identity);
    if (!payee) continue;
    const name = participant.identity?.name ?? undefined;
    const line = lines.get(participantId) ?? { participantId, payee, name, cents: 0, parts: {} };
    line.cents += cents;
    line.parts[reason] = (line.parts[reason] ?? 0) + cents;
    lines.set(participantId, line);
  }
  return [...lines.values()];
}

/** Lines of id and amount, as Prolific's bonus form and its API both take them. */
export function bonusText(lines: PayLine[]): string {
  return lines.map(({ payee, cents }) => `${payee},${inMajorUnits(cents)}\n`).join("");
}

/** After its entries have changed, an open batch has a new total, and Prolific's quote for it is stale. */
export async function recount(tx: Tx, batchId: string): Promise<void> {
  const lines = await payLines(tx, { batchId });
  const totals =
    lines.length > 0 ? { people: lines.length, cents: totalCents(lines) } : { status: "void" };
  const where = { id: batchId, status: "open" };
  await tx.payBatch.updateMany({
    where: { ...where, people: { not: lines.length } },
    data: { changedAt: new Date() },
  });
  await tx.payBatch.updateMany({
    where,
    data: { ...totals, quoteId: null, quoteCents: null },
  });
}

/** A call to pay is given up after this long, so only then can its batch be settled by hand. */
export const payCallMs = 30_000;

const unbatched = (studyId: string): Prisma.LedgerEntryWhereInput => ({
  studyId,
  batchId: null,
  settledAt: null,
});
const hasEnded = { participant: { status: { not: "active" } } };

/** What each participant is owed and why, and which batch settled it. Nothing is worked out at download. */
export class Ledger {
  constructor(
    private readonly db: Db,
    readonly clock: Clock,
  ) {}

  async summary(studyId: string): Promise<LedgerSummary> {
    const { db } = this;
    const due = await payLines(db, { ...unbatched(studyId), ...hasEnded });
    const batches = await db.payBatch.findMany({ where: { studyId }, orderBy: { number: "desc" } });
    const kept = await db.ledgerEntry.findMany({
      where: { studyId, payee: { not: null } },
      include: { batch: true },
      orderBy: { payee: "asc" },
    });
    return {
      due: { people: due.length, cents: totalCents(due) },
      dueLines: due.map(({ payee, cents, parts }) => ({ payee, cents, parts })),
      accruingCents: totalCents(
        await payLines(db, { ...unbatched(studyId), participant: { status: "active" } }),
      ),
      batches: batches.map(
        ({ number, status, people, cents, createdAt, changedAt, quoteCents }) => ({
          number,
          people,
          cents,
          status: status as BatchRow["status"],
          createdAt: Number(createdAt),
          changedAt: changedAt?.getTime(),
          quoteCents: quoteCents ?? undefined,
        }),
      ),
      withdrawn: [...byKey(kept, ({ participantId }) => participantId)].map(
        ([participant, entries]) => ({
          participant,
          payee: entries[0]?.payee ?? "",
          earned: entries.find(isReward)?.reason,
          bonusCents: totalCents(entries.filter(({ batch }) => !batch)),
          batches: [...new Set(entries.flatMap(({ batch }) => batch?.number ?? []))],
        }),
      ),
    };
  }

  /** Adds to, or takes from, what one person is owed outside any batch. That never goes below nothing. */
  adjust(
    studyId: string,
    outsideId: string,
    cents: number,
  ): Promise<Outcome<{ participant: string; owedCents: number }>> {
    return withStudyLock(this.db, studyId, async (tx) => {
      const leavers = await tx.ledgerEntry.findMany({ where: { studyId, payee: { not: null } } });
      const kept = leavers.find(({ payee }) => idKey(payee) === idKey(outsideId));
      const seatCode = outsideId.toLowerCase().replace(/^seat|[\s-]/g, "");
      const { participantId } =
        kept ??
        (await holderOfId(tx, studyId, outsideId)) ??
        (await tx.identity.findFirst({ where: { studyId, seatCode } })) ??
        {};
      if (!participantId)
        return fail("Nobody in this study has that id, or it has been erased.", "not-found");
      const where = { ...unbatched(studyId), ...bonuses, participantId };
      const before = totalCents(await tx.ledgerEntry.findMany({ where }));
      const owedCents = before + cents;
      if (owedCents < 0)
        return fail(
          `They are owed ${inMajorUnits(before)} outside any batch, and no more can be taken off. To correct what is in an unpaid batch, void it first.`,
          "conflict",
        );
      const entry = { studyId, participantId, cents, reason: "adjustment", payee: kept?.payee };
      await tx.ledgerEntry.createMany({ data: { id: newId(), ...entry } });
      // Entries that cancel out must neither reach a batch nor keep the id of someone who withdraws.
      if (owedCents === 0) await tx.ledgerEntry.updateMany({ where, data: this.settled() });
      return succeed({ participant: participantId, owedCents });
    });
  }

  /** Gathers what is unsettled and in no batch. The value is the new batch's number. */
  makeBatch(studyId: string): Promise<Outcome<number>> {
    return withStudyLock(this.db, studyId, async (tx) => {
      const where = { ...unbatched(studyId), ...hasEnded };
      const lines = (await payLines(tx, where)).slice(0, limits.batchPeople);
      if (lines.length === 0)
        return fail("Nothing is owed that is not in a batch already.", "conflict");
      const [id, number] = [newId(), (await tx.payBatch.count({ where: { studyId } })) + 1];
      const totals = { people: lines.length, cents: totalCents(lines) };
      await tx.payBatch.createMany({
        data: { id, studyId, number, ...totals, createdAt: new Date(this.clock.now()) },
      });
      const participantId = { in: lines.map((line) => line.participantId) };
      await tx.ledgerEntry.updateMany({
        where: { ...where, participantId, ...bonuses },
        data: { batchId: id },
      });
      return succeed(number);
    });
  }

  /** For Prolific's form or, where people are paid by hand, as a spreadsheet. */
  batchFile(
    studyId: string,
    number: number,
    source: Design["recruit"]["source"] = "prolific",
  ): Promise<Outcome<string>> {
    return this.withBatch(studyId, number, ["open", "sent", "paid"], async (tx, { id }) => {
      const lines = await payLines(tx, { batchId: id });
      if (source === "prolific") return succeed(bonusText(lines));
      const width = source === "lab" ? 3 : 2;
      const rows = lines.map(({ payee, cents, name }) =>
        [payee, inMajorUnits(cents), name].slice(0, width),
      );
      return succeed(csvFile(["person", "bonus", "name"].slice(0, width), rows));
    });
  }

  /** Records that a batch has been paid, which erases the ids of anyone in it who withdrew. */
  markPaid(studyId: string, number: number): Promise<Outcome> {
    return this.withBatch(studyId, number, ["open", "sent"], async (tx, { id }) => {
      await tx.payBatch.updateMany({ where: { id }, data: { status: "paid" } });
      await tx.ledgerEntry.updateMany({ where: { batchId: id }, data: this.settled() });
      return succeed();
    });
  }

  /** Puts a batch's entries back among those that are due. */
  voidBatch(studyId: string, number: number): Promise<Outcome> {
    return this.withBatch(studyId, number, ["open", "sent"], async (tx, { id, status, sentAt }) => {
      if (status === "sent" && this.clock.now() - Number(sentAt) < 2 * payCallMs)
        return fail(
          "Prolific may still be paying this batch. Wait a minute, and check there first.",
          "conflict",
        );
      await tx.payBatch.updateMany({ where: { id }, data: { status: "void", quoteId: null } });
      await tx.ledgerEntry.updateMany({ where: { batchId: id }, data: { batchId: null } });
      return succeed();
    });
  }

  /** Records that these people have had the study's reward, so that withdrawing need not keep their ids. */
  markRewarded(studyId: string, people: { id: string; ending: string }[]): Promise<void> {
    return withStudyLock(this.db, studyId, async (tx) => {
      const where = {
        studyId,
        participantId: { in: people.map(({ id }) => id) },
        ...rewards,
      };
      await tx.ledgerEntry.updateMany({
        where: { ...where, settledAt: null },
        data: this.settled(),
      });
      const recorded = new Set(
        (await tx.ledgerEntry.findMany({ where })).map((each) => each.participantId),
      );
      const data = people
        .filter(({ id }) => !recorded.has(id))
        .map(({ id, ending }) => ({
          id: newId(),
          studyId,
          participantId: id,
          reason: ending,
          cents: 0,
          ...this.settled(),
        }));
      await tx.ledgerEntry.createMany({ data });
    });
  }

  /** For someone who withdrew and was paid by hand. What is in a batch is settled with that batch. */
  async settleWithdrawn(studyId: string, participantId: string): Promise<Outcome> {
    const where = { ...unbatched(studyId), participantId, payee: { not: null } };
    const { count } = await withStudyLock(this.db, studyId, (tx) =>
      tx.ledgerEntry.updateMany({ where, data: this.settled() }),
    );
    return count > 0
      ? succeed()
      : fail("All that is left is in a batch. Pay that batch, or void it first.", "conflict");
  }

  /** Works on a batch while nobody else can, if it is in one of these states. */
  withBatch<T>(
    studyId: string,
    number: number,
    states: BatchRow["status"][],
    work: (tx: Tx, batch: PayBatch) => Promise<Outcome<T>>,
  ): Promise<Outcome<T>> {
    return withStudyLock(this.db, studyId, async (tx) => {
      const batch = await tx.payBatch.findUnique({
        where: { studyId_number: { studyId, number } },
      });
      if (!batch) return fail(`There is no batch ${number}.`, "not-found");
      if ((states as string[]).includes(batch.status)) return work(tx, batch);
      const now = {
        sent: "has been sent to Prolific already",
        paid: "has been paid already",
        void: "is void",
      }[batch.status];
      return fail(`Batch ${number} ${now ?? "has not been sent"}.`, "conflict");
    });
  }

  private settled(): { settledAt: Date; payee: null } {
    return { settledAt: new Date(this.clock.now()), payee: null };
  }
}
