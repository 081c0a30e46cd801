import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { capWarning, costInWords, dollars } from "@/core/contract/spending";
import { createServices } from "@/server/actions/services";
import { spendingOf } from "@/server/models/spending";
import { systemClock } from "@/server/platform/clock";
import { parseDesign } from "@/server/studies/read-design";
import { bestDatabase, databaseKinds, freshServices } from "../support/databases";
import { dump, runModel } from "../support/datasets";
import { completion, serveReplies, startModelServer } from "../support/model-server";
import { eager } from "../support/replies";
import { draft, launch, plainDesign, runStudy } from "../support/study";
import { thorough } from "../support/thorough";

/** The imitation counts 1,000 tokens in and 100 out, so at these prices a call costs a cent. */
const cent = { inputPrice: 5, outputPrice: 50 };
const hats = { name: "hats", facilitator: "six-hats", minutes: 4 };
const capped = (spendingCap) => plainDesign({ conditions: [hats], recruit: { spendingCap } });
const anyReply = (request) => (request.schema?.properties.ideas ? { ideas: [] } : eager(request));
const hello = () => ({
  prompt: () => ({ system: "System", user: "Hello" }),
  maxTokens: 10,
  deadline: Date.now() + 10_000,
});

const given = {};

async function open(kind) {
  Object.assign(given, await freshServices({}, kind));
}

/** Makes an imitation the default model. */
async function connect(prices, starting = serveReplies(anyReply)) {
  const server = await starting;
  onTestFinished(server.close);
  // The study of an earlier test may still be open, and would keep the connection where it is.
  await given.services.db.endpoint.deleteMany();
  const form = { id: "model", name: "Model", model: "the-model", baseUrl: server.url };
  expect(await given.act("saveModel", { ...form, ...prices })).toMatchObject({ ok: true });
  return server;
}

async function rehearse(design, participants = 3, scripted = false) {
  const { rehearsals } = given.services;
  const options = { participants, seed: 1, dropout: 0, scripted };
  const { value: study } = await rehearsals.prepare(parseDesign(design).value, options);
  const { value: report } = await rehearsals.run(study, options);
  const banner = (await given.act("readStudyHeading", { study: study.id })).value.notes.join("\n");
  return { study, report, banner };
}

const shown = async ({ id }) =>
  (await given.act("readMonitor", { study: id })).value.overview.spending;

test("an amount never reads as nothing unless it is", () => {
  const amounts = [0, 0.00015, 0.05, 0.0999, 0.3, 1234.5];
  expect(amounts.map(dollars).join(" ")).toBe("$0.00 $0.00015 $0.05 $0.10 $0.30 $1,234.50");
  expect(costInWords({ calls: 3, uncounted: 1, usd: 0.3 })).toBe("$0.30, and some not counted");
});

describe.each(databaseKinds.slice(thorough ? 0 : -1))("on the %s database", (kind) => {
  beforeAll(() => open(kind));

  test("a study's cost is that of every call that its model's server saw", async () => {
    const server = await connect(cent);
    const { study } = await rehearse(capped());
    await runModel(given.services, study.id, "ideas");
    const spending = await shown(study);
    expect(spending.calls).toBe(server.requests.length);
    expect(spending.usd).toBeCloseTo(server.requests.length / 100);
    expect(spending.rows.map(({ label }) => label)).toEqual([
      `Facilitators' turns in "hats" (the-model)`,
      "Simulated people (the-model)",
      "Coding ideas (the-model)",
    ]);
    expect((await given.act("readResults", { study: study.id })).value.spending).toEqual(spending);
    expect(JSON.stringify((await dump(given.services)).spending)).not.toMatch(/word\d/);
  });

  test("two nodes lose none of each other's calls, and both stop at the cap", async () => {
    const server = await connect(cent);
    const { config, database, db } = given.services;
    const study = await draft(given.services, given.owner, capped(0.195));
    const models = [given.services, createServices(config, database)].map(({ endpoints }) =>
      endpoints.model({ endpoint: "model", name: "the-model" }, systemClock, {
        purpose: "coding",
        studyId: study.id,
      }),
    );
    const burst = () =>
      Promise.all(models.flatMap((model) => Array.from({ length: 10 }, () => model.ask(hello()))));
    await burst();
    expect(new Set((await burst()).map(({ fault }) => fault))).toEqual(new Set(["cap"]));
    expect((await spendingOf(db, study)).calls).toBe(20);
    expect(server.requests).toHaveLength(20);
  });
});

describe("the meter", () => {
  beforeAll(() => open(bestDatabase));

  test("holds a rehearsal with model-played people, and its coding, to the cap", async () => {
    const server = await connect(cent);
    const { study, report, banner } = await rehearse(capped(0.05));
    // Three people and the facilitator can each have a call under way when the cap is reached.
    expect(server.requests.length).toBeLessThanOrEqual(5 + 3);
    expect(report).toMatchObject({ endings: { completed: 3 }, cost: { uncounted: 0 } });
    expect(report.cost.usd).toBeCloseTo(server.requests.length / 100);
    expect(banner).toMatch(/^The spending cap of \$0.05 has been reached/);
    expect((await runModel(given.services, study.id, "ideas")).stoppedBy).toMatch(/cap has been/);
    const { id: dataset } = await given.services.db.room.findFirst({
      where: { studyId: study.id },
    });
    expect((await given.act("askForMasks", { dataset })).error).toMatch(/cap has been/);
    expect(server.requests).toHaveLength(report.cost.calls);
  });

  test("leaves a live room at the cap to the rule engine, which still answers", async () => {
    const server = await connect(cent);
    const run = await runStudy(given.services, given.owner, capped(0.025));
    const { ids, roomId } = await run.group();
    for (const topic of ["time", "money", "travel", "food"]) {
      const text = `Facilitator, what about ${topic}?`;
      await run.rooms.submit(roomId, ids[0], { type: "post", text });
      await run.pass(20);
    }
    const answers = run.rooms
      .cached(roomId)
      .state.posts.filter((p) => p.cause?.trigger === "mention");
    expect(answers).toHaveLength(4);
    expect(answers.at(-1).voice.engine).not.toBe("model");
    expect(server.requests).toHaveLength(3);
    expect(capWarning(await shown(run.study))).toMatch(/has been reached/);
  });

  test("counts previews and tests for the server, and not for the study whose talk is replayed", async () => {
    const server = await connect(cent);
    const { study } = await rehearse(capped(0.01), 3, true);
    const { db } = given.services;
    const [before, spent, made] = [
      await spendingOf(db),
      await shown(study),
      server.requests.length,
    ];
    const { id: discussion } = await db.room.findFirst({ where: { studyId: study.id } });
    const mine = { name: "Mine", preset: "six-hats", settings: {} };
    const preview = await given.act("previewFacilitator", {
      draft: mine,
      other: "timed",
      discussion,
    });
    expect(preview.value[0].engine).toBe("Written by the-model");
    await given.act("testModel");
    expect(await shown(study)).toEqual(spent);
    await given.act("deleteStudy", { study: study.id });
    const { spending } = (await given.act("listModels")).value;
    expect(spending.calls - before.calls).toBe(server.requests.length - made);
  });

  test("says that an unpriced model is not counted, and that a free one is free", async () => {
    const check = async (design) => {
      const { id } = await draft(given.services, given.owner, design);
      const { value, error } = await given.act("checkStudy", { study: id });
      return error ?? [value.headline, ...value.notes].join("\n");
    };
    await connect({});
    expect((await rehearse(capped())).report.notes).toContain("Model cost: not counted.");
    expect(await check(capped(1))).toMatch(/cap cannot be enforced/);
    expect(await check(capped())).toMatch(/every place is filled: not counted/);
    const mine = { name: "Mine", preset: "six-hats", settings: {} };
    const [{ summary }] = (await given.services.previews.compare(mine, "timed", "sample")).value;
    expect(summary).toContainEqual(["Cost", "Not counted"]);

    await connect({ inputPrice: "0", outputPrice: "0" });
    expect(await check(capped(1))).toMatch(/^Ready to launch.\n.*\n.*filled: \$0.00.$/);
    await connect(cent);
    expect(await check(capped(1))).toMatch(/about \$\d.*\n.*above the spending cap/);
  });

  test.each([
    [{ status: 401, body: {} }, "The model's API key was refused"],
    [{ body: completion("Just prose") }, "The model's reply was not in the form asked for"],
  ])("gives a rehearsal's banner the cause of failed calls (%#)", async (answer, cause) => {
    await connect(
      cent,
      startModelServer(() => answer),
    );
    const { banner } = await rehearse(capped());
    expect(banner).toContain(`in "hats" (the-model): every call failed. ${cause}.`);
    expect(banner).toContain(`Simulated people (the-model): every call failed. ${cause}.`);
  });

  test("keeps a call that could not be recorded, and records it with the next", async () => {
    await connect(cent);
    const { db, endpoints } = given.services;
    const study = await draft(given.services, given.owner, capped());
    const payer = { purpose: "coding", studyId: study.id };
    const model = endpoints.model(await endpoints.choose(), systemClock, payer);
    await db.$executeRaw`ALTER TABLE spending RENAME TO away`;
    expect((await model.ask(hello())).fault).toBeUndefined();
    await db.$executeRaw`ALTER TABLE away RENAME TO spending`;
    await model.ask(hello());
    expect((await spendingOf(db, study)).calls).toBe(2);
  });

  test("each condition's temperature reaches its calls, and one that is refused blocks the launch", async () => {
    const server = await connect(cent);
    const warm = { ...hats, name: "warm", temperature: 1.3 };
    const design = plainDesign({ conditions: [{ ...hats, temperature: 0 }, warm] });
    await rehearse(design);
    const turns = server.requests.filter(
      (sent) => "hat" in sent.response_format.json_schema.schema.properties,
    );
    expect(new Set(turns.map(({ temperature }) => temperature))).toEqual(new Set([0, 1.3]));

    const refusal = { status: 400, body: { error: { message: "temperature must be at most 1" } } };
    const picky = ({ temperature }) =>
      temperature > 1 ? refusal : { body: completion({ ready: true }) };
    await connect(cent, startModelServer(picky));
    await expect(launch(given.services, given.owner, design)).rejects.toThrow(
      /^Conditions › 2\. warm › Temperature: .* does not accept a temperature of 1.3.$/,
    );
  });
});
