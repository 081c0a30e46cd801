import { beforeAll, expect, test } from "vitest";
import { readAnalysisSet } from "@/server/analysis/analysis-set";
import { factsOf } from "@/server/analysis/facts";
import { readScope } from "@/server/analysis/scope";
import { readStoredDiscussion } from "@/server/analysis/stored-discussions";
import { StudyAnalysis } from "@/server/analysis/study-analysis";
import { seeded } from "@/server/platform/random";
import { sharedServices } from "../support/databases";
import { exported } from "../support/datasets";
import { runAnalysisScript } from "../support/r";
import { plainDesign, runStudy } from "../support/study";

const arms = ["control", "slow", "fragile"];
const task = { question: "Which?", options: ["Wrong", "Right"], key: "Right" };
const design = (changes) =>
  plainDesign({
    groupSize: 2,
    topics: [task],
    skipBallot: true,
    assignment: { conditions: "between" },
    dropout: { graceSec: 5 },
    conditions: arms.map((name) => ({ name, facilitator: "none", minutes: 1 })),
    ...changes,
  });

/** In each arm the first five groups are right. The others are wrong, decide nothing, or lose a member. */
async function holdTen(run) {
  const rooms = {};
  const counts = {};
  const leavers = [];
  for (let group = 0; group < 30; group++) {
    const { ids, roomId } = await run.group();
    const { condition } = await given.services.db.room.findUnique({ where: { id: roomId } });
    counts[condition] = (counts[condition] ?? 0) + 1;
    const ending =
      counts[condition] <= 5
        ? "Right"
        : { control: "Wrong", slow: "none", fragile: "cut" }[condition];
    rooms[ending] = roomId;
    if (ending === "cut") leavers.push(ids[0]);
    const option = run.rooms.cached(roomId).state.options.find(({ label }) => label === ending);
    for (const id of option ? ids : [])
      await run.rooms.submit(roomId, id, { type: "move", options: [option.id] });
  }
  await run.leave(...leavers);
  await run.pass();
  await run.pass(600);
  return rooms;
}

const given = sharedServices();
beforeAll(async () => {
  const conditions = arms.map((name) => ({ name, facilitator: "none", minutes: 5 }));
  given.run = await runStudy(given.services, given.owner, design({ conditions }));
  given.rooms = await holdTen(given.run);
  given.study = given.run.study.id;
});

const results = async (study = given.study) => (await given.act("readResults", { study })).value;
const figures = ({ estimates }, outcome, sample = "assigned") =>
  estimates
    .filter((row) => row.outcome === outcome && row.sample === sample && !row.against)
    .map(({ n, estimate }) => [n, estimate]);

test("a group that decides nothing, or is cut short, scores 0, and deciders alone have their own name", async () => {
  const found = await results();
  expect(figures(found, "group_score")).toEqual([
    [10, 0.5],
    [10, 0.5],
    [10, 0.5],
  ]);
  expect(figures(found, "decision_score")).toEqual([
    [10, 0.5],
    [5, 1],
    [5, 1],
  ]);
  expect(found).toMatchObject({ primary: "group_score", declared: false });
  expect(found.headline).toMatch(
    /no clear difference between “slow” and “control” \(0.50 against 0.50/,
  );
  expect(
    found.flow.conditions.map((arm) => [
      arm.began.groups,
      arm.finished.groups,
      arm.analysed.groups,
    ]),
  ).toEqual([
    [10, 10, 10],
    [10, 10, 10],
    [10, 5, 10],
  ]);

  const data = await exported(given.services, given.study);
  const primary = data.table("estimates").filter((row) => row.primary === "true");
  expect(
    primary.map(({ condition, against, n, estimate }) => [condition, against, n, estimate].join()),
  ).toEqual([
    "control,,10,0.5",
    "slow,,10,0.5",
    "fragile,,10,0.5",
    "slow,control,20,0",
    "fragile,control,20,0",
  ]);
  const scores = data.table("discussions").map((row) => `${row.group_score}/${row.decision_score}`);
  expect(new Set(scores)).toEqual(new Set(["1/1", "0/0", "0/"]));
  expect(data.text("methods.md")).toContain("was not declared");
});

test("with no true effect, the primary interval misses zero about 5% of the time, however groups fail", async () => {
  const { database } = given.services;
  const scope = await readScope(database, given.study);
  const set = await readAnalysisSet(database, scope);
  const kinds = {};
  for (const [ending, roomId] of Object.entries(given.rooms)) {
    const { discussion } = await readStoredDiscussion(database, roomId);
    kinds[ending] = { room: discussion.room, facts: factsOf(discussion, scope, undefined) };
  }
  // The chances of being wrong and of deciding nothing, among groups that are not right. The rest break up.
  const failing = { control: [0.9, 0.05], slow: [0.2, 0.75], fragile: [0.3, 0.1] };
  const random = seeded("no effect");
  const misses = { group_score: [], decision_score: [] };
  for (let run = 0; run < 1_000; run++) {
    const analysis = new StudyAnalysis(scope, set);
    const [groups, right] = [10 + (run % 21), 0.3 + 0.4 * random()];
    for (const condition of arms) {
      for (let group = 0; group < groups; group++) {
        const [[wrong, none], draw] = [failing[condition], random()];
        const failed = draw < wrong ? "Wrong" : draw < wrong + none ? "none" : "cut";
        const { room, facts } = kinds[random() < right ? "Right" : failed];
        analysis.addDiscussion({ groupId: `${condition}${group}`, condition, room }, facts);
      }
    }
    for (const [name, missed] of Object.entries(misses))
      for (const { against, low, high } of analysis.estimator.estimatesOf(
        analysis.outcomes.get(name),
      ))
        if (against === "control" && low !== undefined) missed.push(low > 0 || high < 0);
  }
  const share = (missed) => missed.filter(Boolean).length / missed.length;
  expect(misses.group_score).toHaveLength(2_000);
  expect(share(misses.group_score)).toBeGreaterThan(0.035);
  expect(share(misses.group_score)).toBeLessThan(0.065);
  expect(share(misses.decision_score)).toBeGreaterThan(0.2);
});

test("a later exclusion needs a reason, is logged and exported, and leaves the primary comparison alone", async () => {
  const { act, study, services } = given;
  const { groupId: id } = await services.db.room.findUnique({ where: { id: given.rooms.Wrong } });
  expect((await act("excludeFromAnalysis", { study, id, reason: " " })).error).toMatch(/Say why/);
  expect((await act("excludeFromAnalysis", { study, id: "nobody", reason: "x" })).code).toBe(
    "not-found",
  );
  const twice = await Promise.all(
    [1, 2].map(() => act("excludeFromAnalysis", { study, id, reason: "=Bots" })),
  );
  expect(twice.map(({ ok }) => ok).sort()).toEqual([false, true]);

  const found = await results();
  expect(figures(found, "group_score")[0]).toEqual([10, 0.5]);
  expect(figures(found, "group_score", "later")[0]).toEqual([9, 5 / 9]);
  const data = await exported(services, study);
  expect(data.table("exclusions")).toMatchObject([
    { group_id: id, rule: "later", reason: "'=Bots", lifted_utc: "" },
  ]);
  expect(data.table("groups").filter(({ excluded }) => excluded)).toMatchObject([{ group_id: id }]);
  expect(data.text("methods.md")).toMatch(/Group \d+ \(control\) was excluded on .*: =Bots/);
  expect(found.afterExclusions).toBe("The conclusion is the same after the exclusions.");
  expect(found.flow.conditions.map(({ kept }) => kept.groups)).toEqual([9, 10, 10]);
  expect(data.text("methods.md")).toMatch(/Primary result \(interim\)/);
  expect(data.text("methods.md")).not.toMatch(/fragile − slow|mixed model|Ideas/);
  runAnalysisScript(data.folder);

  await act("includeAgain", { study, number: 1 });
  expect((await results()).samples).toEqual(["assigned"]);
  expect((await exported(services, study)).table("exclusions")[0].lifted_utc).not.toBe("");
  const log = await services.db.act.findMany({ where: { studyId: study } });
  expect(log.map(({ what }) => what)).toEqual(
    expect.arrayContaining(["Made exclusion 1 from the analysis", "Lifted exclusion 1"]),
  );
});

test("the plan's exclusions apply to every figure but the primary one, and launch freezes them", async () => {
  const run = await runStudy(
    given.services,
    given.owner,
    design({
      groupSize: 3,
      conditions: [{ name: "only", facilitator: "none", minutes: 1 }],
      analysis: { outcome: "group_score", exclude: { lostMember: true, fewerPostsThan: 2 } },
    }),
  );
  for (const [posts, leaves] of [
    [2, false],
    [1, false],
    [2, true],
  ]) {
    const { ids, roomId } = await run.group();
    for (const id of ids.slice(0, posts))
      await run.rooms.submit(roomId, id, { type: "post", text: "Hello" });
    if (leaves) await run.leave(ids[2]);
    await run.pass();
    await run.pass(60);
  }
  const found = await results(run.study.id);
  expect(found.declared).toBe(true);
  expect(found.exclusions.map(({ who, rule }) => `${who} ${rule}`)).toEqual([
    "Group 2 few-posts",
    "Group 3 lost-member",
  ]);
  const groupsIn = (title) =>
    found.lead.charts.find((chart) => chart.title === title).rows[0].groups;
  expect([groupsIn("Score of the group's decision"), groupsIn("Posts by people")]).toEqual([
    "3",
    "1",
  ]);
  expect(figures(found, "group_score", "planned")).toEqual([[1, 0]]);
  const amendment = {
    study: run.study.id,
    field: "analysis.outcome",
    value: "evenness",
    reason: "It looks better",
  };
  expect((await given.act("amendStudy", amendment)).error).toMatch(
    /cannot be changed after launch/,
  );
});

test.each([
  ["failedCheck", [[2, 0]], undefined],
  [
    "memberFailed",
    [[1, 0]],
    expect.stringMatching(/^After the exclusions, it reads: .* in 1 group/),
  ],
])("a missed Likert check under %s", async (rule, left, afterExclusions) => {
  const check = {
    name: "check",
    type: "likert",
    title: "Choose No",
    choices: ["No", "Yes"],
    attention: true,
    key: "No",
  };
  const run = await runStudy(
    given.services,
    given.owner,
    design({
      conditions: [{ name: "only", facilitator: "none", minutes: 1 }],
      afterEachRound: [{ title: "After", questions: [check] }],
      analysis: { outcome: "group_score", exclude: { [rule]: true } },
    }),
  );
  const people = [...(await run.group()).ids, ...(await run.group()).ids];
  await run.outage(30);
  await run.pass(120);
  for (const id of people) {
    await run.submit(id, null);
    await run.submit(id, { check: id === people[0] ? "Yes" : "No" });
  }
  await given.act("setStudyOpen", { study: run.study.id, open: false });
  const found = await results(run.study.id);
  expect(found.exclusions).toHaveLength(1);
  expect(figures(found, "group_score", "planned")).toEqual(left);
  expect(found).toMatchObject({ afterExclusions, interim: false });
  runAnalysisScript((await exported(given.services, run.study.id)).folder);
});
