import { afterAll, expect, test } from "vitest";
import { sharedServices } from "../support/databases";
import { dump } from "../support/datasets";
import { differencesFrom } from "../support/prolific-description";
import { prolificToken, startProlific } from "../support/prolific-server";
import { codes, draft, plainDesign, prolificId, runStudy } from "../support/study";

const given = sharedServices(async () => {
  given.prolific = await startProlific();
  return { PROLIFIC_API_URL: given.prolific.url };
});
afterAll(() => given.prolific.close());

/** With PROLIFIC_OPENAPI naming Prolific's own description of its API, all traffic is also held to that. */
afterAll(() => {
  const { traffic, routes } = given.prolific;
  if (!process.env.PROLIFIC_OPENAPI) return;
  expect(new Set(traffic.map(({ route }) => route))).toEqual(new Set(routes));
  expect(differencesFrom(process.env.PROLIFIC_OPENAPI, traffic)).toEqual([]);
});

const check = {
  name: "aim",
  type: "single",
  title: "Aim?",
  choices: ["Agree", "Win", "Chat"],
  correct: "Agree",
};

async function onProlific(changes) {
  const run = await runStudy(given.services, given.owner, plainDesign(changes));
  const act = (name, input) => given.act(name, { study: run.study.id, ...input });
  await act("connectProlific", { token: ` ${prolificToken}\n` });
  const created = { reward: "4.5", screenOutReward: "0.2", description: "A chat" };
  const clicks = await Promise.all([1, 2].map(() => act("createProlificDraft", created)));
  expect(clicks.filter(({ ok }) => ok)).toHaveLength(1);
  return { run, act };
}

async function withBatch() {
  const { run, act } = await onProlific({ lobby: { waitMinutes: 9 } });
  await run.toLobby(2);
  await run.pass(540);
  given.prolific.submit(prolificId(1), "RETURNED", codes.noGroup);
  given.prolific.paid.length = 0;
  await act("makeBatch");
  expect((await act("quoteBatch", { batch: 1 })).value).toContain(prolificId(2));
  const batch = async () => (await act("readPay")).value.ledger.batches[0];
  return { act, batch, pay: (totalCents = 120) => act("payBatch", { batch: 1, totalCents }) };
}

test("the draft has the right link, codes and actions, and the token is stored sealed", async () => {
  const { run, act } = await onProlific();
  const made = given.prolific.studies.at(-1);
  expect(made).toMatchObject({
    external_study_url: `https://lab.example/s/${run.study.code}?PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}`,
    reward: 450,
    total_available_places: 300,
    estimated_completion_time: 6,
  });
  expect(
    Object.fromEntries(made.completion_codes.map(({ code, actions }) => [code, actions[0].action])),
  ).toEqual({
    DONE1: "MANUALLY_REVIEW",
    NOCON: "REQUEST_RETURN",
    SCREEN: "FIXED_SCREEN_OUT_PAYMENT",
    CHECK: "REQUEST_RETURN",
    NOGRP: "REQUEST_RETURN",
    GONE1: "MANUALLY_REVIEW",
  });
  expect(JSON.stringify([await dump(given.services), await act("readPay")])).not.toContain(
    prolificToken,
  );
  expect((await act("connectProlific", { token: "wrong" })).error).toMatch(/refused the token/);

  expect(
    await act("adoptProlificStudy", {
      remoteId: `https://app.prolific.com/researcher/studies/${made.id}/`,
    }),
  ).toMatchObject({ ok: true });
  const other = await onProlific();
  expect((await other.act("adoptProlificStudy", { remoteId: made.id })).error).toMatch(
    /does not have this study's link/,
  );
});

test("the time limit covers a scheduled start, and preflight says what would stop the study", async () => {
  const limitWith = async (changes) => {
    await onProlific(changes);
    return given.prolific.studies.at(-1).maximum_allowed_time;
  };
  const inHours = (hours) => ({ opensAt: new Date(Date.now() + hours * 3_600_000).toISOString() });
  const usual = await limitWith({ lobby: inHours(-5) });
  expect(usual).toBe(69);
  expect(await limitWith({ lobby: inHours(48) })).toBe(usual + 48 * 60);

  const beforeLobby = [
    { title: "You", questions: [{ ...check, correct: undefined, screenOut: ["Win"] }] },
  ];
  const notes = async (changes) => {
    const { id } = await draft(given.services, given.owner, plainDesign(changes));
    return JSON.stringify(await given.act("checkStudy", { study: id }));
  };
  expect(await notes({ beforeLobby, lobby: inHours(48) })).toMatch(
    /slots run out.*2,9\d\d minutes/,
  );
  expect(await notes()).not.toMatch(/slots|time limit/);
});

test("someone who withdrew after entering the screened-out code is not asked to return its pay", async () => {
  const { run, act } = await onProlific();
  const id = await run.arrive();
  await run.interventions.setEnding(run.study, id, "screened-out");
  await run.withdrawals.withdraw(id);
  given.prolific.submit(prolificId(1), "AWAITING REVIEW", codes.screenedOut);
  expect((await act("listSubmissions")).value).toMatchObject([{ next: "look" }]);
});

test("submissions are matched to endings, approved, or asked to return, and disagreements are left to a person", async () => {
  const { run, act } = await onProlific({ beforeLobby: [{ title: "Check", questions: [check] }] });
  const { ids } = await run.group({ aim: "Agree" });
  await run.toLobby(1, { aim: "Win" }, { aim: "Chat" });
  for (const id of [await run.arrive(), await run.arrive()]) run.here.delete(id);
  await run.withdrawals.withdraw(await run.arrive());
  await run.pass(1_800);
  for (const id of ids)
    for (const input of [null, { ballot_decided: "No" }]) await run.submit(id, input);
  await run.withdrawals.withdraw(ids[1]);
  const cases = [
    ["AWAITING REVIEW", codes.completed, "completed approve"],
    ["AWAITING REVIEW", codes.completed, "completed approve"],
    ["TIMED-OUT", null, "completed look"],
    ["AWAITING REVIEW", codes.failedCheck, "failed-check ask-return"],
    ["ACTIVE", null, "dropped ask-return"],
    ["AWAITING REVIEW", codes.completed, "dropped look"],
    ["ACTIVE", null, "withdrawn ask-return"],
    ["AWAITING REVIEW", codes.completed, "undefined look"],
  ];
  for (const [n, [status, code]] of cases.entries())
    given.prolific.submit(prolificId(n + 1), status, code);
  const steps = async () =>
    (await act("listSubmissions")).value.map(({ ending, next }) => `${ending} ${next}`);
  expect(await steps()).toEqual(cases.map(([, , step]) => step));
  expect((await act("listSubmissions")).value[1]).toMatchObject({ thenWithdrew: true });

  for (const [step, count] of [
    ["approve", 2],
    ["ask-return", 3],
  ]) {
    const clicks = await Promise.all([1, 2].map(() => act("settleSubmissions", { step })));
    expect(clicks.map(({ value }) => value).sort()).toEqual([0, count]);
  }
  const { value: rows } = await act("listSubmissions");
  expect(rows.filter(({ returnRequested }) => returnRequested)).toHaveLength(3);
  expect((await steps()).filter((step) => !/look|none/.test(step))).toEqual([]);
  expect((await act("readPay")).value.ledger.withdrawn).toEqual([]);
});

test("a batch is paid once, for the total that was shown", async () => {
  const { act, batch, pay } = await withBatch();
  expect(await batch()).toMatchObject({ people: 1, cents: 90, quoteCents: 120 });
  expect(await pay(90)).toMatchObject({ code: "conflict" });
  await Promise.all([pay(), pay(), pay()]);
  expect(given.prolific.paid).toEqual([`${prolificId(1)},0.90`]);
  expect(await batch()).toMatchObject({ status: "paid" });
  expect((await act("readPay")).value.ledger.due).toEqual({ people: 1, cents: 90 });
});

test("a payment that is refused can be tried again, and one whose answer is lost never is", async () => {
  const { act, batch, pay } = await withBatch();
  given.prolific.breakPay = "no funds";
  expect((await pay()).error).toMatch(/balance is too low.*Nothing was paid/);
  given.prolific.breakPay = "answer lost";
  expect((await pay()).error).toMatch(/may have paid/);
  given.prolific.breakPay = undefined;
  for (const again of [pay(), act("quoteBatch", { batch: 1 }), act("voidBatch", { batch: 1 })])
    expect(await again).toMatchObject({ code: "conflict" });
  expect(given.prolific.paid).toHaveLength(1);
  expect(await batch()).toMatchObject({ status: "sent" });
  expect((await act("readMonitor")).value.log.map(({ what }) => what)).toContain(
    "Began to pay batch 1",
  );
  await act("markBatchPaid", { batch: 1 });
  expect(await batch()).toMatchObject({ status: "paid" });
});

test("preflight holds Prolific's rules for comprehension checks", async () => {
  const typed = { name: "sum", type: "number", title: "2 + 2?", correct: 4 };
  const design = plainDesign({
    beforeLobby: [
      { title: "Once", attempts: 1, questions: [check] },
      { title: "Typed", questions: [typed] },
    ],
    atEnd: [{ title: "Late", questions: [{ ...check, name: "late" }] }],
  });
  const { problems } = await given.services.studies.preflight(
    await draft(given.services, given.owner, design),
  );
  expect(problems).toEqual([
    { path: ["beforeLobby", 0, "attempts"], message: expect.stringMatching(/at least two/) },
    {
      path: ["beforeLobby", 1, "questions", 0, "type"],
      message: expect.stringMatching(/offer choices/),
    },
    { path: ["atEnd", 0, "questions"], message: expect.stringMatching(/come at the start/) },
  ]);
});
