import { describe, expect, test, vi } from "vitest";
import { inLongTransaction } from "@/server/platform/database/transaction";
import { claimDue, release, wake } from "@/server/studies/due-studies";
import { Ticker } from "@/server/studies/running/ticker";
import { databaseKinds, sharedServices } from "../support/databases";
import { launch, plainDesign, presetDesign, runStudy } from "../support/study";

describe.each(databaseKinds)("on the %s database", (kind) => {
  const given = sharedServices(undefined, kind);
  const skipRest = () =>
    given.services.db.studyTick.updateMany({ data: { heldUntil: new Date(0) } });

  test("a due study goes to one node, and news during its tick is not lost", async () => {
    const { db } = given.services;
    const { id } = await launch(given.services, given.owner, plainDesign());
    await wake(db, [id]);
    const claims = (await Promise.all([1, 2, 3].map(() => claimDue(db)))).flat();
    expect(claims).toMatchObject([{ studyId: id }]);
    await wake(db, [id]);
    expect(await claimDue(db)).toEqual([]);
    await release(db, claims[0], Infinity);
    await skipRest();
    const [again] = await claimDue(db);
    await release(db, again, Infinity);
    await skipRest();
    expect(await claimDue(db)).toEqual([]);
  });

  test("an abandoned class is not ticked until someone comes back, even while another study's tick hangs", async () => {
    const { services, owner } = given;
    const run = await runStudy(services, owner, { ...presetDesign("class"), consent: "" });
    const { participantId } = await run.conductor.enrolment.arrive(run.study, { deliberate: true });
    const movedAt = new Date(Date.now() - 600_000);
    await services.db.participant.update({ where: { id: participantId }, data: { movedAt } });
    const hanging = await launch(services, owner, plainDesign());
    const tick = vi.fn((study, isWarmingUp) =>
      study.id === hanging.id
        ? new Promise(() => undefined)
        : services.conductor.tick(study, isWarmingUp),
    );
    const ticker = new Ticker({ ...services, conductor: { tick } });
    const where = { studyId: run.study.id };
    const restsForMs = async () => {
      await skipRest();
      await ticker.round();
      return (await services.db.studyTick.findUnique({ where })).dueAt - Date.now();
    };
    await expect.poll(restsForMs).toBeGreaterThan(23 * 3_600_000);
    tick.mockClear();
    await wake(services.db, [hanging.id]);
    await restsForMs();
    expect(tick.mock.calls.map(([{ id }]) => id)).toEqual([hanging.id]);

    services.presence.enter(participantId, participantId);
    const visits = async () => {
      await restsForMs();
      return (await services.db.participant.findUnique({ where: { id: participantId } })).visits;
    };
    await expect.poll(visits).toHaveLength(1);
  });

  test.runIf(kind === "postgres")("a backup or a restore is spared the timeouts", async () => {
    const { pool } = given.services.database;
    const limits = async (client) => {
      const { rows } = await client.query(`SELECT setting FROM pg_settings
        WHERE name IN ('idle_in_transaction_session_timeout', 'lock_timeout')`);
      return rows.map(({ setting }) => setting !== "0");
    };
    expect(await inLongTransaction(pool, limits)).toEqual([false, false]);
    expect(await limits(pool)).toEqual([true, true]);
  });
});
