import fc from "fast-check";
import { beforeAll, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { createServices } from "@/server/actions/services";
import { spendingOf } from "@/server/models/spending";
import { systemClock } from "@/server/platform/clock";
import { rehearsalNotes } from "@/server/simulation/rehearsal-report";
import { generalModelToCall } from "@/server/studies/design/general-model";
import { pinEarlier } from "@/server/studies/design/study-pins";
import { parseDesign } from "@/server/studies/read-design";
import {
  actingAs,
  addAccount,
  bestDatabase,
  emptyDatabase,
  openServices,
} from "../support/databases";
import { completion, startModelServer } from "../support/model-server";
import { draft, launch, plainDesign, runStudy } from "../support/study";

const given = {};
beforeAll(async () => {
  given.services = await openServices(await emptyDatabase(bestDatabase));
  given.owner = await addAccount(given.services, "Owner", "researcher");
  given.servers = await Promise.all(
    [0, 1].map(() => startModelServer(() => ({ body: completion({ ready: true }) }))),
  );
});

async function startAfresh() {
  await given.services.db.study.deleteMany();
  await given.services.db.endpoint.deleteMany();
}
beforeEach(startAfresh);

const act = (name, input) => given.services.perform(name, input, given.services.operator);
const start = (how, changes) => how(given.services, given.owner, plainDesign(changes));

/** The imitation counts 1,000 tokens in, so a call costs a thousandth of `price`. */
function connect({ id, name = id, server = 0, model = "small", price = 1, isDefault = false }) {
  const prices = price ? { inputPrice: price, outputPrice: 0 } : {};
  const baseUrl = given.servers[server].url;
  return act("saveModel", { id, name, baseUrl, model, ...prices, isDefault: String(isDefault) });
}

/** Where the calls of this work went, and what the study was charged. */
async function traced(study, work, db = given.services.db) {
  for (const { requests } of given.servers) requests.length = 0;
  const before = await spendingOf(db, study);
  await work();
  const server = given.servers.findLastIndex(({ requests }) => requests.length > 0);
  const usd = ((await spendingOf(db, study)).usd - before.usd).toFixed(6);
  return { server, model: given.servers[server]?.requests[0].model, usd };
}

const greet = (model) =>
  model.ask({
    prompt: () => ({ system: "System", user: "Hello" }),
    maxTokens: 10,
    deadline: Date.now() + 10_000,
  });

/** Makes one call as each condition's facilitator. */
async function callsOf(study, { library, db } = given.services) {
  const calls = [];
  for (const { name } of study.design.conditions) {
    const treatment = await library.frozen(study.treatments[name]);
    calls.push(
      await traced(study, () => greet(library.writerOf(treatment, systemClock, study.id)), db),
    );
  }
  return calls;
}

/** The conditions' calls, and one for a purpose that belongs to none of them. */
async function everyCallOf({ id }, purpose) {
  const { studies, endpoints } = given.services;
  const study = await studies.find(id);
  const general = await generalModelToCall(given.services, study);
  const model = endpoints.model(general, systemClock, { purpose, studyId: id });
  return [...(await callsOf(study)), await traced(study, () => greet(model))];
}

const afterEachRound = [
  { title: "Sum", groupStep: { name: "sum", prompt: "Sum up {{question}}" } },
];
const arms = (...conditions) => ({
  conditions: conditions.map((each, n) => ({ name: `arm ${n}`, ...each })),
  afterEachRound,
});

test("no change to the connections alters a launched study's calls, and its clone runs as it did or not at all", async () => {
  const one = fc.constantFrom;
  const id = one("a", "b", "c");
  const saving = fc.record({
    id,
    name: one("a", "b", "c", "d"),
    server: one(0, 1),
    model: one("small", "large"),
    price: one(0, 2, 30),
    isDefault: fc.boolean(),
  });
  const change = fc.oneof({ weight: 4, arbitrary: saving }, fc.record({ endpoint: id }));
  const condition = one({}, { model: "large" }, { connection: "a" }, { connection: "b" });
  const clones = new Set();
  const property = fc.asyncProperty(
    fc.array(condition, { minLength: 1, maxLength: 2 }),
    fc.array(change, { minLength: 1, maxLength: 4 }),
    fc.boolean(),
    one("coding", "report", "masks", "person"),
    async (conditions, changes, closed, purpose) => {
      const { studies } = given.services;
      await startAfresh();
      await connect({ id: "a" });
      await connect({ id: "b", server: 1, model: "large", price: 5 });
      const study = await start(launch, arms(...conditions));
      const launched = await everyCallOf(study, purpose);
      await studies.setOpen(study.id, !closed);
      for (const each of changes) await (each.endpoint ? act("removeModel", each) : connect(each));

      // A closed study can lose its connection. It then stays closed, and nothing else is called.
      const { ok: runs } = await studies.setOpen(study.id, true);
      expect(runs || closed).toBe(true);
      const made = await everyCallOf(study, purpose);
      const expected = launched.map((call, n) =>
        runs || made[n].server >= 0 ? call : { server: -1, usd: "0.000000" },
      );
      expect(made).toEqual(expected);

      const { value: copy } = await act("cloneStudy", { study: study.id });
      const { ok, error } = await act("launchStudy", { study: copy });
      clones.add(ok);
      if (!ok) return void expect(error).toMatch(/is not connected|now has the model/);
      const cloned = await studies.find(copy);
      expect(cloned.treatments).toEqual(study.treatments);
      const where = ({ server, model }) => ({ server, model });
      expect((await callsOf(cloned)).map(where)).toEqual(launched.slice(0, -1).map(where));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 16, endOnFailure: true });
  expect(clones).toEqual(new Set([true, false]));
});

test("coding, the report, masks and played people keep their model until an editor changes it", async () => {
  const { services, owner } = given;
  await connect({ id: "a" });
  const run = await runStudy(services, owner, plainDesign({ groupSize: 2 }));
  const { ids, roomId } = await run.group();
  await run.rooms.submit(roomId, ids[0], { type: "post", text: "Shall we sail?" });
  await run.rooms.submit(roomId, ids[0], { type: "add-option", text: "Sailing" });
  await run.pass(301);
  await connect({ id: "a", model: "large", price: 9 });
  await connect({ id: "b", server: 1, price: 30, isDefault: true });

  const { study } = run;
  const job = (work) => async () => {
    await act("startModelRun", { study: study.id, work });
    await vi.waitUntil(
      async () => !(await services.modelJobs.runOf(work, study.id)).running,
      10_000,
    );
  };
  const masks = () => act("askForMasks", { dataset: study.id, search: "", page: 0 });
  const people = async () => {
    const options = { participants: 1, seed: 1, dropout: 0 };
    const { value } = await services.rehearsals.prepare(
      { ...study.design, groupSize: 1 },
      options,
      study,
    );
    await services.rehearsals.run(value, options);
  };
  for (const [name, work] of Object.entries({
    coding: job("ideas"),
    report: job("report"),
    masks,
    people,
  })) {
    const call = await traced(study, work);
    const usd = (given.servers[0].requests.length / 1000).toFixed(6);
    expect(call, name).toEqual({ server: 0, model: "small", usd });
  }

  await act("removeModel", { endpoint: "a" });
  expect(await traced(study, masks)).toMatchObject({ server: -1 });
  const offered = async () => (await act("readStudy", { study: study.id })).value.generalModel;
  expect(await offered()).toEqual({
    model: "small",
    choices: [expect.objectContaining({ id: "b" })],
  });
  await act("setGeneralModel", { study: study.id, endpoint: "b" });
  expect(await offered()).toEqual({ model: "small", connection: "b", choices: [] });
  expect(await traced(study, masks)).toMatchObject({ server: 1, usd: "0.030000" });
});

test("a rehearsal refuses a temperature that its model would not use, as preflight does", async () => {
  const strict = await startModelServer((request) =>
    request.temperature === undefined
      ? { body: completion({ ready: true }) }
      : {
          status: 400,
          body: {
            error: { message: "Unsupported parameter: 'temperature'", param: "temperature" },
          },
        },
  );
  onTestFinished(strict.close);
  await act("saveModel", { id: "a", name: "a", baseUrl: strict.url, model: "small" });
  const { id: study } = await start(draft, arms({}, { temperature: 0.3 }));
  const refused = await act("rehearseStudy", { study, participants: 3, dropoutPercent: 0 });
  expect(refused.problems).toMatchObject([{ path: ["conditions", 1, "temperature"] }]);
  expect((await act("checkStudy", { study })).problems).toEqual(refused.problems);
});

test("a study that was launched before there were pins is pinned, against the environment too", async () => {
  const { config, database, db } = given.services;
  const restarted = (server, price) =>
    createServices(
      {
        ...config,
        OPENAI_BASE_URL: given.servers[server].url,
        MODEL_INPUT_PRICE: price,
        MODEL_OUTPUT_PRICE: 0,
      },
      database,
    );
  const study = await launch(restarted(0, 1), given.owner, plainDesign(arms({})));
  await db.$executeRaw`UPDATE studies SET pins = NULL`;
  await pinEarlier(restarted(0, 2));
  const dearer = restarted(0, 30);
  await pinEarlier(dearer);
  expect(await callsOf(study, dearer)).toMatchObject([{ server: 0, usd: "0.002000" }]);
  expect(await callsOf(study, restarted(1, 2))).toMatchObject([{ server: -1 }]);
});

test("a second server with the same model takes no condition, and files tell the two apart", async () => {
  const { studies } = given.services;
  await connect({ id: "cheap" });
  const study = await start(launch, arms({ model: "small" }));
  const unlaunched = await start(draft, arms({ model: "small" }));
  expect(await studies.file(study, "yaml")).not.toContain("connection:");
  await connect({ id: "dear", server: 1, price: 30, isDefault: true });
  expect((await studies.launch(unlaunched)).error).toMatch(
    /"dear" and "cheap" each have the model/,
  );
  expect(await studies.file(study, "yaml")).toContain("connection: cheap");

  await callsOf(study);
  expect(
    (await act("listModels", {})).value.spending.rows.map(({ label }) => label).join(),
  ).toContain('(small on "cheap")');

  const both = await start(draft, arms({ connection: "cheap" }, { connection: "dear" }));
  expect((await act("checkStudy", { study: both.id })).value.notes.join()).toMatch(
    /"arm 1" runs on "dear"/,
  );
  const { differences } = (await act("readPlan", { study: both.id })).value;
  expect(differences.map(({ what }) => what)).toContain("What writes its posts");
});

test("a rehearsal names the models that it calls, and does not start if its cap could not hold", async () => {
  await connect({ id: "usual" });
  await connect({ id: "own", model: "large", price: 0 });
  const { id: study } = await start(draft, {
    ...arms({ connection: "own" }),
    recruit: { spendingCap: 1 },
  });
  const promise = async () => (await act("readStudy", { study })).value.rehearsalPromise;
  expect(await promise()).toMatch(/cannot start. large has no prices/);
  const { error } = await act("rehearseStudy", { study, participants: 3, dropoutPercent: 0 });
  expect(error).toMatch(/large has no prices/);
  await connect({ id: "own", model: "large" });
  expect(await promise()).toMatch(/^It calls large on "own"\. .* cap of \$1\.00/);
});

test("a rehearsal has its study's people, prices, cap and end", async () => {
  const { rehearsals, studies, sharing, db } = given.services;
  await connect({ id: "a", price: 10 });
  const study = await start(launch, { ...arms({}), recruit: { spendingCap: 0.025 } });
  await connect({ id: "a", price: 1 });
  const options = { participants: 3, seed: 1, dropout: 0, scripted: true };
  const rehearse = async () => (await rehearsals.prepare(study.design, options, study)).value;
  const [first, second] = [await rehearse(), await rehearse()];

  const editor = await addAccount(given.services, "Editor", "researcher");
  const asEditor = await actingAs(given.services, editor);
  await sharing.share(study.id, editor.email, "edit");
  const { design } = (await asEditor("readDesign", { study: first.id })).value;
  expect(parseDesign(design).value).toEqual(study.design);
  for (const account of [given.owner, editor]) expect(await studies.list(account)).toHaveLength(3);
  await sharing.share(study.id, editor.email, "none");
  expect((await asEditor("readStudy", { study: first.id })).code).toBe("no-access");
  expect(await studies.list(editor)).toEqual([]);

  // The launch's test call cost a cent, so the cap leaves two more.
  for (const each of [first, second])
    expect(await callsOf(each)).toMatchObject([{ usd: "0.010000" }]);
  const spent = await spendingOf(db, study);
  expect(spent.rows).toContainEqual(
    expect.objectContaining({ label: "Rehearsals (small)", calls: 2 }),
  );
  await studies.remove(first.id);
  expect(await spendingOf(db, study)).toEqual(spent);
  for (const each of [study, second]) expect(await callsOf(each)).toMatchObject([{ server: -1 }]);
  expect((await rehearsalNotes(given.services, second)).join()).toMatch(
    /cap of \$0.025 has been reached/,
  );

  await studies.remove(study.id);
  expect(await db.study.count()).toBe(0);
});
