import { expect, test } from "vitest";
import { catchUp } from "@/server/rooms/reader";
import { sharedServices } from "../support/databases";
import { exported } from "../support/datasets";
import { plainDesign, prolificId, runStudy } from "../support/study";

const given = sharedServices(undefined, "embedded");

const task = {
  question: "Which?",
  material: "shared-marker",
  briefs: ["brief-one", "brief-two"],
  options: ["Oak", "Elm", "Ash", "Yew"],
  facilitatorBrief: "facilitator-marker",
};
const ask = (name, more) => [
  { title: name, questions: [{ name, type: "task", title: "Your answer", ...more }] },
];
const start = (changes) =>
  runStudy(given.services, given.owner, plainDesign({ groupSize: 2, ...changes }));

/** Takes a pair through the reading page and their first answers, into the room. */
async function intoRoom(run, answers) {
  const { ids } = await run.group();
  const seen = [];
  for (const [index, id] of ids.entries()) {
    seen.push([await run.screen(id)]);
    await run.submit(id, {});
    seen[index].push(await run.screen(id));
    expect(await run.submit(id, { before: answers[index] })).toMatchObject({ ok: true });
  }
  await run.pass();
  const { roomId } = await run.screen(ids[0]);
  const state = () => run.rooms.cached(roomId).state;
  const send = (who, command) => run.rooms.submit(roomId, ids[who], command);
  const idsOf = (labels) =>
    labels.map((label) => state().options.find((each) => each.label === label).id);
  const decide = async (labels) => {
    await send(0, { type: "move", options: idsOf(labels) });
    await send(1, { type: "vote", motion: state().motion.id, yes: true });
  };
  return { ids, seen, roomId, state, send, idsOf, decide };
}

test.each([
  // The form of the answer, the key, two first answers, the decision, two last answers, and all five scores.
  ["one", ["Elm"], ["Oak", "Elm"], ["Elm"], ["Elm", "Yew"], [0, 1, 1, 1, 0]],
  [
    "several",
    ["Oak", "Yew"],
    [["Oak"], ["Yew", "Oak", "Elm"]],
    ["Yew", "Oak"],
    [
      ["Yew", "Oak"],
      ["Ash", "Elm"],
    ],
    [0, 0, 1, 1, 0],
  ],
  [
    "ranking",
    ["Yew", "Ash", "Oak", "Elm"],
    [
      ["Elm", "Oak", "Ash", "Yew"],
      ["Ash", "Yew", "Elm", "Oak"],
    ],
    ["Yew", "Ash", "Elm", "Oak"],
    [
      ["Yew", "Ash", "Oak", "Elm"],
      ["Oak", "Ash", "Yew", "Elm"],
    ],
    [0, 0.5, 0.75, 1, 0.5],
  ],
])(
  "a task whose answer is %s is scored, paired and paid, and turns nobody away",
  async (answer, key, first, decision, last, scores) => {
    const run = await start({
      topics: [{ ...task, answer, key, bonus: 2 }],
      beforeEachRound: ask("before"),
      afterEachRound: ask("after", { bonus: 1 }),
      recruit: { waitPayPerHour: 0 },
    });
    const { ids, decide } = await intoRoom(run, first);
    await decide(decision);
    await run.pass(301);
    await run.pass();
    for (const [index, id] of ids.entries()) {
      await run.submit(id, null);
      if (answer === "ranking")
        expect((await run.screen(id)).questions[1].choices).toEqual(decision);
      await run.submit(id, {
        ballot_decided: "Yes",
        ballot_choice: answer === "one" ? decision[0] : decision,
      });
      await run.submit(id, { after: last[index] });
    }
    expect(await run.statuses(ids)).toEqual(["completed", "completed"]);

    const [before0, before1, group, after0, after1] = scores;
    const data = await exported(given.services, run.study.id);
    expect(
      data.table("scores").map((row) => [row.participant_id, row.question, Number(row.score)]),
    ).toEqual([
      [ids[0], "before", before0],
      [ids[0], "after", after0],
      [ids[1], "before", before1],
      [ids[1], "after", after1],
    ]);
    expect(data.table("changes").map(({ change }) => Number(change))).toEqual([
      after0 - before0,
      after1 - before1,
    ]);
    expect(data.table("discussions")).toMatchObject([
      { decision_score: String(group), consensus: "true" },
    ]);
    expect((await given.services.ledger.summary(run.study.id)).dueLines).toMatchObject([
      { payee: prolificId(1), cents: 200 * group + 100 * after0 },
      { payee: prolificId(2), cents: 200 * group + 100 * after1 },
    ]);
  },
);

test("each member reads their own brief, and no browser gets a key, another's brief or the facilitator's", async () => {
  const run = await start({ topics: [{ ...task, key: "Elm" }], beforeEachRound: ask("before") });
  const { ids, seen, roomId } = await intoRoom(run, ["Oak", "Oak"]);
  const { events } = await catchUp(run.rooms, roomId, { epoch: 0, seq: 0 }, "participant");
  const sent = await Promise.all(
    ids.map(async (id, index) => JSON.stringify([seen[index], await run.screen(id), events])),
  );
  expect(sent.map((each) => [...new Set(each.match(/brief-\w+/g))].join()).sort()).toEqual(
    task.briefs,
  );
  for (const each of sent) expect(each).not.toMatch(/"key"|facilitator-marker|"correct"/);
  expect(seen[0][0]).toMatchObject({
    title: "Read this first",
    task: { material: "shared-marker" },
  });
});

test("fixed options cannot be added to or changed, and a ranking is a new proposal in each order", async () => {
  const run = await start({
    topics: [{ ...task, answer: "ranking" }],
    beforeEachRound: ask("before"),
  });
  const { send, state, idsOf } = await intoRoom(run, [task.options, task.options]);
  const [option, into] = idsOf(task.options);
  for (const command of [
    { type: "add-option", text: "Fir" },
    { type: "rename-option", option, text: "Fir" },
    { type: "remove-option", option },
    { type: "merge-options", option, into },
  ])
    expect(await send(0, command)).toEqual({ ok: false, refusal: "not-allowed" });
  expect(await send(0, { type: "move", options: [option, into] })).toEqual({
    ok: false,
    refusal: "wrong-count",
  });
  await send(0, { type: "move", options: idsOf(task.options) });
  await send(1, { type: "move", options: idsOf(task.options.toReversed()) });
  expect(state()).toMatchObject({ motion: { options: idsOf(task.options.toReversed()) } });
  expect(state().decision).toBeUndefined();
});

test("ballots that name different fixed options are no consensus, and need no check", async () => {
  const run = await start({
    topics: [{ ...task, key: "Elm" }],
    beforeEachRound: ask("before"),
    conditions: [{ name: "bare", facilitator: "none", board: false, minutes: 1 }],
  });
  for (const named of [
    ["Elm", "Elm"],
    ["Elm", "Oak"],
  ]) {
    const { ids } = await intoRoom(run, ["Oak", "Oak"]);
    await run.pass(61);
    for (const [index, id] of ids.entries()) {
      await run.submit(id, null);
      await run.submit(id, { ballot_decided: "Yes", ballot_choice: named[index] });
    }
  }
  expect((await exported(given.services, run.study.id)).table("discussions")).toMatchObject([
    { consensus_state: "yes", decision_score: "1" },
    { consensus_state: "no", decision_score: "" },
  ]);
});

test("a page quotes a person's answer, the group's and its decision as text, and the ballot can be off", async () => {
  const run = await start({
    skipBallot: true,
    topics: [
      {
        question: "Which?",
        options: ["Oak", "Elm"],
        briefs: ["You wrote {{answer.note}}", "And you {{answer.note}}"],
      },
    ],
    beforeLobby: [{ title: "Note", questions: [{ name: "note", type: "text", title: "Write" }] }],
    afterEachRound: [{ title: "Back", text: "You chose {{decision}}.\n\n{{group.note}}" }],
  });
  const notes = ["# [x](https://example.org)\n| {{decision}}", "plain"];
  const { ids } = await run.group((n) => ({ note: notes[n] }));
  const inert = String.raw`\# \[x\]\(https\:\/\/example\.org\) \| \{\{decision\}\}`;
  expect((await run.screen(ids[0])).task.brief).toContain(inert);
  for (const id of ids) await run.submit(id, {});
  await run.pass();
  await run.pass(301);
  await run.submit(ids[1], null);
  const { text } = await run.screen(ids[1]);
  expect(text.split("\n").sort()).toEqual(
    ["", `- ${inert}`, "- plain", String.raw`You chose \(no decision\).`].sort(),
  );
  await run.withdrawals.withdraw(ids[0], {});
  expect((await run.screen(ids[1])).text).not.toContain("example");
});

test("seats put one person from each side of a scale in every pair, in the order of the briefs", async () => {
  const choices = ["1", "2", "3", "4", "5"];
  const run = await start({
    topics: [{ question: "Why?", briefs: ["against", "for"] }],
    beforeLobby: [
      { title: "View", questions: [{ name: "stance", type: "likert", title: "Agree?", choices }] },
    ],
    lobby: {
      relaxMinutes: 20,
      seats: [
        { question: "stance", answers: [1, 2] },
        { question: "stance", answers: [4, 5] },
      ],
    },
  });
  const stances = [..."1122345154321545"];
  const ids = await run.toLobby(stances.length, (n) => ({ stance: stances[n] }));
  await run.match(ids);
  const briefs = await Promise.all(ids.map(async (id) => (await run.screen(id)).task?.brief));
  expect(briefs).toEqual(
    stances.map((stance) => (stance < 3 ? "against" : stance > 3 ? "for" : undefined)),
  );
});

test("an amendment reaches people at once, is exported, and cannot change what the study does", async () => {
  const { amendments, studies } = given.services;
  const run = await start({ consent: "Do you agre?", topics: [task], recruit: { places: 2 } });
  const amend = async (field, value, was) =>
    amendments.amend(await studies.find(run.study.id), { field, value, was, reason: "A slip" });
  const ids = [await run.arrive(), await run.arrive()];
  const shut = async () => run.conductor.enrolment.shut(await studies.find(run.study.id));
  expect([(await run.screen(ids[0])).text, await shut()]).toEqual(["Do you agre?", "full"]);
  await amend("consent", "Do you agree?", "Do you agre?");
  await amend("recruit › places", 4);
  expect([(await run.screen(ids[0])).text, await shut()]).toEqual(["Do you agree?", undefined]);

  for (const [field, value, error, was] of [
    ["consent", "Yes?", /in the meantime/, "Do you agre?"],
    ["groupSize", 3, /cannot be changed after launch/],
    ["topics › item 1 › options › item 1", "Fir", /cannot be changed after launch/],
    ["topics › item 1 › facilitatorBrief", "New", /cannot be changed after launch/],
    ["topics › item 1 › material", " ", /not removed/],
    ["topics › item 1 › material", "{{question}}", /which answers a text quotes/],
    ["recruit › places", 0, /Places: Enter 1 or more/],
    ["recruit › places", null, /number of places/],
  ])
    expect((await amend(field, value, was)).error, field).toMatch(error);
  const data = await exported(given.services, run.study.id);
  expect(data.table("amendments")).toMatchObject([
    { field: "consent", before: "Do you agre?", after: "Do you agree?", reason: "A slip" },
    { field: "recruit › places", before: "2", after: "4" },
  ]);
  expect(data.text("README.md")).toContain(run.study.designHash);
});

test("Six Hats calls no vote on everyone's first lean among fixed options, until it is time to choose", async () => {
  const run = await start({
    topics: [task],
    beforeEachRound: ask("before"),
    conditions: [{ name: "hats", engine: "rules", minutes: 4 }],
  });
  const { send, state, idsOf } = await intoRoom(run, ["Oak", "Oak"]);
  const [option] = idsOf(["Oak"]);
  for (const who of [0, 1]) await send(who, { type: "set-stance", option, stance: "back" });
  await run.pass(100);
  expect([state().phase, state().motion]).toEqual(["divergent", undefined]);
  await run.pass(30);
  expect(state().motion.options).toEqual([option]);
});

test("a stranger can tell from the dataset what was asked, of whom, and what they decided", async () => {
  const options = ["Alder Point", "Birch Hollow"];
  const run = await start({
    summary: "We study sites.",
    topics: [{ ...task, options }],
    beforeEachRound: ask("before"),
  });
  const { send, decide } = await intoRoom(run, options);
  await send(0, { type: "post", text: "I told Maria that Birch Hollow floods" });
  await decide(["Alder Point"]);
  const data = await exported(given.services, run.study.id);
  expect(data.text("README.md")).toMatch(
    /told: We study sites\.[\s\S]*through Prolific.*groups of 2[\s\S]*\| arm-marker \| timed \| 5 \| Which\? \|[\s\S]*no rows: reactions\.csv/,
  );
  expect(data.text("codebook.md")).toContain(
    "Your answer [Choices, in order: Alder Point; Birch Hollow]",
  );
  expect(data.table("survey_responses_wide")[0]).toMatchObject({
    group_id: data.table("groups")[0].group_id,
    group_conditions: "arm-marker",
  });
  expect(data.text("transcript.txt")).toContain("Decision: Alder Point");

  const { texts } = await given.services.textReview.read(run.study.id);
  const kinds = texts.map(({ kind }) => kind);
  expect(kinds.lastIndexOf("post")).toBeLessThan(kinds.indexOf("design"));
  const { text, spans } = texts.find((each) => each.text.includes("Maria"));
  expect(spans.map(({ from, to }) => text.slice(from, to))).toEqual(["Maria"]);
});
