import type { Db } from "./database";

/** A longer gap between two heartbeats, from all nodes together, is an outage. */
const outageAfterMs = 6_000;

export interface Outage {
  from: number;
  to: number;
}

export async function heartbeat(db: Db, now: number, afterRestart: boolean): Promise<void> {
  const seenAt = new Date(now);
  const where = { seenAt: { gt: new Date(now - outageAfterMs) } };
  const latest = afterRestart
    ? null
    : await db.uptime.findFirst({ where, orderBy: { id: "desc" } });
  if (latest) await db.uptime.updateMany({ where: { id: latest.id }, data: { seenAt } });
  else await db.uptime.createMany({ data: { startedAt: seenAt, seenAt } });
}

export async function outages(db: Db): Promise<Outage[]> {
  const spans = await db.uptime.findMany({ orderBy: { id: "asc" } });
  return spans
    .slice(1)
    .map((span, index) => ({ from: Number(spans[index]?.seenAt), to: Number(span.startedAt) }))
    .filter(({ from, to }) => to > from);
}
