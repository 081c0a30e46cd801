import { expect, test } from "vitest";
import { freePlaces } from "@/server/studies/enrolment/admission";
import { sharedServices } from "../support/databases";
import { dump } from "../support/datasets";
import { codes, plainDesign, prolificId, runStudy } from "../support/study";

const given = sharedServices();
const start = (changes, before) =>
  runStudy(given.services, given.owner, plainDesign(changes), before);

/** A cent a second, so that pay reads as time. */
const centASecond = { recruit: { waitPayPerHour: 36 } };
const file = async (run, batch) =>
  (await given.act("downloadBatch", { study: run.study.id, batch })).value;
const everything = async () => JSON.stringify(await dump(given.services));
async function nextBatch(run) {
  return file(run, (await given.act("makeBatch", { study: run.study.id })).value);
}
async function finish(run, ids) {
  await run.pass(300);
  for (const id of ids)
    for (const input of [null, { ballot_decided: "No" }]) await run.submit(id, input);
}

test("a wait is paid for the time that the page was open", async () => {
  const run = await start({ ...centASecond, lobby: { waitMinutes: 1 } });
  const [, glimpse] = await run.toLobby(2);
  await run.pass(9);
  run.here.delete(glimpse);
  await run.pass(52);
  await run.pass(30 * 60);
  expect(await nextBatch(run)).toBe(`${prolificId(1)},0.61\n${prolificId(2)},0.09\n`);
});

test("an outage is paid to those who sat through it, up to the wait limit, and time on hold is not", async () => {
  const run = await start({
    ...centASecond,
    groupSize: 1,
    lobby: { waitMinutes: 2, readySec: 10 },
  });
  const [id] = await run.toLobby(1);
  await run.pass(10);
  await run.pass(500);
  await run.conductor.journey.confirm(id);
  await run.outage(3_600);
  await run.pass(6);
  await run.interventions.setEnding(run.study, id, "no-group");
  expect(await nextBatch(run)).toBe(`${prolificId(1)},1.40\n`);
});

test("a batch holds only what is unsettled, can be downloaded again, and can be voided", async () => {
  const run = await start({ ...centASecond, lobby: { waitMinutes: 1 } });
  const here = { study: run.study.id };
  const line = (n) => `${prolificId(n)},0.60\n`;
  const waitInVain = () => run.toLobby(1).then(() => run.pass(60));
  await waitInVain();
  const clicks = await Promise.all([1, 2].map(() => given.act("makeBatch", here)));
  expect(clicks.map(({ ok }) => ok).sort()).toEqual([false, true]);
  await waitInVain();
  expect([await nextBatch(run), await file(run, 1)]).toEqual([line(2), line(1)]);

  await given.act("markBatchPaid", { ...here, batch: 1 });
  expect(await given.act("voidBatch", { ...here, batch: 1 })).toMatchObject({ code: "conflict" });
  await given.act("voidBatch", { ...here, batch: 2 });
  expect(await file(run, 2)).toBeUndefined();
  await waitInVain();
  expect(await nextBatch(run)).toBe(line(2) + line(3));
  expect(
    (await given.act("readPay", here)).value.ledger.batches.map(({ status }) => status),
  ).toEqual(["open", "void", "paid"]);
});

test("someone who withdraws is still paid, and their id goes once they are, or when they give the pay up", async () => {
  const run = await start(centASecond);
  const here = { study: run.study.id };
  const outside = [901, 902, 903].map(prolificId);
  const ids = [];
  for (const id of outside) {
    ids.push(await run.arrive(id));
    await run.pass();
  }
  for (const id of ids) await run.submit(id, true);
  await run.match(ids);
  await finish(run, ids);
  const [paid, forgoing] = ids;
  for (const id of [paid, forgoing]) await run.withdrawals.withdraw(id);
  expect(await run.screen(paid)).toMatchObject({
    ending: "withdrawn",
    awaitsPay: true,
    code: codes.completed,
  });
  const { ledger: _, ...otherTables } = await dump(given.services);
  expect(JSON.stringify(otherTables)).not.toContain(outside[0]);
  expect((await given.act("downloadLinks", here)).value).toContain(
    `\n,${outside[0]},,,withdrawn,DONE1`,
  );
  expect(await nextBatch(run)).toBe(outside.map((id) => `${id},0.01\n`).join(""));
  expect((await given.act("readPay", here)).value.ledger.withdrawn).toMatchObject(
    Array(2).fill({ bonusCents: 0, batches: [1] }),
  );

  await run.withdrawals.withdraw(forgoing, { giveUpPay: true });
  expect(await run.screen(forgoing)).toMatchObject({ awaitsPay: false });
  expect(await everything()).not.toContain(outside[1]);
  expect((await given.act("readPay", here)).value.ledger.batches).toMatchObject([
    { people: 2, cents: 2, changedAt: expect.any(Number) },
  ]);

  await given.act("markBatchPaid", { ...here, batch: 1 });
  expect((await given.act("readPay", here)).value.ledger.withdrawn).toMatchObject([
    { payee: outside[0], earned: "completed", bonusCents: 0 },
  ]);
  await given.act("markWithdrawnPaid", { ...here, participant: paid });
  expect(await everything()).not.toContain(outside[0]);
});

test("someone who is owed nothing has their id erased at once", async () => {
  const run = await start();
  const id = await run.arrive(prolificId(904));
  await run.withdrawals.withdraw(id);
  expect(await run.screen(id)).toMatchObject({ awaitsPay: false, returnSubmission: true });
  expect(await everything()).not.toContain(prolificId(904));
});

const ledgerOf = async (participantId) =>
  (
    await given.services.db.ledgerEntry.findMany({
      where: { participantId },
      orderBy: [{ reason: "asc" }, { cents: "asc" }],
    })
  ).map(({ reason, cents }) => `${reason} ${cents}`);

test("an outage in a round or on a page is paid once, to those whose pages came back", async () => {
  const run = await start(centASecond);
  const { ids } = await run.group();
  const [reading, gone] = [await run.arrive(), await run.arrive()];
  await run.outage(23);
  run.here.delete(gone);
  await run.pass(20);
  await run.interventions.remove(run.study, reading);
  await run.interventions.reinstate(run.study, reading);
  await finish(run, ids);
  await run.withdrawals.withdraw(reading);
  await run.interventions.remove(run.study, gone);
  expect(await ledgerOf(ids[0])).toEqual(["outage 23", "waiting 1"]);
  expect([await ledgerOf(reading), await ledgerOf(gone)]).toEqual([["outage 23"], []]);
  expect(await run.screen(reading)).toMatchObject({ code: undefined, awaitsPay: true });
});

test("an outage that cuts some people off is not paid to those who carried on", async () => {
  const run = await start(centASecond);
  const { ids } = await run.group();
  run.part("cut-off", ids[0]);
  await run.pass(40);
  run.here.add(ids[0]);
  await finish(run, ids);
  expect(await ledgerOf(ids[0])).toEqual(["outage 40", "waiting 1"]);
  expect(await ledgerOf(ids[1])).toEqual(["waiting 1"]);
});

test("whoever waits for a slow partner sees the limit and is paid, and both get the last pages", async () => {
  const pages = { beforeEachRound: [{ title: "Get ready" }], atEnd: [{ title: "Last" }] };
  const run = await start({ ...centASecond, ...pages, groupSize: 2 });
  const { ids } = await run.group();
  const [punctual, slow] = ids;
  const seen = (id) => run.conductor.journey.currentStep(id);
  await run.submit(punctual, {});
  await run.pass(240);
  const until = run.clock.now() + 360_000;
  expect((await seen(punctual)).waitForOthers).toEqual({ until, paid: true });
  await run.pass(360);
  await run.submit(slow, {});
  for (const id of ids) {
    expect(await seen(id)).toMatchObject({ groupEnded: true, screen: { title: "Last" } });
    await run.submit(id, {});
  }
  expect(await run.statuses(ids)).toEqual(["group-ended", "left-behind"]);
  // Both are paid in full, so neither frees a place.
  expect(await freePlaces(given.services.db, run.study)).toBe(run.study.design.recruit.places - 2);
  expect(await nextBatch(run)).toBe(`${prolificId(1)},6.01\n${prolificId(2)},0.01\n`);
});

test("one person's bonus can be adjusted, on the record, and never below nothing", async () => {
  const run = await start({ ...centASecond, lobby: { waitMinutes: 1 } });
  const here = { study: run.study.id };
  const outsideId = prolificId(905);
  const id = await run.arrive(outsideId);
  await run.submit(id, true);
  await run.pass(60);
  expect(await run.screen(id)).toMatchObject({ ending: "no-group", bonusCents: 60 });
  const adjust = (amount) => given.act("adjustBonus", { ...here, outsideId, amount });
  for (const amount of ["-0.61", "0", "NaN", "1e9"]) expect((await adjust(amount)).ok).toBe(false);
  for (const amount of ["1.5", "-0.1"]) await adjust(amount);
  expect(await nextBatch(run)).toBe(`${outsideId},2.00\n`);
  expect(await adjust("-0.01")).toMatchObject({ code: "conflict" });
  expect(await everything()).toContain(`Adjusted the bonus of participant ${id} by -0.10`);

  await run.withdrawals.withdraw(id);
  expect(await run.screen(id)).toMatchObject({ code: codes.noGroup, bonusCents: 200 });
  await given.act("voidBatch", { ...here, batch: 1 });
  expect((await adjust("-2")).value.owedCents).toBe(0);
  expect(await given.act("makeBatch", here)).toMatchObject({ code: "conflict" });
  expect(await everything()).not.toContain(outsideId);
  expect(await adjust("1")).toMatchObject({ code: "not-found" });
});
