import { beforeEach, expect, test } from "vitest";
import { groupRanks } from "@/core/study/ranked-vote";
import { sharedServices } from "../support/databases";
import { dump, exported } from "../support/datasets";
import { serveReplies } from "../support/model-server";
import { hatReply } from "../support/replies";
import { draft, plainDesign, runStudy } from "../support/study";

const given = sharedServices(async () => {
  given.model = await serveReplies((asked) =>
    asked.schema?.properties.ready ? { ready: true } : given.reply(asked),
  );
  return { OPENAI_BASE_URL: given.model.url };
}, "embedded");
beforeEach(() => {
  given.asked = [];
  given.reply = ({ user }) => {
    given.asked.push(user);
    return { texts: [`First, from ${user}`, "Second", "Third"] };
  };
});

const design = (changes) =>
  plainDesign({
    conditions: [{ name: "arm", facilitator: "none", skipDiscussion: true }],
    beforeEachRound: [
      { title: "View", questions: [{ name: "view", type: "text", title: "Your view" }] },
      { title: "Rank", groupStep: { name: "drafts", count: 3, prompt: "Join {{group.view}}" } },
      { title: "Result", text: "{{winner.drafts}}", groupStep: { name: "result" } },
    ],
    ...changes,
  });

async function begun(changes) {
  const run = await runStudy(given.services, given.owner, design(changes));
  const { ids } = await run.group();
  const settle = async () => {
    for (let tick = 0; tick < 3; tick++) await run.pass();
  };
  return { run, ids, settle };
}

test("a group step waits for everyone, asks the model once, and the group's rankings pick the winner", async () => {
  const { run, ids, settle } = await begun();
  const views = ['say "yes"\nand stop', "no", "maybe"];
  for (const at of [0, 1]) await run.submit(ids[at], { view: views[at] });
  await run.pass(60);
  await run.submit(ids[0], {});
  expect([await run.screen(ids[0]), given.asked]).toEqual([{ kind: "group", writing: false }, []]);
  await run.submit(ids[2], { view: views[2] });
  await Promise.all([run.conductor.tick(run.study), run.conductor.tick(run.study)]);
  await settle();
  expect(given.asked.map((user) => JSON.parse(user.split("\n")[0].slice(5)).sort())).toEqual([
    views.toSorted(),
  ]);
  expect((await run.screen(ids[1])).questions[0].labels).toMatchObject({ 2: "Second", 3: "Third" });

  for (const [at, order] of ["321", "231", "213"].entries())
    await run.submit(ids[at], { drafts: [...order] });
  await settle();
  expect((await run.screen(ids[0])).text).toBe("Second");
  for (const id of ids) await run.submit(id, {});
  expect(await run.statuses(ids)).toEqual(Array(3).fill("completed"));
  const waited = await given.services.db.participant.findUnique({ where: { id: ids[0] } });
  expect(waited.waitedMs).toBeGreaterThanOrEqual(60_000);
  const data = await exported(given.services, run.study.id);
  expect(
    data
      .table("group_steps")
      .map((row) => `${row.step} ${row.number} ${row.group_rank} ${row.outcome}`),
  ).toEqual(["drafts 1 3 written", "drafts 2 1 written", "drafts 3 2 written", "result   waited"]);

  const { html } = (await given.services.reports.page(run.study.id)).value;
  expect(html).toMatch(/Group 1<.*>Second</);

  await run.withdrawals.withdraw(ids[2], {});
  expect(JSON.stringify(await dump(given.services))).not.toContain("maybe");
});

test("a slow member is left behind and paid, and a failing model holds nobody up", async () => {
  given.reply = () => ({ texts: ["Only one"] });
  const { run, ids, settle } = await begun({ dropout: { gatherMinutes: 1 } });
  for (const id of ids.slice(0, 2)) await run.submit(id, { view: "yes" });
  await run.pass(61);
  await settle();
  expect(await run.screen(ids[0])).toMatchObject({ title: "Rank", written: null, questions: [] });
  await run.submit(ids[2], { view: "late" });
  for (const id of ids.slice(0, 2)) await run.submit(id, {});
  await settle();
  for (const id of ids.slice(0, 2)) await run.submit(id, {});
  expect(await run.statuses(ids)).toEqual(["completed", "completed", "left-behind"]);
});

test("nobody is asked about a text that the model failed to write, and the monitor says so", async () => {
  // Its first try has too few texts, and its second is in the wrong form.
  given.reply = ({ user }) => ({ texts: given.asked.push(user) === 1 ? [] : 7 });
  const question = (name, title) => ({ name, title, type: "likert", choices: ["No", "Yes"] });
  const { run, ids, settle } = await begun({
    beforeEachRound: [
      { title: "Draft", groupStep: { name: "draft", prompt: "Write" } },
      { title: "Again", groupStep: { name: "again", prompt: "Revise {{result.draft}}" } },
      { title: "Rate", text: "{{result.again}}", questions: [question("endorse", "Good?")] },
      {
        title: "End",
        questions: [question("like", "{{result.draft}}"), question("stance", "{{question}}")],
      },
    ],
  });
  for (const title of ["Draft", "Again", "Rate"]) {
    await settle();
    expect(await run.screen(ids[0])).toMatchObject({ title, written: null, questions: [] });
    for (const id of ids) await run.submit(id, {});
  }
  expect(given.asked.join()).not.toContain("Revise");
  expect((await run.screen(ids[0])).questions.map(({ name }) => name)).toEqual(["stance"]);
  await run.submit(ids[0], { stance: "Yes" });
  expect(await given.services.monitor.overview(run.study)).toMatchObject({
    groupsWithoutText: 1,
    failedCalls: [expect.stringMatching(/^Group steps .* not in the form/)],
  });
  expect((await run.screen(await run.arrive())).about.chat).toBe("never");

  // As an earlier release would have stored it.
  await given.services.db.response.updateMany({
    where: { participantId: ids[0] },
    data: { answers: { like: "Yes", stance: "Yes" } },
  });
  const rows = (await exported(given.services, run.study.id)).table("survey_responses");
  expect(rows.map((row) => `${row.question} ${row.complete}`.toLowerCase())).toEqual([
    "like false",
    "stance true",
  ]);
  const { services } = given;
  const results = await services.perform("readResults", { study: run.study.id }, services.operator);
  expect(JSON.stringify(results.value)).toContain('"title":"What shall we do?');
  expect(JSON.stringify(results.value)).not.toMatch(/\{\{(?:question|result)/);
});

test("what is being written when a member withdraws is written again without them", async () => {
  const { run, ids, settle } = await begun();
  const usual = given.reply;
  given.reply = async (asked) => {
    given.reply = usual;
    await run.withdrawals.withdraw(ids[0], {});
    return usual(asked);
  };
  for (const [at, id] of ids.entries()) await run.submit(id, { view: `view-${at}` });
  await settle();
  await settle();
  const [{ labels }] = (await run.screen(ids[1])).questions;
  expect(labels[1].match(/view-\d/g).sort()).toEqual(["view-1", "view-2"]);
});

test("a group step with a prompt cannot launch without a model", async () => {
  const conditions = [{ name: "arm", facilitator: "none", skipDiscussion: true, engine: "rules" }];
  const study = await draft(given.services, given.owner, design({ conditions }));
  expect((await given.services.studies.launch(study)).error).toMatch(
    /group step with a prompt, which needs a model/,
  );
});

test.each([true, undefined])(
  "with readsMaterial %s, the facilitator gets only what it was given",
  async (readsMaterial) => {
    const prompts = [];
    const answers = ["It says “the bridge is closed”.", "It says “the bridge is open today”."];
    given.reply = ({ system, user }) => {
      prompts.push(system + user);
      return user.includes("You were addressed")
        ? hatReply({ hat: "white", move: "answer", text: answers.shift() })
        : hatReply({ move: "pass" });
    };
    const run = await runStudy(
      given.services,
      given.owner,
      plainDesign({
        groupSize: 1,
        conditions: [{ name: "arm", readsMaterial }],
        beforeLobby: [
          { title: "Note", questions: [{ name: "note", type: "text", title: "Write" }] },
        ],
        topics: [
          {
            question: "Which way?",
            material: "Today the **bridge** is closed.",
            briefs: ["brief-marker"],
            options: ["North", "South"],
            key: "South",
            facilitatorBrief: "They fear {{group.note}}",
          },
        ],
      }),
    );
    const {
      ids: [id],
    } = await run.group({ note: "heights" });
    await run.submit(id, {});
    await run.pass(20);
    const { roomId } = await run.screen(id);
    for (const text of ["@White Hat is the bridge open?", "@White Hat are you sure?"]) {
      await run.rooms.submit(roomId, id, { type: "post", text });
      await run.pass(20);
    }
    const posts = () => run.rooms.cached(roomId).state.posts;
    expect(
      posts()
        .filter(({ cause }) => cause?.trigger === "mention")
        .map(({ voice }) => [voice.quotesMaterial, voice.unverified]),
    ).toEqual([readsMaterial ? [true, undefined] : [undefined, true], [undefined, true]]);
    for (const prompt of prompts) {
      expect(prompt).toContain('They fear "heights"');
      expect(prompt.includes("Today the **bridge**")).toBe(Boolean(readsMaterial));
      expect(prompt).not.toContain("brief-marker");
    }
  },
);

test("a majority's favourite wins, even when another has the better sum of places", () => {
  const rankings = ["abcd", "abcd", "abcd", "bcda", "bcda"].map((order) => [...order]);
  expect(groupRanks([..."dcba"], rankings)).toEqual([4, 3, 2, 1]);
  expect(groupRanks([..."abc"], [[..."abc"], [..."bca"], [..."cab"]])).toEqual([1, 1, 1]);
});
