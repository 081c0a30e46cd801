import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import sharp from "sharp";
import { beforeAll, expect, test } from "vitest";
import { parse } from "yaml";
import { comparable } from "@/core/basics/text";
import { treatmentsOf } from "@/server/studies/design/treatments";
import { freshServices } from "../support/databases";
import { serveReplies } from "../support/model-server";
import { eager } from "../support/replies";
import { draft } from "../support/study";

/** Two servers with the same models and different defaults. Only the first has the facilitators and the picture. */
const given = {};
beforeAll(async () => {
  given.model = await serveReplies(eager);
  const open = async (models) => {
    const { services, owner } = await freshServices();
    for (const model of models)
      await services.endpoints.save({ name: model, model, baseUrl: given.model.url });
    return { ...services, owner };
  };
  given.here = await open(["small", "large"]);
  given.there = await open(["large", "small"]);
  const { library, endpoints, owner, pictures } = given.here;
  const endpointId = (await endpoints.list()).find(({ model }) => model === "large").id;
  const preset = "six-hats";
  await library.save(owner.id, { name: "Terse", preset, settings: { guidance: "Be: terse" } });
  await library.save(owner.id, { name: "Large", preset, settings: {}, endpointId });
  const create = { width: 8, height: 8, channels: 3, background: "teal" };
  given.picture = (await pictures.upload(await sharp({ create }).png().toBuffer())).value;
});

const some = (required, optional) =>
  fc.record(
    { ...required, ...optional },
    { requiredKeys: Object.keys(required), noNullPrototype: true },
  );
const one = fc.constantFrom;
/** Texts that YAML would read as something else, if they were written carelessly. */
const awkward = one(
  "no",
  "null",
  "1.50",
  "007",
  "~",
  "a: b",
  "- x",
  "# y",
  "*z",
  "'",
  '"',
  "é 海 🙂",
);
const line = fc.oneof(awkward, fc.stringMatching(/^[a-z][ -z]{0,20}[a-z]$/));
const paragraphs = fc.array(line, { minLength: 1, maxLength: 3 }).map((all) => all.join("\n\n  "));
const choices = fc.uniqueArray(awkward, { selector: comparable, minLength: 2, maxLength: 4 });

function designs(picture) {
  const markdown = fc
    .tuple(paragraphs, one("", `\n\n![A square](${picture})\n\n| a |\n| - |`))
    .map((parts) => parts.join(""));
  const briefs = fc.array(markdown, { minLength: 2, maxLength: 2 });
  const task = choices.chain((options) =>
    some(
      { question: line, options: one(options), key: one(options.toReversed()) },
      {
        material: markdown,
        briefs,
        answer: one("several", "ranking"),
        bonus: one(0.05, 2),
        facilitatorBrief: paragraphs,
      },
    ),
  );
  const topic = fc.oneof(line, task);
  const condition = some(
    { facilitator: one("none", "timed", "six-hats", "koala-reactive", "Terse@1", "Large@1") },
    {
      topic,
      briefs,
      model: one("small", "large"),
      temperature: one(0, 0.7),
      minutes: one(0.5, 12),
      readsMaterial: fc.boolean(),
    },
  ).map((each) =>
    each.facilitator === "Terse@1" && each.minutes
      ? { ...each, settings: { gate: { summaryWords: 60 } } }
      : each,
  );
  const question = some(
    { title: line, type: one("likert", "single", "multiple", "ranking"), choices },
    { required: fc.boolean() },
  );
  const page = (name, more) =>
    some(
      { title: line, questions: fc.array(question, { maxLength: 2 }) },
      { text: markdown, ...more },
    ).map((each) => [
      { ...each, questions: each.questions.map((q, n) => ({ ...q, name: `${name}${n}` })) },
    ]);
  return some(
    {
      title: line,
      consent: markdown,
      groupSize: one(2),
      topics: fc.array(topic, { minLength: 1, maxLength: 2 }),
      conditions: fc
        .array(condition, { minLength: 1, maxLength: 3 })
        .map((all) => all.map((each, n) => ({ ...each, name: ["1", "true", "c"][n] }))),
    },
    {
      language: one("ja"),
      debrief: markdown,
      skipBallot: fc.boolean(),
      assignment: one({ conditions: "between", rounds: 2 }, { order: "fixed", seed: 7 }),
      lobby: one({ opensAt: "2030-03-01T14:00:00+01:00" }),
      beforeLobby: page("early"),
      afterEachRound: page("late", {
        onlyIn: one(["1"]),
        groupStep: one({ name: "sum", prompt: "Sum up {{question}}", count: 2 }),
      }),
    },
  );
}

/** What a study would do on its server. Ids and the names of saved facilitators belong to that server. */
async function running({ library }, { design, plan }) {
  const treatments = (await treatmentsOf(library, design)).value;
  const arm = ({ facilitator, settings, model, ...condition }) => {
    const { name, ...treatment } = treatments.get(condition.name);
    return {
      ...condition,
      ...treatment,
      model: treatment.model?.name,
      writer: treatment.writer?.name,
    };
  };
  const cells = plan.cells.map((cell) => cell.map(({ condition, task }) => [arm(condition), task]));
  return { ...design, conditions: design.conditions.map(arm), plan: { ...plan, cells } };
}

test("a design runs the same after export and import on another server", async () => {
  const { here, there, picture } = given;
  const property = fc.asyncProperty(designs(picture), async (design) => {
    const study = await draft(here, here.owner, design);
    for (const format of ["yaml", "json"]) {
      const text = await here.studies.file(study, format);
      expect(text).not.toContain(picture);
      const imported = await there.studies.create(there.owner.id, { text });
      expect(imported.error).toBeUndefined();
      const copy = await there.studies.find(imported.value);
      expect(await running(there, copy)).toEqual(await running(here, study));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 30, endOnFailure: true });
  const id = picture.split("/").at(-1);
  const { storedAt: _, ...original } = await here.pictures.find(id);
  expect(await there.pictures.find(id)).toMatchObject(original);
});

const released = "tests/storage/0.1.0/designs";

test.each(readdirSync(released))(
  "%s, as written for 0.1.0, imports and can be saved",
  async (file) => {
    const { studies, owner } = given.there;
    const text = readFileSync(`${released}/${file}`, "utf8");
    const { design, id } = await studies.find((await studies.create(owner.id, { text })).value);
    // Texts are trimmed, and a choice that YAML reads as a number is a text.
    const trimmed = (key, value) =>
      typeof value === "string" || (typeof value === "number" && /^\d/.test(key))
        ? String(value).trim()
        : value;
    expect(design).toMatchObject(parse(text, trimmed));
    expect(await studies.update(id, design)).toMatchObject({ ok: true });
    expect((await studies.find(id)).design).toEqual(design);
  },
);
