import { describe, expect, test } from "vitest";
import { databaseKinds, sharedServices } from "../support/databases";
import { codes, plainDesign, prolificId, runStudy } from "../support/study";
import { thorough } from "../support/thorough";

describe.each(databaseKinds.slice(thorough ? 0 : -1))("on the %s database", (kind) => {
  const given = sharedServices(undefined, kind);
  const start = (changes, before) =>
    runStudy(given.services, given.owner, plainDesign(changes), before);
  const fourCells = {
    topics: ["One", "Two"],
    conditions: ["a", "b"].map((name) => ({ name, facilitator: "none", minutes: 30 })),
  };
  const spread = (counts) => Math.max(...counts) - Math.min(...counts);
  const cells = async (run) =>
    (await run.monitor.overview(run.study)).cells.map(({ active, finished }) => active + finished);

  test("ten opens of one link make one participant, and another browser needs approval", async () => {
    const {
      conductor: { enrolment },
      study,
      monitor,
    } = await start();
    const id = prolificId(1);
    const results = await Promise.all(
      Array.from({ length: 10 }, () => enrolment.arrive(study, { id })),
    );
    expect(results.filter((each) => each === "elsewhere")).toHaveLength(9);
    const { participantId, token } = results.find((each) => each.token);
    const cookie = (value) => `milliner-p-${participantId}=${value}`;
    expect(await enrolment.arrive(study, { id: id.toUpperCase(), cookies: cookie(token) })).toEqual(
      { participantId },
    );

    const asked = await enrolment.requestAccess(study, id);
    expect(await given.services.seats.isParticipant(cookie(asked), participantId)).toBe(false);
    await monitor.answerAccessRequest(study.id, (await monitor.requests(study.id))[0].key, true);
    expect(await given.services.seats.isParticipant(cookie(asked), participantId)).toBe(true);
  });

  test("a full or closed study turns people away before consent, and an abandoned place comes free", async () => {
    const run = await start({ recruit: { places: 3 } });
    const arrive = async (n) =>
      run.conductor.enrolment.arrive(await given.services.studies.find(run.study.id), {
        id: prolificId(n),
      });
    const results = await Promise.all([1, 2, 3, 4, 5].map(arrive));
    expect(results.filter((each) => each === "full")).toHaveLength(2);
    await run.pass(31 * 60);
    expect(await arrive(6)).toHaveProperty("token");
    await given.services.studies.setOpen(run.study.id, false);
    expect(await arrive(7)).toBe("closed");
  });

  test("a lost first answer or a long absence before the lobby costs nobody their place", async () => {
    const run = await start({ beforeLobby: [{ title: "Read this" }] });
    const arrive = (cookies) =>
      run.conductor.enrolment.arrive(run.study, { id: prolificId(1), cookies });
    const lost = await arrive();
    await run.pass(6);
    const { participantId: id, token } = await arrive();
    const cookie = (key) => `milliner-p-${id}=${key}`;
    expect(await given.services.seats.isParticipant(cookie(lost.token), id)).toBe(false);
    run.here.add(id);
    expect(await arrive()).toBe("elsewhere");
    await run.submit(id, true);
    await run.pass(31 * 60);
    run.here.delete(id);
    await run.pass(60);
    expect([await arrive(), ...(await run.statuses([id]))]).toEqual(["elsewhere", "active"]);
    await run.pass(30 * 60);
    expect(await run.statuses([id])).toEqual(["dropped"]);
    await arrive(cookie(token));
    expect(await run.screen(id)).toMatchObject({ title: "Read this" });
    await run.withdrawals.withdraw(id);
    expect(await arrive()).toBe("withdrawn");
  });

  test("when a group fails between rounds, those left still answer about the round they held", async () => {
    const run = await start({ ...fourCells, dropout: { rule: "end" } });
    const {
      ids: [slow, leaver],
    } = await run.group();
    await run.pass(1_800);
    await run.submit(slow, null);
    run.here.delete(leaver);
    for (const seconds of [1, 1, 121, 1]) await run.pass(seconds);
    expect(await run.statuses([slow, leaver])).toEqual(["active", "dropped"]);
    expect(await run.submit(slow, { ballot_decided: "No" })).toMatchObject({ ok: true });
    await run.pass();
    expect(await run.screen(slow)).toMatchObject({ ending: "group-ended" });
  });

  test("nobody is left hanging who missed a discussion, or who left after the last", async () => {
    const run = await start({ beforeEachRound: [{ title: "Get ready" }] });
    const { ids } = await run.group();
    for (const id of ids.slice(1)) await run.submit(id, {});
    await run.pass();
    await run.rooms.submit((await run.screen(ids[1])).roomId, "staff:host", { type: "start" });
    await run.pass(300);
    run.here.delete(ids[1]);
    await run.pass(31 * 60);
    expect(await run.statuses(ids)).toEqual(["active", "dropped", "active"]);
    await run.submit(ids[0], {});
    expect(await run.screen(ids[0])).toMatchObject({
      ending: "left-behind",
      code: codes.completed,
    });
  });

  test("a closed tab is never matched, nor is someone who misses the ready check", async () => {
    const run = await start();
    const [a, b, closed] = await run.toLobby(3);
    run.here.delete(closed);
    await run.match([a, b, closed]);
    expect(await run.screen(a)).toMatchObject({ state: "waiting" });

    const [asleep] = await run.toLobby(1);
    await run.match([a, b]);
    await run.pass(30);
    expect([await run.screen(a), await run.screen(asleep)]).toMatchObject([
      { state: "waiting" },
      { state: "away" },
    ]);
    const [awake] = await run.toLobby(1);
    await run.match([a, b, awake]);
    expect(await run.screen(awake)).toMatchObject({
      kind: "discussion",
      roomId: (await run.screen(a)).roomId,
    });
  });

  // Ticks race each other as several nodes' would. Only the time of the last arrival differs.
  test.each([
    ["just before the wait limit", -2_000, "first", "active grouped"],
    ["at the limit, before it is noticed", 0, "first", "active grouped"],
    ["at the limit, after it is noticed", 0, "second", "no-group alone"],
  ])("a group's last member arrives %s", async (_, lateMs, order, outcome) => {
    const run = await start();
    const early = await run.toLobby(2);
    await run.pass(0);
    await run.clock.advanceTo(run.clock.now() + 600_000 + lateMs);
    const ticks = () => Promise.all([1, 2, 3].map(() => run.conductor.tick(run.study)));
    if (order === "second") await ticks();
    const [late] = await run.toLobby(1);
    await ticks();
    await Promise.all([
      ...[...early, late].map((id) => run.conductor.journey.confirm(id)),
      run.pass(3),
      ticks(),
    ]);
    await run.pass();
    const people = await given.services.db.participant.findMany({ where: { id: { in: early } } });
    expect(
      people.map(({ status, groupId }) => `${status} ${groupId ? "grouped" : "alone"}`),
    ).toEqual([outcome, outcome]);
    const groups = await given.services.db.group.count({ where: { studyId: run.study.id } });
    expect(groups).toBe(order === "first" ? 1 : 0);
  });

  test("200 arrivals give 66 groups in balanced cells and 2 paid exits, and failed groups' cells refill", async () => {
    const run = await start({ ...fourCells, dropout: { rule: "end" } });
    const ids = await run.toLobby(200);
    await run.match(ids);
    expect((await cells(run)).sort()).toEqual([16, 16, 17, 17]);
    await run.pass(600);
    expect(await run.screen(ids[199])).toMatchObject({
      ending: "no-group",
      code: codes.noGroup,
      returnUrl: "https://app.prolific.com/submissions/complete?cc=NOGRP",
    });
    await given.services.ledger.makeBatch(run.study.id);
    expect((await given.services.ledger.batchFile(run.study.id, 1)).value).toBe(
      `${prolificId(199)},1.00\n${prolificId(200)},1.00\n`,
    );

    await run.leave(...ids.filter((_, n) => n % 10 === 0));
    expect((await cells(run)).reduce((a, b) => a + b)).toBe(46);
    await run.match(await run.toLobby(60));
    expect(spread(await cells(run))).toBeLessThanOrEqual(1);
  });

  test("groups are mixed, until the wait for a mix is too long", async () => {
    const questions = [{ name: "gender", type: "single", title: "Gender", choices: ["f", "m"] }];
    const run = await start({
      beforeLobby: [{ title: "You", questions }],
      lobby: { mix: ["gender"] },
    });
    const ids = await run.toLobby(6, (n) => ({ gender: n === 5 ? "m" : "f" }));
    await run.match(ids);
    expect(await Promise.all(ids.map(async (id) => (await run.screen(id)).kind[0]))).toEqual([
      ..."ddllld",
    ]);
    await run.pass(240);
    await run.match(ids);
    const groups = await given.services.db.group.findMany({
      where: { studyId: run.study.id },
      orderBy: { number: "asc" },
    });
    expect(groups.map(({ relaxed }) => relaxed)).toEqual([false, true]);
  });

  test("nobody is matched before the scheduled start", async () => {
    const run = await start({ lobby: { opensAt: new Date(Date.now() + 3_600_000).toISOString() } });
    const ids = await run.toLobby(3);
    await run.pass(3_000);
    expect(await run.screen(ids[0])).toMatchObject({ state: "waiting" });
    await run.pass(700);
    expect(await run.screen(ids[0])).toMatchObject({ state: "check" });
  });

  test("a spending cap stops new groups", async () => {
    const run = await start({ recruit: { spendingCap: 1 } });
    const { roomId } = await run.group();
    const later = await run.toLobby(3);
    const spent = { purpose: "turn", model: "m", priced: true, calls: 1, costUsd: 1 };
    const tokens = { promptTokens: 1, completionTokens: 1 };
    await given.services.db.spending.create({
      data: { id: roomId, studyId: run.study.id, ...spent, ...tokens },
    });
    await run.match(later);
    expect(await run.screen(later[0])).toMatchObject({ state: "waiting" });
  });

  test("after a dropout the group goes on while enough remain, and the last is paid", async () => {
    const run = await start(fourCells);
    const { ids } = await run.group();
    await run.leave(ids[0]);
    expect(await run.statuses(ids)).toEqual(["dropped", "active", "active"]);
    await run.pass(1_800);
    for (const input of [null, { ballot_decided: "No" }]) await run.submit(ids[1], input);
    run.here.delete(ids[2]);
    await run.pass(119);
    expect(await run.statuses(ids)).toEqual(["dropped", "active", "active"]);
    await run.pass(2);
    expect(await run.screen(ids[1])).toMatchObject({
      ending: "group-ended",
      code: codes.completed,
    });
  });

  test.each([0, 1, 2, 3, 4])(
    "removal at step %i ends with its code, and refuses writes",
    async (step) => {
      const run = await start({ beforeLobby: [{ title: "Read this" }] });
      const others = await run.toLobby(2, {});
      const id = await run.arrive();
      const moves = [
        () => run.submit(id, true),
        () => run.submit(id, {}),
        () => run.match([...others, id]),
        () => run.pass(300).then(() => run.submit(id, null)),
      ];
      for (const move of moves.slice(0, step)) await move();
      const before = await run.conductor.journey.currentStep(id);
      expect(before.step).toBe(step);
      await run.interventions.remove(run.study, id);
      expect(await run.screen(id)).toMatchObject({
        kind: "end",
        ending: "removed",
        code: codes.removed,
      });
      expect(await run.submit(id, true)).toMatchObject({ ok: false });
      if (step === 3)
        expect(
          await run.rooms.submit(before.screen.roomId, id, { type: "post", text: "Hi" }),
        ).toMatchObject({ refusal: "removed" });
    },
  );

  test("answers are checked, kept while partial, and can screen a person out", async () => {
    const questions = [
      { name: "adult", type: "single", title: "Adult?", choices: ["Yes", "No"], screenOut: ["No"] },
      { name: "age", type: "number", title: "Age?", min: 18, showIf: "adult", equals: "Yes" },
    ];
    const check = {
      title: "Check",
      questions: [{ name: "sum", type: "number", title: "2 + 2?", correct: 4 }],
    };
    const beforeLobby = [{ title: "You", questions }, check];
    const run = await start({
      beforeLobby,
      recruit: { source: "sona", creditUrl: "https://uni.example" },
    });
    const [careless, minor] = await run.toLobby(2);
    await run.conductor.journey.save(careless, 1, { adult: "Yes", extra: "Not asked" });
    const screen = await run.screen(careless);
    expect(screen.answers).toEqual({ adult: "Yes" });
    expect(JSON.stringify(screen)).not.toContain("screenOut");
    expect((await run.submit(careless, { adult: "Yes" })).error).toBe("Please answer “Age?”.");
    expect((await run.submit(careless, { adult: "Yes", age: 3 })).error).toMatch(
      /“Age\?” is not one of those allowed/,
    );
    await run.submit(careless, { adult: "Yes", age: 30 });
    expect(
      await run.conductor.journey.submit(careless, 1, { adult: "Yes", age: 30 }),
    ).toMatchObject({ ok: false });
    expect((await run.submit(careless, { sum: 5 })).error).toMatch(/1 more try/);
    await run.submit(careless, { sum: 6 });
    await run.submit(minor, { adult: "No" });
    const refuser = await run.arrive();
    await run.submit(refuser, false);
    expect(
      await Promise.all([careless, minor, refuser].map(async (id) => (await run.screen(id)).code)),
    ).toEqual(["CHECK", "SCREEN", "NOCON"]);
  });

  test("each member gets one private brief, and SONA gets its credit", async () => {
    const creditUrl =
      "https://uni.example/webstudy_credit.aspx?experiment_id=1&credit_token=abc&survey_code=XXXX";
    const run = await start({
      conditions: [{ name: "x", facilitator: "none", minutes: 1, briefs: ["A", "B", "C"] }],
      recruit: { source: "sona", creditUrl },
    });
    const { ids } = await run.group();
    expect(
      (await Promise.all(ids.map(async (id) => (await run.screen(id)).task.brief))).sort(),
    ).toEqual(["A", "B", "C"]);
    await run.submit(ids[0], null);
    expect(await run.screen(ids[0])).toMatchObject({ kind: "discussion" });
    await run.pass(60);
    for (const input of [null, { ballot_decided: "Yes", ballot_choice: "A" }])
      await run.submit(ids[0], input);
    expect((await run.screen(ids[0])).returnUrl).toBe(creditUrl.replace("XXXX", prolificId(1)));
  });

  test("guessing seat codes is throttled, yet 100 seats behind one address all get in", async () => {
    const { labSeats } = given.services;
    const run = await start({ recruit: { source: "lab" } }, ({ id }) => labSeats.addBlank(id, 100));
    const arrive = (id, ip) => run.conductor.enrolment.arrive(run.study, { id, ip });
    const seats = await labSeats.list(run.study.id);
    const results = await Promise.all(
      seats.map(({ seatCode }) => arrive(seatCode.toUpperCase().replace(/^..../, "$&-"), "lab")),
    );
    expect(new Set(results.map(({ participantId }) => participantId)).size).toBe(100);
    const guesses = [];
    for (let n = 0; n <= 300; n++) guesses.push(await arrive(`guess${n}`, "stranger"));
    expect(guesses.slice(-2)).toEqual(["unknown", "throttled"]);
  });
});
