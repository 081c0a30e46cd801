import type { Outage } from "@/core/study/lifecycle/state";
import type { Db, Tx } from "./database";

/** A longer gap between two heartbeats, from all nodes together, is an outage. */
export const outageAfterMs = 6_000;

export async function heartbeat(db: Db, now: number, afterRestart: boolean): Promise<void> {
  const seenAt = new Date(now);
  const where = { seenAt: { gt: new Date(now - outageAfterMs) } };
  const latest = afterRestart
    ? null
    : await db.uptime.findFirst({ where, orderBy: { id: "desc" } });
  if (latest) await db.uptime.updateMany({ where: { id: latest.id }, data: { seenAt } });
  else await db.uptime.createMany({ data: { startedAt: seenAt, seenAt } });
}

/** The gaps between heartbeats. A node that has just come back may not have closed the last one yet. */
export async function serverOutages(db: Tx, now: number): Promise<Outage[]> {
  const spans = await db.uptime.findMany({ orderBy: { id: "asc" } });
  return spans.flatMap(({ seenAt }, index): Outage[] => {
    const [from, next] = [Number(seenAt), spans[index + 1]];
    if (!next) return now - from > outageAfterMs ? [{ from, to: null }] : [];
    return Number(next.startedAt) > from ? [{ from, to: Number(next.startedAt) }] : [];
  });
}
