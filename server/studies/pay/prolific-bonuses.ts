import type { Outcome } from "@/core/basics/outcome";
import { fail, succeed } from "@/core/basics/outcome";
import type { Db } from "@/server/platform/database/database";
import type { Study } from "@/server/studies/study";
import type { Ledger } from "./ledger";
import { bonusText, payLines, recount } from "./ledger";
import type { Prolific } from "./prolific";

/** Pays the ledger's batches through Prolific. */
export class ProlificBonuses {
  constructor(
    private readonly db: Db,
    private readonly prolific: Prolific,
    private readonly ledger: Ledger,
  ) {}

  /**
   * Has Prolific set a batch up and name its total. One id that never took part there would fail it
   * all, so such people leave the batch and stay owed. The value lists them.
   */
  async quoteBatch(study: Study, number: number): Promise<Outcome<string[]>> {
    const found = await this.prolific.match(study);
    if (!found.ok) return found;
    const { api, remoteId, rows } = found.value;
    const tookPart = new Set(rows.map(({ outsideId }) => outsideId));
    const sorted = await this.ledger.withBatch(
      study.id,
      number,
      ["open"],
      async (tx, { id: batchId }) => {
        const lines = await payLines(tx, { batchId });
        const strangers = lines.filter(({ payee }) => !tookPart.has(payee));
        const participantId = { in: strangers.map((line) => line.participantId) };
        await tx.ledgerEntry.updateMany({
          where: { batchId, participantId },
          data: { batchId: null },
        });
        await recount(tx, batchId);
        return succeed({ text: bonusText(await payLines(tx, { batchId })), strangers });
      },
    );
    if (!sorted.ok) return sorted;
    const { text, strangers } = sorted.value;
    if (!text)
      return fail("Nobody in this batch has a submission at Prolific, so it is void.", "conflict");
    const quote = await api.quoteBonuses(remoteId, text);
    if (!quote.ok) return quote;
    return this.ledger.withBatch(study.id, number, ["open"], async (tx, { id }) => {
      if (bonusText(await payLines(tx, { batchId: id })) !== text)
        return fail("The batch changed in the meantime. Try again.", "conflict");
      await tx.payBatch.updateMany({
        where: { id },
        data: { quoteId: quote.value.id, quoteCents: Math.round(quote.value.total_amount) },
      });
      return succeed(strangers.map(({ payee }) => payee));
    });
  }

  /** Prolific pays again for every call, so the attempt is stored first, and is never made twice. */
  async payBatch(studyId: string, number: number, shownCents: number): Promise<Outcome> {
    const opened = await this.prolific.open(studyId);
    if (!opened.ok) return opened;
    const { ledger } = this;
    const claimed = await ledger.withBatch(
      studyId,
      number,
      ["open"],
      async (tx, { id, quoteId, quoteCents }) => {
        if (!quoteId || quoteCents !== shownCents)
          return fail("The total has changed. Get it from Prolific again.", "conflict");
        await tx.payBatch.updateMany({
          where: { id },
          data: { status: "sent", sentAt: new Date(ledger.clock.now()) },
        });
        return succeed({ id, quoteId });
      },
    );
    if (!claimed.ok) return claimed;
    const paid = await opened.value.api.payBonuses(claimed.value.quoteId);
    if (paid.ok) return ledger.markPaid(studyId, number);
    if (paid.code === "unavailable")
      return fail(
        `${paid.error} It may have paid, so look at the study's bonuses there before you do anything else.`,
        paid.code,
      );
    await this.db.payBatch.updateMany({
      where: { id: claimed.value.id, status: "sent" },
      data: { status: "open" },
    });
    return fail(`${paid.error} Nothing was paid.`, paid.code);
  }
}
