import { expect, test } from "vitest";
import { runClass } from "../support/class";
import { sharedServices } from "../support/databases";
import { dump } from "../support/datasets";
import { codes, plainDesign, prolificId, runStudy } from "../support/study";

const given = sharedServices();
const start = (changes) => runStudy(given.services, given.owner, plainDesign(changes));

const debrief = "The answer was Bob.";
const age = {
  name: "age",
  type: "single",
  title: "Age?",
  choices: ["12", "30"],
  screenOut: ["12"],
};

test("nobody who could be put back into their group gets the debrief or the report", async () => {
  const run = await start({ debrief, groupSize: 4, dropout: { minimum: 1 } });
  await given.services.db.reportShare.create({ data: { studyId: run.study.id, token: "shared" } });
  const { ids } = await run.group();
  const [dropped, removed, excused] = ids;
  await run.leave(dropped);
  await run.interventions.remove(run.study, removed);
  await run.interventions.setEnding(run.study, excused, "completed");
  for (const id of [dropped, removed, excused]) {
    const screen = await run.screen(id);
    expect(screen).toMatchObject({ kind: "end", debriefLater: true });
    expect(JSON.stringify(screen)).not.toMatch(/Bob|shared/);
  }

  await run.pass(300);
  for (const id of [dropped, removed, excused])
    expect(await run.screen(id)).toMatchObject({ debrief, debriefLater: false });
  expect(await run.screen(excused)).toMatchObject({ reportPath: "/r/shared" });
});

test("someone who has been given the debrief cannot be let back to a scored question", async () => {
  const questions = [{ name: "who", type: "text", title: "Who?", key: "Bob" }];
  const run = await start({ debrief, atEnd: [{ title: "Last", questions }] });
  const [id] = (await run.group()).ids;
  await run.pass();
  await run.pass(300);
  await run.interventions.remove(run.study, id);
  expect((await run.screen(id)).debrief).toBe(debrief);
  expect((await run.interventions.reinstate(run.study, id)).error).toMatch(/shows the debrief/);
});

test("the funnel leaves out the pages that a broken group skipped, and says how many places are taken", async () => {
  const run = await start({ groupSize: 2 });
  const [leaver, stayer] = (await run.group()).ids;
  await run.leave(leaver);
  await run.pass();
  await run.submit(stayer, null);
  const { funnel, places } = await run.monitor.overview(run.study);
  expect(funnel.map(({ reached }) => reached)).toEqual([2, 2, 2, 0]);
  expect(places).toEqual({ taken: 1, all: 300 });
  const { sections } = (await given.act("readResults", { study: run.study.id })).value;
  expect(sections.at(-1).charts[0].rows.flatMap(({ values }) => values)).toEqual([2, 2, 2, 0, 1]);
});

test("someone who is removed from a class gets the debrief only once the class is over", async () => {
  const run = await runClass(given.services, given.owner, { debrief });
  const [removed] = await run.join("Ann", "Bo", "Cy");
  await run.start();
  await run.interventions.remove(run.study, removed);
  await run.advance(1, "ended");
  expect(
    await given.services.db.group.count({ where: { studyId: run.study.id, status: "active" } }),
  ).toBe(0);
  expect(await run.screen(removed)).toMatchObject({ debrief: undefined, debriefLater: true });
  await run.conductor.lifecycle.host(run.study, { type: "class-ended" });
  expect(await run.screen(removed)).toMatchObject({ debrief });
});

test.each(["prolific", "open"])(
  "withdrawing keeps a code that was given, and earns none (%s)",
  async (source) => {
    const run = await start({
      debrief,
      beforeLobby: [{ title: "You", questions: [age] }],
      lobby: { waitMinutes: 1 },
      recruit: { source, waitPayPerHour: source === "prolific" ? 0 : undefined },
    });
    const [child, adult] = await run.toLobby(2, (n) => ({ age: age.choices[n] }));
    await run.pass(60);
    const [refuser, midway] = [await run.arrive(), await run.arrive()];
    await run.submit(refuser, false);
    const kept = [];
    for (const id of [child, adult, refuser, midway]) {
      for (const _click of [1, 2]) await run.withdrawals.withdraw(id);
      const screen = await run.screen(id);
      expect(screen).toMatchObject({ ending: "withdrawn", awaitsPay: false, debrief: undefined });
      kept.push(screen.code);
    }
    expect(kept).toEqual([codes.screenedOut, codes.noGroup, codes.noConsent, undefined]);
    const { ledger, identities } = await dump(given.services);
    const own = [...ledger, ...identities].filter(({ studyId }) => studyId === run.study.id);
    expect(own).toHaveLength(3);
    expect(JSON.stringify(own)).not.toContain("5f0000");
  },
);

test("a finisher who withdraws and opens their link again still has their SONA credit", async () => {
  const creditUrl = "https://school.example/webstudy_credit.aspx?experiment_id=1";
  const run = await start({
    groupSize: 1,
    dropout: { minimum: 1 },
    recruit: { source: "sona", creditUrl },
  });
  const { enrolment } = run.conductor;
  const { participantId: id, token } = await enrolment.arrive(run.study, { id: "4711" });
  run.here.add(id);
  await run.submit(id, true);
  await run.match([id]);
  await run.pass(300);
  for (const input of [null, { ballot_decided: "No" }]) await run.submit(id, input);
  const credit = { grantsCredit: true, returnUrl: `${creditUrl}&survey_code=4711` };
  expect(await run.screen(id)).toMatchObject({ ending: "completed", ...credit });

  await run.withdrawals.withdraw(id);
  const cookies = `milliner-p-${id}=${token}`;
  expect(await enrolment.arrive(run.study, { id: "4711", cookies })).toEqual({ participantId: id });
  expect(await run.screen(id)).toMatchObject({ code: codes.completed, ...credit });
  expect(await enrolment.arrive(run.study, { id: "4711" }), "another browser").toBe("withdrawn");
  expect(
    await enrolment.arrive(run.study, { id: "4712", cookies }),
    "another person",
  ).toHaveProperty("token");
});

test("with no Removed code, a removed person is not given the one that Prolific pays for", async () => {
  const run = await start({ recruit: { codes: { ...codes, removed: "" } } });
  const id = await run.arrive();
  await run.interventions.remove(run.study, id);
  expect(await run.screen(id)).toMatchObject({
    code: undefined,
    returnUrl: undefined,
    returnSubmission: true,
  });
  expect((await given.act("downloadLinks", { study: run.study.id })).value).toContain(
    `${prolificId(1)},,,removed,,`,
  );
});

test("withdrawing keeps the code of a removal, and does not earn it", async () => {
  const run = await start();
  const [removed, midway] = (await run.group()).ids;
  await run.interventions.remove(run.study, removed);
  for (const id of [removed, midway]) await run.withdrawals.withdraw(id);
  expect((await run.screen(removed)).code).toBe(codes.removed);
  expect((await run.screen(midway)).code).toBeUndefined();
});
