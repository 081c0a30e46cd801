import { beforeAll, beforeEach, expect, test } from "vitest";
import { byStaff } from "@/core/room/events";
import { spendingOf } from "@/server/models/spending";
import {
  actingAs,
  addAccount,
  bestDatabase,
  emptyDatabase,
  openServices,
} from "../support/databases";
import { dump } from "../support/datasets";
import { curious, isJudging, judgeWho, likesTheTrait, shortTalks, trait } from "../support/judges";
import { completion, startModelServer } from "../support/model-server";
import { plainDesign, runStudy } from "../support/study";

const given = {};
const judge = judgeWho(likesTheTrait);

beforeAll(async () => {
  given.model = await startModelServer(async ({ messages: [system, user], response_format }) => {
    const asked = {
      system: system.content,
      user: user.content,
      schema: response_format.json_schema.schema,
    };
    given.asked.push(asked);
    return (await given.meddle?.(asked)) ?? { body: completion(judge(asked)) };
  });
  // Each call costs a cent, and one discussion is worked on at a time.
  given.settings = {
    ...(await emptyDatabase(bestDatabase)),
    OPENAI_BASE_URL: given.model.url,
    MODEL_INPUT_PRICE: "10",
    MODEL_OUTPUT_PRICE: "0",
    MODEL_CONCURRENCY: "4",
  };
  given.services = await openServices(given.settings);
  for (const name of ["Owner", "Rae"]) {
    given[name] = await addAccount(given.services, name, "researcher");
    given[name.toLowerCase()] = await actingAs(given.services, given[name]);
  }
});
beforeEach(() => {
  Object.assign(given, { asked: [], meddle: undefined });
});

const sides = { a: curious, b: "custom" };

async function settled(comparison) {
  await given.services.jobs.settled();
  return (await given.owner("readComparison", { comparison })).value;
}

async function compare(order) {
  const started = await given.owner("startComparison", { ...sides, ...order });
  expect(started.error).toBeUndefined();
  return settled(started.value);
}

async function resume({ id: comparison }, more) {
  expect((await given.owner("resumeComparison", { comparison, ...more })).error).toBeUndefined();
  return settled(comparison);
}

test("an estimate calls no model, and a cap stops the work until it is raised", async () => {
  const discussions = shortTalks(6);
  const { value: estimate } = await given.owner("estimateComparison", { ...sides, discussions });
  expect(estimate).toMatchObject({ discussions: 6, calls: 30, uncounted: 0 });
  expect(estimate.usd).toBeGreaterThan(0.1);
  expect(given.asked).toEqual([]);

  const capped = await compare({ discussions, capUsd: 0.105 });
  expect(capped).toMatchObject({ status: "stopped", discussions: 2, left: 4, notes: [] });
  expect(capped.stoppedBy).toContain("cap of $0.1");
  expect((await given.owner("resumeComparison", { comparison: capped.id })).error).toMatch(
    /higher cap/,
  );
  const whole = await resume(capped, { capUsd: 1 });
  expect(whole).toMatchObject({ status: "done", discussions: 6, winner: "a" });
  expect([given.asked.length, whole.spentUsd]).toEqual([30, expect.closeTo(0.3)]);
});

test("an outage stops it and counts for nobody, and so does a stop by hand", async () => {
  given.meddle = ({ user }) => (user.includes("number 2") ? { status: 401, body: {} } : undefined);
  const out = await compare({ discussions: shortTalks(4) });
  expect(out).toMatchObject({ status: "stopped", discussions: 1, left: 2, preferred: { tie: 0 } });
  expect(out.stoppedBy).toMatch(/^The judge: .* key was refused/);
  given.meddle = async ({ user }) => {
    if (user.includes("number 3")) await given.owner("stopComparison", { comparison: out.id });
  };
  expect(await resume(out)).toMatchObject({
    status: "stopped",
    discussions: 2,
    left: 2,
    notes: [],
  });
  given.meddle = undefined;
  expect(await resume(out)).toMatchObject({ status: "done", discussions: 4 });
});

test.runIf(bestDatabase === "postgres")(
  "after a crash, another node pays only for what was under way",
  async () => {
    const doomed = await openServices(given.settings);
    given.meddle = async ({ user, schema }) => {
      if (!schema.properties.better || !user.includes("number 2")) return;
      doomed.jobs.stop();
      doomed.database.pool.on("acquire", (client) => client.connection.stream.destroy());
    };
    const order = { ...sides, discussions: shortTalks(3), capUsd: 1 };
    const { value: id } = await doomed.perform("startComparison", order, doomed.operator);
    await doomed.jobs.settled();
    const { perform, operator, jobs } = given.services;
    const read = async () => (await perform("readComparison", { comparison: id }, operator)).value;
    expect(await read()).toMatchObject({ status: "running", discussions: 1 });
    given.meddle = undefined;
    await jobs.resume();
    await jobs.settled();
    expect(await read()).toMatchObject({ status: "done", discussions: 3, share: 1 });
    expect(given.asked.filter((asked) => !isJudging(asked))).toHaveLength(6);
    expect(given.asked).toHaveLength(17);
  },
);

test("people judge the pairs blind, and see how far they agree", async () => {
  const { owner, rae } = given;
  const { id: comparison } = await compare({ discussions: shortTalks(8) });
  expect((await rae("readBlindPair", { comparison })).code).toBe("no-access");
  expect((await rae("pageComparisons")).value.items).toEqual([]);
  await owner("shareComparison", { comparison, shared: true });
  expect((await rae("pageComparisons")).value.items).toMatchObject([
    { id: comparison, a: "Curious" },
  ]);
  expect((await rae("deleteComparison", { comparison })).code).toBe("no-access");

  for (const person of [owner, rae])
    for (let number = 1; number <= 8; number++) {
      const { pair } = (await person("readBlindPair", { comparison })).value;
      expect(pair.number).toBe(number);
      expect(JSON.stringify(pair)).not.toMatch(/Curious|agent|harm|preferred|pros-and-cons/);
      const [liked, other] =
        pair.versions[0][0].text === trait ? ["first", "second"] : ["second", "first"];
      const choice = person === rae && number > 6 ? other : liked;
      const labels = [{ version: other, post: 1, pattern: "wrong-moment" }];
      await person("judgeBlindPair", { comparison, number, choice, labels });
      const again = (await person("readBlindPair", { comparison, number })).value.pair;
      expect(again.choice).toBe(choice);
      given.places = new Set([...(given.places ?? []), liked]);
    }
  expect(given.places.size).toBe(2);
  const labels = [{ version: "first", post: 9, pattern: "facts" }];
  expect((await rae("judgeBlindPair", { comparison, number: 1, choice: "tie", labels })).code).toBe(
    "invalid",
  );
  expect((await rae("showComparison", { comparison })).value.people).toMatchObject({
    raters: [
      { name: "Owner", preferred: { a: 8, b: 0 } },
      { name: "Rae", preferred: { a: 6, b: 2 } },
    ],
    agreement: [
      { label: "Owner and the model", agreement: 1 },
      { label: "Rae and the model", agreement: 0.75 },
      { label: "People with each other", posts: 8, agreement: 0.75 },
    ],
    patterns: { a: {}, b: { "wrong-moment": 16 } },
  });
});

test("what cannot be compared is refused, with its cause", async () => {
  const refusal = async (order) =>
    (await given.owner("startComparison", { ...sides, ...order })).error;
  expect(await refusal({ b: "Nobody@1" })).toMatch(/^Facilitator B: There is no facilitator/);
  expect(await refusal({ judge: "oracle" })).toContain('"oracle"');
  expect(await refusal({ withoutModel: "a" })).toBe("Curious cannot run without a model.");
  expect(await refusal({ a: { ...curious, settings: { intervalSec: 0 } } })).toMatch(
    /^Facilitator A: intervalSec/,
  );
  expect(await refusal({ file: new File([""], "empty.csv") })).toBe("The file is empty.");
  const lines = shortTalks(501).map((each) => JSON.stringify(each));
  expect(await refusal({ file: new File([lines.join("\n")], "many.jsonl") })).toMatch(
    /can take 500/,
  );
  expect(given.asked).toEqual([]);
});

/** A finished study with two groups, whose first posts are markers. */
async function finishedStudy(recruit) {
  const conditions = [{ name: "arm", facilitator: "six-hats", engine: "rules", minutes: 1.5 }];
  const run = await runStudy(
    given.services,
    given.Owner,
    plainDesign({ groupSize: 2, conditions, recruit }),
  );
  const groups = [await run.group(), await run.group()];
  for (const [index, { ids, roomId }] of groups.entries()) {
    const post = async (by, text) =>
      (await run.rooms.submit(roomId, by, { type: "post", text })).seq;
    groups[index].post = await post(ids[0], `marker-${index + 1}, or write to ann@example.org`);
    await post(ids[1], "Blue Hat, what now?");
  }
  await run.pass(100);
  return { run, groups, study: run.study.id };
}

test("a study's text needs an editor, goes out masked, and is charged to the study and its cap", async () => {
  const { services, rae } = given;
  const { run, study } = await finishedStudy({ spendingCap: 0.075 });
  await services.sharing.share(study, "rae@example.org", "view");
  for (const name of ["estimateComparison", "startComparison"])
    expect((await rae(name, { ...sides, study })).code).toBe("no-access");

  const result = await compare({ study });
  expect(result).toMatchObject({ status: "stopped", discussions: 1, left: 1 });
  expect(result.stoppedBy).toContain("The spending cap");
  const sent = JSON.stringify(given.asked);
  expect(sent).toContain("marker-1, or write to [email]");
  expect(sent).toContain("Facilitator, what now?");
  expect(sent).not.toMatch(/example\.org|Blue Hat/);
  const { rows } = await spendingOf(services.db, run.study);
  expect(rows).toMatchObject([
    { label: expect.stringMatching(/^Comparisons/), usd: expect.closeTo(result.spentUsd) },
  ]);

  const comparison = result.id;
  expect((await rae("showComparison", { comparison })).value).toMatchObject({
    edits: false,
    judges: false,
  });
  expect((await rae("readBlindPair", { comparison })).code).toBe("no-access");
  expect((await given.owner("shareComparison", { comparison, shared: true })).code).toBe(
    "conflict",
  );
});

test("a withdrawal or a hidden post reaches what was stored, even while it is being judged", async () => {
  const { services, owner } = given;
  const { run, groups, study } = await finishedStudy();
  const stored = async () =>
    JSON.stringify(
      (await dump(services)).compared_pairs.filter(({ roomId }) =>
        groups.some((group) => group.roomId === roomId),
      ),
    );
  const { id: comparison } = await compare({ study });
  await owner("judgeBlindPair", { comparison, number: 1, choice: "tie" });
  expect(await stored()).toMatch(/marker-1/);

  await run.rooms.submit(groups[1].roomId, byStaff("a"), {
    type: "hide-post",
    post: groups[1].post,
  });
  expect(JSON.stringify(await owner("showComparison", { comparison }))).not.toContain("marker-2");
  expect((await owner("readComparedPair", { comparison, number: 2 })).error).toMatch(
    /no longer shown/,
  );

  // A second comparison has read the room, and is waiting for the judge, when its author withdraws.
  let withdrawal = null;
  given.meddle = async ({ schema }) => {
    if (schema.properties.better) withdrawal ??= run.withdrawals.withdraw(groups[0].ids[0]);
    await withdrawal;
  };
  expect(await compare({ study, limit: 1 })).toMatchObject({ status: "done", discussions: 1 });
  expect(await stored()).not.toContain("marker-1");
  const { result, people } = (await owner("showComparison", { comparison })).value;
  expect(result.each[0]).toMatchObject({
    figures: undefined,
    failure: expect.stringContaining("erased"),
  });
  expect([result.discussions, people.raters]).toEqual([1, []]);
});
