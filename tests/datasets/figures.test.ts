import { expect, test } from "vitest";
import { resultsOf } from "@/server/analysis/results/results";
import { actingAs, sharedServices } from "../support/databases";
import { exported, runModel } from "../support/datasets";
import { serveReplies } from "../support/model-server";
import { eager } from "../support/replies";
import { plainDesign, runStudy } from "../support/study";

const given = sharedServices(async () => {
  given.model = await serveReplies((request) =>
    request.user.startsWith("{") ? given.reply(JSON.parse(request.user)) : eager(request),
  );
  return { OPENAI_BASE_URL: given.model.url };
});

const arm = { name: "quiet", facilitator: "none", minutes: 1 };
const start = (changes) =>
  runStudy(given.services, given.owner, plainDesign({ conditions: [arm], ...changes }));
const rowsOf = async ({ study }, name = "discussions") =>
  (await exported(given.services, study.id)).table(name);

async function chartsOf({ study }, options) {
  const { lead, sections } = await resultsOf(given.services.database, study.id, options);
  const charts = [lead, ...sections].flatMap((section) => section.charts);
  return Object.fromEntries(charts.map((chart) => [chart.title, chart]));
}

/** One group says these things, and then names these decisions. No name is a No. */
async function hold(run, choices, posts = []) {
  const { ids, roomId } = await run.group();
  for (const [n, text] of posts.entries())
    await run.rooms.submit(roomId, ids[n], { type: "post", text });
  await run.pass(60);
  for (const [n, choice] of choices.entries()) {
    await run.submit(ids[n], null);
    await run.submit(ids[n], { ballot_decided: choice ? "Yes" : "No", ballot_choice: choice });
  }
  return { ids, roomId };
}

test("consensus compares what ballots name, and treats a withdrawal alike whatever was voted", async () => {
  const run = await start();
  await hold(run, ["The park!", "the  park", "The Park"]);
  await hold(run, ["Park", "Cinema", "Bowling"]);
  await hold(run, ["Park", "Park", undefined]);
  for (const choices of [
    ["Park", "Park", "Park"],
    ["Park", "Park", undefined],
  ])
    await run.withdrawals.withdraw((await hold(run, choices)).ids[0]);
  await run.withdrawals.withdraw((await hold(run, ["Park", "Park"])).ids[2]);

  const rows = await rowsOf(run);
  expect(rows.map((row) => [row.all_said_decided, row.consensus, row.consensus_state])).toEqual([
    ["true", "true", "yes"],
    ["true", "", "unchecked"],
    ["false", "false", "no"],
    ["", "", "withdrawal"],
    ["", "", "withdrawal"],
    ["true", "true", "yes"],
  ]);
  const charts = await chartsOf(run);
  expect(charts["Said that they decided (%)"].rows).toMatchObject([{ groups: "6", mean: 50 }]);
  expect(charts["Consensus (%)"].rows[0].mean).toBeUndefined();
  expect(JSON.stringify(charts)).not.toContain("Bowling");
  expect(JSON.stringify(await chartsOf(run, { showTexts: true }))).toContain("Bowling");
});

test("a dropout who ends a group is counted, and the group has not agreed", async () => {
  const run = await start({ conditions: [{ ...arm, minutes: 20 }], dropout: { rule: "end" } });
  await run.leave((await run.group()).ids[0]);
  await run.pass();
  const charts = await chartsOf(run);
  expect(charts.Dropouts.rows[0].values).toEqual([1]);
  expect(charts["How discussions ended"].rows[0].values).toEqual([0, 1, 0, 0]);
  expect(charts["Consensus (%)"].rows).toMatchObject([{ groups: "1", mean: 0 }]);
  expect(charts.Posts).toBeUndefined();
});

test("facilitating and later hiding are no disturbance, and a pause is no time spent deciding", async () => {
  const human = { name: "human", facilitator: "human", minutes: 5, board: true };
  const run = await start({ conditions: [human] });
  const { ids, roomId } = await run.group();
  const act = (by, command) => run.rooms.submit(roomId, by, command);
  const [{ id: agent }] = run.rooms.cached(roomId).state.setup.agents;
  const { seq: post } = await act("staff:a", {
    type: "speak",
    text: "Hi",
    agent,
    fromDraft: false,
  });
  await act("staff:a", { type: "pause", paused: true });
  await run.pass(100);
  await act("staff:a", { type: "pause", paused: false });
  await run.pass(20);
  const { seq: option } = await act(ids[0], { type: "add-option", text: "Park" });
  for (const id of ids) await act(id, { type: "move", options: [option] });
  await run.pass(300);
  expect(await act("staff:a", { type: "hide-post", post })).toMatchObject({ ok: true });

  const [row] = await rowsOf(run);
  const decided = (await rowsOf(run, "events")).find(({ type }) => type === "decided");
  expect(row).toMatchObject({ interventions: "2", paused_sec: "100" });
  expect(Number(row.decided_sec)).toBeCloseTo(decided.elapsed_sec - 100);
});

test("each kind of question, and each control that a group changed, is shown by condition", async () => {
  const choices = ["A", "B"];
  const questions = [
    ...["single", "multiple", "ranking"].map((type) => ({
      type,
      name: type,
      title: type,
      choices,
    })),
    { type: "number", name: "number", title: "number" },
  ];
  const hats = { facilitator: "six-hats", engine: "rules", minutes: 1 };
  const run = await start({
    groupSize: 2,
    beforeLobby: [{ title: "First", questions }],
    assignment: { conditions: "between" },
    conditions: [
      { ...hats, name: "free", controlAccess: "anyone" },
      { ...hats, name: "fixed", controlAccess: "nobody" },
    ],
  });
  for (const _ of choices) {
    const { ids, roomId } = await run.group((n) => ({
      single: choices[n],
      multiple: ["A"],
      ranking: ["B", "A"],
      number: 10 * n,
    }));
    await run.rooms.submit(roomId, ids[0], {
      type: "change-controls",
      change: { length: "short" },
    });
    await run.rooms.submit(roomId, "staff:a", {
      type: "change-controls",
      change: { mode: "asked" },
    });
  }
  await run.pass(60);
  const charts = await chartsOf(run);
  const values = (title) => charts[title].rows.map((row) => row.values.join());
  expect(charts.single.series).toEqual(["free (n = 2)", "fixed (n = 2)"]);
  expect(["single", "multiple", "ranking", "number"].map(values)).toEqual([
    ["50,50", "50,50"],
    ["100,100", "0,0"],
    ["2,2", "1,1"],
    ["0,5,10", "0,5,10"],
  ]);
  expect(charts["Discussions in which the group changed a control (%)"].rows).toEqual([
    { label: "Any control", values: [100, null] },
    { label: "Length", values: [100, null] },
  ]);
});

test("one refusal does not stop the coding, and an uncoded discussion is not one without ideas", async () => {
  const run = await start();
  for (const text of ["Refuse this", "A picnic"]) await hold(run, [], [text]);
  given.reply = ({ posts: [{ post, text }] }) =>
    text === "Refuse this" ? "I cannot help" : { ideas: [{ label: text, post, top: false }] };
  expect(await runModel(given.services, run.study.id, "ideas")).toMatchObject({
    left: 0,
    failed: 1,
  });
  expect((await chartsOf(run))["Ideas by origin"].rows).toMatchObject([{ n: 1, values: [1, 0] }]);
});

test("ballots in different words wait for a model or a researcher, who has the last word", async () => {
  const run = await start();
  const act = await actingAs(given.services, given.owner);
  const { roomId: discussion, ids } = await hold(run, ["The park", "A picnic in the park"]);
  const state = async () =>
    (await rowsOf(run)).map((row) => `${row.consensus_state} ${row.consensus_labelled_by}`).join();
  given.reply = () => ({ same: true });
  await runModel(given.services, run.study.id, "ballots");
  expect(await state()).toBe("yes model");
  expect((await act("readResults", { study: run.study.id })).value.cautions.join()).toMatch(
    /model-labelled/,
  );

  for (const input of [null, { ballot_decided: "Yes", ballot_choice: "Cinema" }])
    await run.submit(ids[2], input);
  expect(await state()).toBe("unchecked ");
  expect(await act("markBallots", { discussion, same: true, seen: 2 })).toMatchObject({
    ok: false,
  });
  await act("markBallots", { discussion, same: false, seen: 3 });
  await runModel(given.services, run.study.id, "ballots", true);
  expect(await state()).toBe("no researcher");
  await run.withdrawals.withdraw(ids[2]);
  expect(await given.services.db.ballotCheck.count({ where: { roomId: discussion } })).toBe(0);
});

test("a codebook cites posts, shows which facts were shared, and can be applied again", async () => {
  const run = await start();
  const study = run.study.id;
  const act = await actingAs(given.services, given.owner);
  const { roomId, ids } = await hold(run, [], ["It will rain", "Are you sure?", "Secret"]);
  const [rain, doubt, secret] = run.rooms.cached(roomId).state.posts.map(({ seq }) => seq);
  await run.rooms.submit(roomId, "staff:a", { type: "hide-post", post: secret });
  expect((await act("saveCodebook", { study, codes: "Doubt" })).error).toMatch(/colon/);
  const codebook = {
    study,
    codes: "Doubt: asks for grounds",
    facts: "Rain is due\nMoney is short",
  };
  await act("saveCodebook", codebook);
  const apply = async (citations, again) => {
    given.reply = () => ({ citations: citations.map(([code, post]) => ({ code, post })) });
    await runModel(given.services, study, "codebook", again);
    return (await act("readCitations", { discussion: roomId })).value.map(({ posts }) => posts);
  };

  expect(await apply([[9, rain]])).toEqual([]);
  expect(
    await apply([
      [1, doubt],
      [2, rain],
      [3, secret],
    ]),
  ).toEqual([[doubt], [rain], []]);
  expect(JSON.stringify(given.model.requests.at(-1))).not.toContain("Secret");
  expect((await chartsOf(run))["Private facts shared (%)"].rows[0].mean).toBe(50);
  expect(await apply([[2, rain]], true)).toEqual([[], [rain], []]);
  await act("saveCodebook", { ...codebook, codes: "" });
  expect(await rowsOf(run, "post_codes")).toEqual([]);
  expect(await apply([[1, rain]])).toEqual([[rain], []]);
  await run.withdrawals.withdraw(ids[0]);
  expect(await given.services.db.coding.count({ where: { roomId } })).toBe(0);
});
