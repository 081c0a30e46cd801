import { byStaff } from "@/core/room/events";
import type { Db } from "@/server/platform/database/database";
import type { Hosting } from "@/server/studies/class/hosting";
import type { Study } from "@/server/studies/study";

/** The host starts once this share has come, so that a rehearsal has latecomers too. */
const enoughShare = 0.95;
const patienceMs = 10 * 60_000;
const breakMs = 30_000;

/** Makes the host of a rehearsed class. Call it after each tick, with the time. */
export function rehearsalHost(
  db: Db,
  hosting: Hosting,
  study: Study,
  expected: number,
): (now: number) => Promise<void> {
  const { id: studyId, plan } = study;
  let question = 0;
  let since: number | undefined;
  let over = false;

  async function isTimeToStart(now: number): Promise<boolean> {
    if (question === 0) {
      const ready = await db.participant.count({ where: { studyId, step: plan.lobbyStep } });
      return ready >= expected * enoughShare || now - (since ?? now) >= patienceMs;
    }
    if (await db.room.count({ where: { studyId, status: "running" } })) since = now;
    const quietMs = now - (since ?? now);
    // A room whose people have all gone never starts.
    if (quietMs >= patienceMs) await hosting.advance(study, question, "ended", byStaff(""));
    return (
      quietMs >= breakMs && (await db.group.count({ where: { studyId, status: "active" } })) === 0
    );
  }

  return async (now) => {
    since ??= now;
    if (over || !(await isTimeToStart(now))) return;
    since = now;
    over = !(await hosting.start(study, ++question)).ok;
    if (over) await hosting.end(study);
  };
}
