import { expect, test } from "vitest";
import { printedCode } from "@/core/basics/text";
import { readRoster } from "@/server/studies/enrolment/roster";
import { actingAs, sharedServices } from "../support/databases";
import { dump, exported, runModel } from "../support/datasets";
import { serveQuotingModel } from "../support/quoting-model";
import { plainDesign, prolificId, runStudy } from "../support/study";

const given = sharedServices(async () => {
  given.model = await serveQuotingModel();
  return { OPENAI_BASE_URL: given.model.url, OPENAI_API_KEY: "key-marker" };
});

const start = (changes, before) =>
  runStudy(given.services, given.owner, plainDesign(changes), before);

test("the default export has no outside id, code or secret, and a researcher can change its masks", async () => {
  const { services, owner } = given;
  const atEnd = [
    {
      title: "Last",
      questions: [
        { name: "n", type: "number", title: "N" },
        { name: "note", type: "text", title: "Note" },
      ],
    },
  ];
  const run = await start({ atEnd, conditions: [{ name: "hats", minutes: 1 }] });
  const { ids, roomId } = await run.group();
  await run.rooms.submit(roomId, ids[0], {
    type: "post",
    text: `Facilitator, I am ${prolificId(2)}, me@example.org, 020 7946 0958, from Little Snoring`,
  });
  await run.rooms.submit(roomId, `staff:${owner.id}`, { type: "announce", text: "Hello" });
  await run.pass(61);
  for (const input of [
    null,
    { ballot_decided: "No" },
    { n: -2.5, note: "Write to you@example.org" },
  ])
    await run.submit(ids[0], input);
  const demographics = `Submission id,Participant id,Status,Age,Fluent languages,Sex\nx,${prolificId(1)},APPROVED,DATA_EXPIRED,"Welsh, Basque",Female\n`;
  expect(
    (await services.identities.joinDemographics(run.study.id, Buffer.from(demographics))).value,
  ).toMatch(/^1 of the 1/);

  const data = await exported(services, run.study.id);
  expect(data.everything()).not.toMatch(
    new RegExp(
      [
        "5f0000",
        "example\\.org",
        "7946 0958",
        "DONE1",
        "key-marker",
        "127\\.0",
        "Basque",
        owner.id,
        run.study.code,
      ].join("|"),
    ),
  );
  expect(data.table("survey_responses_wide")).toMatchObject([
    { n: "-2.5", note: "Write to [email]", "ballot_decided.r1": "No" },
  ]);
  expect(data.table("discussions")).toMatchObject([
    { ballots: "1", all_said_decided: "false", interventions: "1", simulated: "false" },
  ]);
  expect(JSON.stringify(given.model.requests.at(-1))).not.toContain(prolificId(1));
  expect(
    (await services.textReview.read(run.study.id)).masks.map(({ kind }) => kind).sort(),
  ).toEqual(["email", "email", "id", "phone"]);

  const act = await actingAs(services, owner);
  expect((await act("askForMasks", { dataset: run.study.id })).value).toEqual(["Little Snoring"]);
  expect(JSON.stringify(given.model.requests.at(-1))).not.toMatch(/example\.org|Basque/);
  await services.maskRules.setMask({ studyId: run.study.id }, "little snoring", true);
  await services.maskRules.setMask({ studyId: run.study.id }, "Great Snoring", true);
  expect((await services.textReview.read(run.study.id)).masks).toContainEqual(
    expect.objectContaining({ text: "Great Snoring", found: 0 }),
  );
  await services.maskRules.setMask({ studyId: run.study.id }, "020 7946 0958", false);
  const reviewed = await exported(services, run.study.id, { demographics: true });
  expect(reviewed.everything()).not.toContain("Snoring");
  expect(reviewed.text("transcript.txt")).toContain("[email], 020 7946 0958, from [masked]");
  expect(
    reviewed
      .table("demographics")
      .map(({ value }) => value)
      .sort(),
  ).toEqual(["Female", "Welsh, Basque"]);
  expect(await services.identities.linkFile(run.study)).toContain(
    `${ids[0]},${prolificId(1)},,,completed,DONE1`,
  );
});

test("after a withdrawal, what that person typed is in no table and no export", async () => {
  const { services } = given;
  const beforeLobby = [
    { title: "You", questions: [{ name: "note", type: "text", title: "Note" }] },
  ];
  const run = await start({ beforeLobby, conditions: [{ name: "hats" }] });
  const {
    ids: [leaver, other],
    roomId,
  } = await run.group((n) => ({ note: n === 0 ? "zq_marker1" : `I sat by ${prolificId(1)}` }));
  const act = async (seat, command) =>
    (await Promise.all([run.rooms.submit(roomId, seat, command), run.pass(5)]))[0];
  await act(leaver, { type: "post", text: "Facilitator, zq_marker2 is my secret" });
  const { seq: option } = await act(leaver, { type: "add-option", text: "Zq_marker3 plan" });
  await act(leaver, { type: "set-stance", option, stance: "back", text: "zq_marker4" });
  for (const seat of run.rooms
    .cached(roomId)
    .state.people.map((person) => person.seat)
    .filter((each) => each !== leaver)) {
    await act(seat, { type: "set-stance", option, stance: "back" });
  }
  await act(other, { type: "post", text: `Others keep their words, ${prolificId(1)}` });
  await run.conductor.help.call(leaver, "zq_marker5");
  await services.maskRules.setMask({ studyId: run.study.id }, "zq_marker2", true);
  await run.pass(1_200);
  await runModel(services, run.study.id, "ideas");
  const own = async () =>
    Object.entries(await dump(services))
      .filter(([, rows]) => /marker\d/i.test(JSON.stringify(rows)))
      .map(([name]) => name);
  expect(await own()).toEqual([
    "calls",
    "ideas",
    "mask_rules",
    "responses",
    "room_events",
    "turns",
  ]);

  await run.withdrawals.withdraw(leaver, { giveUpPay: true });
  // Others had backed their option, so it waits for a researcher.
  expect(await own()).toEqual(["room_events"]);
  expect((await exported(services, run.study.id)).everything()).not.toMatch(/marker\d/i);
  expect(await services.reviews.barred(roomId)).toContainEqual(
    expect.objectContaining({ seq: option, why: "adopted", cleared: false }),
  );
  await services.reviews.settle(roomId, "staff:a", option, "erase");
  expect(await own()).toEqual([]);
  expect(
    JSON.stringify(
      await services.db.participant.findMany({
        where: { studyId: run.study.id },
        include: { identity: true, responses: true },
      }),
    ),
  ).not.toContain(prolificId(1));
  const data = await exported(services, run.study.id);
  expect(data.everything()).not.toMatch(/marker\d|You said/i);
  expect(data.table("posts").map(({ text }) => text)).toContain("Others keep their words, [id]");
  expect(await run.screen(leaver)).toMatchObject({ ending: "withdrawn" });

  const quoting = (await services.reviews.barred(run.study.id)).find(({ text }) =>
    text.startsWith("You said"),
  );
  await services.reviews.settle(roomId, "staff:a", quoting.seq, "clear");
  expect((await exported(services, run.study.id)).text("posts.csv")).toContain(
    "You said: Facilitator, […] is my […]",
  );

  await services.studies.remove(run.study.id);
  expect(JSON.stringify(await dump(services))).not.toMatch(
    new RegExp(`${roomId}|${other}|${run.study.id}`),
  );
});

test("a hidden post and what came of it stay out of the export until it is cleared", async () => {
  const { services, owner } = given;
  const run = await start({ conditions: [{ name: "hats" }] });
  const { ids, roomId } = await run.group();
  const act = async (by, command) =>
    (await Promise.all([run.rooms.submit(roomId, by, command), run.pass(5)]))[0];
  const { seq } = await act(ids[0], { type: "post", text: "Facilitator, I live in Zq_hamlet" });
  await run.pass(5);
  const answer = run.rooms.cached(roomId).state.posts.find(({ replyTo }) => replyTo === seq);
  expect(answer.text).toContain("Zq_hamlet");
  for (const post of [seq, answer.seq]) await act(`staff:${owner.id}`, { type: "hide-post", post });

  const data = await exported(services, run.study.id);
  expect(data.everything()).not.toContain("Zq_hamlet");
  const hidden = data.table("posts").filter(({ withheld }) => withheld === "hidden");
  expect(hidden).toMatchObject([{ text: "" }, { text: "" }]);
  expect((await services.datasets.transcript(roomId, true)).value).toMatch(
    /I live in Zq_hamlet.*You said.*Zq_hamlet/s,
  );
  expect(await services.reviews.barred(roomId)).toMatchObject([
    { seq, why: "hidden" },
    { seq: answer.seq },
  ]);

  await services.reviews.settle(roomId, "staff:a", seq, "clear");
  await services.reviews.settle(roomId, "staff:a", answer.seq, "erase");
  expect(await services.reviews.barred(run.study.id)).toMatchObject([{ seq, cleared: true }]);
  const settled = await exported(services, run.study.id);
  expect(settled.text("posts.csv")).toContain("I live in Zq_hamlet");
  expect(settled.everything()).not.toContain("You said");

  const leaks = async () =>
    (await exported(services, run.study.id)).everything().includes("Zq_hamlet");
  await services.reviews.settle(roomId, "staff:a", seq, "hold");
  expect(await leaks()).toBe(false);
  await services.reviews.settle(roomId, "staff:a", seq, "clear");
  await act(`staff:${owner.id}`, { type: "hide-post", post: seq });
  expect(await leaks()).toBe(false);
});

test("the name and seat code of someone who withdrew stay masked, and others' words stay whole", async () => {
  const { services } = given;
  const roster = Buffer.from("name\nWill Young\nSeat two\n山田 太郎\n");
  const run = await start({ recruit: { source: "lab" } }, ({ id }) =>
    services.labSeats.addRoster(id, readRoster(roster).value),
  );
  const seats = await services.labSeats.list(run.study.id);
  const ids = {};
  for (const { name, seatCode } of seats) {
    ids[name] = await run.arrive(seatCode);
    await run.submit(ids[name], true);
  }
  await run.match(Object.values(ids));
  const { roomId } = await run.screen(ids["Seat two"]);
  const say = (text) => run.rooms.submit(roomId, ids["Seat two"], { type: "post", text });
  await say(
    `Will Young thinks young people like it. My card says ${printedCode(seats[0].seatCode)}`,
  );
  for (const name of ["Will Young", "山田 太郎"]) await run.withdrawals.withdraw(ids[name]);
  await say("where is will? 山田さんは？");

  const data = await exported(services, run.study.id);
  expect(
    data
      .table("posts")
      .filter(({ role }) => role === "participant")
      .map(({ text }) => text),
  ).toEqual([
    "[masked] thinks young people like it. My card says [id]",
    "where is [name]? [name]さんは？",
  ]);
  const stored = JSON.stringify(await dump(services));
  expect(stored).toContain("thinks young people like it");
  expect(stored).not.toMatch(/Will Young|太郎/);
});

test("a withdrawal cannot turn a split ballot into a consensus", async () => {
  const run = await start();
  const { ids } = await run.group();
  await run.pass(300);
  for (const [n, id] of ids.entries()) {
    for (const input of [null, { ballot_decided: n ? "Yes" : "No", ballot_choice: "Up" }])
      await run.submit(id, input);
  }
  await run.withdrawals.withdraw(ids[0]);
  expect((await exported(given.services, run.study.id)).table("discussions")).toMatchObject([
    { consensus: "", consensus_state: "withdrawal", withdrawn: "1", ballot_choices: "Up | Up" },
  ]);
});

test("people who refused consent or were screened out add no data to any export", async () => {
  const questions = [
    {
      name: "age",
      type: "single",
      title: "Age",
      choices: ["child", "adult"],
      screenOut: ["child"],
    },
  ];
  const run = await start({ beforeLobby: [{ title: "You", questions }] });
  await run.submit(await run.arrive(), false);
  await run.toLobby(2, (n) => ({ age: n ? "adult" : "child" }));
  const file = Buffer.from(`Participant id,Sex\n${prolificId(1)},Female\n`);
  expect((await given.services.identities.joinDemographics(run.study.id, file)).value).toMatch(
    /^0 of the 1/,
  );
  const ages = async (options) =>
    (await exported(given.services, run.study.id, options))
      .table("survey_responses")
      .map(({ value }) => value);
  expect([await ages(), await ages({ demographics: true })]).toEqual([["adult"], ["adult"]]);
});
