import { codeFor, earnsCredit, isReward } from "@/core/study/pay";
import type { Tx } from "@/server/platform/database/database";
import { newId } from "@/server/platform/tokens";
import type { Study } from "@/server/studies/study";
import { payeeOf, recount } from "./ledger";

// Someone who withdraws is still paid. Their outside id moves into the ledger, and goes once they are.

/** Called before their identity is erased, and before "withdrawn" replaces the ending that their code follows. */
export async function keepForPay(
  tx: Tx,
  { id: studyId, design }: Study,
  participantId: string,
  midway: boolean,
): Promise<void> {
  const person = await tx.participant.findUnique({
    where: { id: participantId },
    include: { identity: true, ledger: true },
  });
  if (!person) return;
  const { status: reason } = person;
  const payee = payeeOf(person.identity);
  const owed = payee && earnsCredit(design, reason);
  // Whoever withdraws midway is first removed from their room, which earns no code.
  const hasCode = !(midway && reason === "removed") && codeFor(design, reason);
  if ((owed || hasCode) && !person.ledger.some(isReward))
    await tx.ledgerEntry.createMany({
      // An entry that only keeps their code is settled from the start, and so keeps no id.
      data: {
        id: newId(),
        studyId,
        participantId,
        reason,
        cents: 0,
        settledAt: owed ? null : (person.endedAt ?? person.movedAt),
      },
    });
  if (!payee) return;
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
