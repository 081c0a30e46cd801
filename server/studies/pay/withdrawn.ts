import { earnsCredit, isReward } from "@/core/study/pay";
import type { Tx } from "@/server/platform/database/database";
import { newId } from "@/server/platform/tokens";
import type { Study } from "@/server/studies/study";
import { payeeOf, recount } from "./ledger";

// Someone who withdraws is still paid. Their outside id moves into the ledger, and goes once they are.

/** Called before their identity is erased. */
export async function keepForPay(
  tx: Tx,
  { id: studyId, design }: Study,
  participantId: string,
): Promise<void> {
  const person = await tx.participant.findUnique({
    where: { id: participantId },
    include: { identity: true, ledger: true },
  });
  const payee = payeeOf(person?.identity);
  if (!person || !payee) return;
  const rewarded = person.ledger.some(isReward);
  if (earnsCredit(design, person.status) && !rewarded)
    await tx.ledgerEntry.createMany({
      data: { id: newId(), studyId, participantId, reason: person.status, cents: 0 },
    });
  await tx.ledgerEntry.updateMany({ where: { participantId, settledAt: null }, data: { payee } });
}

/** Gives up what these people are owed, and erases the ids that were kept for it. */
export async function forfeit(tx: Tx, participantIds: string[]): Promise<void> {
  const theirs = { participantId: { in: participantIds }, payee: { not: null } };
  const batches = await tx.payBatch.findMany({
    where: { status: "open", entries: { some: theirs } },
  });
  // Money that may be on its way stays on record, without the id.
  await tx.ledgerEntry.updateMany({
    where: { ...theirs, batch: { status: "sent" } },
    data: { payee: null },
  });
  await tx.ledgerEntry.deleteMany({ where: theirs });
  for (const { id } of batches) await recount(tx, id);
}
