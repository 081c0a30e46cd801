import type { Clocks } from "@/core/study/lifecycle/moment";
import type { Member } from "@/core/study/lifecycle/state";
import { lostMs } from "@/core/study/lifecycle/time";
import { totalCents, waitPayCents } from "@/core/study/pay";
import type { Tx } from "@/server/platform/database/database";
import { newId } from "@/server/platform/tokens";

/** Writes into the ledger each wait that has just ended, and the outages of anyone who has just finished. */
export async function recordEarnings(
  tx: Tx,
  studyId: string,
  clocks: Clocks,
  changed: [was: Member | undefined, is: Member][],
): Promise<void> {
  const earned: { participantId: string; reason: string; cents: number }[] = [];
  for (const [was, { id: participantId, status, waitedMs }] of changed) {
    const cents = waitPayCents(waitedMs - (was?.waitedMs ?? 0), clocks.design);
    earned.push({ participantId, reason: "waiting", cents });
    if (was?.status !== "active" || status === "active") continue;
    const lostCents = waitPayCents(lostMs(clocks, was), clocks.design);
    if (lostCents === 0) continue;
    // Someone who was let back in has had their earlier outages entered already.
    const outage = { participantId, reason: "outage" };
    const entered = totalCents(await tx.ledgerEntry.findMany({ where: outage }));
    earned.push({ ...outage, cents: lostCents - entered });
  }
  const data = earned
    .filter(({ cents }) => cents > 0)
    .map((entry) => ({ ...entry, id: newId(), studyId }));
  if (data.length > 0) await tx.ledgerEntry.createMany({ data });
}
