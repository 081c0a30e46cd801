import { beforeEach, expect, test } from "vitest";
import { sharedServices } from "../support/databases";
import { dump, exported, runModel } from "../support/datasets";
import { serveReplies } from "../support/model-server";
import { openTown, wordsOf } from "./town";
import { townModel } from "./town-model";

const given = sharedServices(async () => {
  given.model = await serveReplies(({ user }) => given.reply(JSON.parse(user)));
  return { OPENAI_BASE_URL: given.model.url, MODEL_INPUT_PRICE: "1000", MODEL_OUTPUT_PRICE: "0" };
});
beforeEach(() => {
  given.reply = townModel;
});

const pageOf = async ({ study }) => (await given.act("readReport", { study })).value;
const read = async (town) => wordsOf((await pageOf(town)).html);
const groupsOf = async (town) =>
  (await pageOf(town)).tools.groupings[0].options
    .map((wordings) =>
      wordings
        .map(({ label }) => label)
        .sort()
        .join(" = "),
    )
    .sort();

/** Resolves to the number of calls. */
async function consult({ study }, again) {
  const before = given.model.requests.length;
  await runModel(given.services, study, "report", again);
  return given.model.requests.length - before;
}

async function threeRooms(changes) {
  const town = await openTown(given, changes);
  town.rooms = [
    await town.settle(
      "A park",
      "Children have no green. Ask sam@example.org",
      "We need more parking",
    ),
    await town.settle(
      "Green park",
      "For the children of Little Snoring",
      "There is enough parking",
    ),
    await town.settle("Car park", "Shops need the parking"),
  ];
  return town;
}

test("claims are marked, linked and counted by code, and what is made up is dropped", async () => {
  const town = await threeRooms();
  given.reply = (asked) => {
    const { passages, views, same } = townModel(asked);
    const onBoth = (statement) => ({ view: 0, statement, for: [1, 2, 3], against: [] });
    passages?.push({ post: asked.posts[0].post, quote: "Children invented this" });
    views?.push(onBoth("87 people want it."), onBoth("They call it “a disgrace”."));
    views?.push(
      { ...onBoth("Nobody said this."), for: [99] },
      { ...onBoth("One voice."), for: [1] },
    );
    return { passages, views, same };
  };
  const before = given.model.requests.length;
  await consult(town);
  expect(JSON.stringify(given.model.requests.slice(before))).not.toMatch(/sam@|arm-marker/);
  const { html, tools } = await pageOf(town);
  const words = wordsOf(html);
  expect(words).toContain("A park Grouped by a model 3 of 3");
  expect(words).toContain(
    "Common ground Children need somewhere to play. A model’s reading Supported in 2 discussions Children have no green",
  );
  expect(words).toMatch(
    /Disputes The centre needs more parking\. A model’s reading Supported in 2 .*Opposed in 1 discussion There is enough/,
  );
  expect(words).not.toMatch(/invented|87|disgrace|Nobody said|One voice/);
  const links = [...html.matchAll(/href="#(post-[\d-]+)"/g)];
  expect(links).toHaveLength(5);
  for (const [, anchor] of links) expect(html).toContain(`id="${anchor}"`);
  expect(html).toContain(`/console/discussions/${town.rooms[0].id}#post-${town.rooms[0].posts[0]}`);
  expect(tools.progress).toEqual({ read: 3, left: 0 });

  await given.act("setMask", { dataset: town.study, text: "Little Snoring", masked: true });
  const masked = await read(town);
  expect(masked).toContain("For the children of [masked]");
  expect(masked).not.toContain("Snoring");
});

test("the host's corrections outlast a rerun, and later wordings follow them", async () => {
  const town = await threeRooms();
  const { study } = town;
  await town.settle("Gardens");
  await consult(town);
  expect(await groupsOf(town)).toEqual(["A park = Car park = Green park", "Gardens"]);
  const wordings = (await pageOf(town)).tools.groupings[0].options.flat();
  const ref = (wanted) => wordings.find(({ label }) => label === wanted).ref;
  await given.act("regroupOption", { study, wording: ref("Car park") });
  await given.act("regroupOption", { study, wording: ref("Gardens"), sameAs: ref("A park") });
  expect((await given.act("regroupOption", { study, wording: "gone:1" })).code).toBe("conflict");
  await town.settle("Town park");
  await town.settle("car park");
  await consult(town, true);
  expect(await groupsOf(town)).toEqual(["A park = Gardens = Green park = Town park", "Car park"]);
  expect(await read(town)).toContain(
    "Grouped by a model, corrected by the host 4 of 6 Car park 2 of 6",
  );
  await given.act("resetGrouping", { study });
  expect(await groupsOf(town)).toEqual(["A park = Car park = Green park = Town park", "Gardens"]);
});

test("options that only their masks make alike stay apart", async () => {
  const town = await openTown(given, { groupSize: 1 });
  for (const name of ["ann", "bob"]) await town.settle(`Elect ${name}@example.org`);
  await consult(town);
  expect(await groupsOf(town)).toEqual(["Elect [email]", "Elect [email]"]);
});

test.each(["hide", "hold", "withdraw"])("the model's words go on: %s", async (remedy) => {
  const town = await threeRooms();
  const { id: discussion, ids, posts } = town.rooms[1];
  await consult(town);
  expect(await read(town)).toContain("somewhere to play");
  if (remedy === "hide")
    await given.act("commandDiscussion", {
      discussion,
      command: { type: "hide-post", post: posts[0] },
    });
  if (remedy === "hold")
    await given.act("reviewText", { discussion, target: posts[0], verdict: "hold" });
  if (remedy === "withdraw") {
    await town.run.withdrawals.withdraw(ids[0]);
    // Their option is the decision, so it goes only when a researcher erases it.
    await given.act("reviewText", { discussion, target: town.rooms[1].option, verdict: "erase" });
  }

  expect(await read(town)).not.toMatch(/somewhere to play|Snoring/);
  expect((await pageOf(town)).tools.progress).toEqual({ read: 0, left: 3 });
  const { report_findings: findings, option_placements: placed } = await dump(given.services);
  if (remedy !== "hold")
    expect(findings.filter(({ studyId }) => studyId === town.study)).toEqual([]);
  if (remedy === "withdraw")
    expect(placed.filter(({ roomId }) => roomId === discussion)).toEqual([]);
  const before = given.model.requests.length;
  await consult(town);
  expect(JSON.stringify(given.model.requests.slice(before))).not.toContain("Snoring");
  expect(await read(town)).toContain("The centre needs more parking");
});

test("a withdrawal while the model reads voids its replies, and it starts over", async () => {
  const town = await threeRooms();
  given.reply = async (asked) => {
    if (asked.views) {
      given.reply = townModel;
      await town.run.withdrawals.withdraw(town.rooms[1].ids[0]);
    }
    return townModel(asked);
  };
  await consult(town);
  expect(await read(town)).toContain("The centre needs more parking");
  const { report_findings: findings } = await dump(given.services);
  expect(JSON.stringify(findings.filter(({ studyId }) => studyId === town.study))).not.toContain(
    "Snoring",
  );
});

test("calls grow no faster than the rooms, and no room is read twice", async () => {
  const town = await openTown(given, { groupSize: 1 });
  const add = async (from, to) => {
    for (let n = from; n < to; n++) await town.settle(`Plan ${n}`, "Think of the children");
  };
  await add(0, 6);
  const few = await consult(town);
  expect(few).toBe(6 + 2);
  await add(6, 24);
  expect(await consult(town)).toBe(3 * few);
  expect(await consult(town)).toBe(0);
  expect(await consult(town, true)).toBe(4 * few);
  expect(await read(town)).toContain("Supported in 24 discussions");
});

test("a room that the model cannot do is passed over, and the cap stops a run", async () => {
  const town = await threeRooms({ recruit: { spendingCap: 5 } });
  const { study } = town;
  given.reply = (asked) =>
    asked.posts?.length === 1 ? { passages: [{ post: 1, quote: "Made up" }] } : townModel(asked);
  expect((await runModel(given.services, study, "report")).failed).toBe(1);
  expect(await read(town)).toContain("Discussions that the model read: 2 of 3.");
  const { spending } = (await given.act("readResults", { study })).value;
  expect(spending).toMatchObject({ calls: 5, usd: 5 });
  expect((await runModel(given.services, study, "report")).stoppedBy).toContain("spending cap");
  expect(await read(town)).toContain("somewhere to play");
});

test("a corrected citation is marked as a researcher's, and outlasts the coding", async () => {
  const { act, services } = given;
  const town = await openTown(given);
  const { study } = town;
  const { id: discussion, ids, posts } = await town.settle("A park", "Why?", "Yes", "Really?");
  const correct = (post, applies) =>
    act("correctCitation", { discussion, code: "Doubt", post, applies });
  const apply = async (codes, code) => {
    await act("saveCodebook", { study, codes });
    given.reply = () => ({ citations: posts.slice(0, 2).map((post) => ({ code, post })) });
    await runModel(services, study, "codebook", true);
  };
  const rows = async (name, last) =>
    (await exported(services, study))
      .table(name)
      .map((row) => [+row.post_id, +row.code_id, row[last]]);
  expect((await correct(posts[1], false)).code).toBe("conflict");
  await apply("Doubt: asks for grounds", 1);
  await correct(posts[1], false);
  await correct(posts[2], true);
  expect((await correct(1, true)).ok).toBe(false);

  await apply("Praise: is kind\nDoubt: asks why", 2);
  expect(await rows("post_codes", "labelled_by")).toEqual([
    [posts[0], 2, "model"],
    [posts[2], 2, "researcher"],
  ]);
  expect(await rows("code_corrections", "applies")).toEqual([
    [posts[1], 2, "false"],
    [posts[2], 2, "true"],
  ]);
  await town.run.withdrawals.withdraw(ids[2]);
  const left = await services.db.citationCorrection.findMany({ where: { roomId: discussion } });
  expect(left.map(({ postSeq }) => postSeq)).toEqual([posts[1]]);
});
