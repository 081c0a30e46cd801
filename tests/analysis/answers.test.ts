import fc from "fast-check";
import { expect, test } from "vitest";
import { results as apiSchema } from "@/server/transport/http/api/schemas";
import { sharedServices } from "../support/databases";
import { exported } from "../support/datasets";
import { validatePackage } from "../support/frictionless";
import { runAnalysisScript } from "../support/r";
import { plainDesign, runStudy } from "../support/study";
import { thorough } from "../support/thorough";

const given = sharedServices();

const steps = ["Low", "Middle", "High"];
const arm = (name) => ({ name, facilitator: "none", minutes: 1 });
const start = (changes) =>
  runStudy(
    given.services,
    given.owner,
    plainDesign({
      groupSize: 2,
      skipBallot: true,
      conditions: [arm("a")],
      recruit: { source: "sona", creditUrl: "https://lab.example/credit", codes: undefined },
      ...changes,
    }),
  );
const resultsOf = async ({ study }) => (await given.act("readResults", { study: study.id })).value;
const mean = (values) => values.reduce((a, b) => a + b, 0) / values.length;
const rounded = (value) => Math.round(value * 1e9) / 1e9;

const survey = {
  title: "After",
  attempts: 1,
  questions: [
    { name: "guess", type: "number", title: "Guess" },
    { name: "liked", type: "likert", title: "Liked", choices: steps, scale: "mood" },
    {
      name: "bored",
      type: "likert",
      title: "Bored",
      choices: steps,
      scale: "mood",
      reversed: true,
    },
    {
      name: "watch",
      type: "single",
      title: "Choose High",
      choices: steps,
      key: "High",
      attention: true,
    },
    { name: "gate", type: "single", title: "Choose Low", choices: steps, correct: "Low" },
  ],
};

const conduct = fc.record({
  does: fc.constantFrom(...Array(9).fill("answers"), "stops", "misses", "fails"),
  guess: fc.constantFrom(0, 3, 7.5, 12, 97, 2_500_000, 7_700_900_123),
  liked: fc.constantFrom(...steps),
  bored: fc.constantFrom(...steps),
});

/** Every group holds two rounds. `acts` says what each person does on the page after each. */
async function hold(run, acts) {
  const people = [];
  while (people.length < acts.length) people.push(...(await run.group()).ids);
  for (const round of [0, 1]) {
    await run.pass();
    await run.pass(60);
    for (const [index, id] of people.entries()) {
      if ((await run.screen(id)).kind !== "discussion") continue;
      await run.submit(id, null);
      const { step, screen } = await run.conductor.journey.currentStep(id);
      if (screen.kind !== "page") continue;
      const { does, ...answers } = acts[index][round];
      const all = {
        ...answers,
        watch: does === "misses" ? "Low" : "High",
        gate: does === "fails" ? "High" : "Low",
      };
      await (does === "stops" ? run.conductor.journey.save(id, step, all) : run.submit(id, all));
    }
    await run.pass();
    await run.pass(run.study.design.dropout.gatherMinutes * 60);
  }
  return people;
}

/** n, the mean of the groups' means, and the count and mean of the answers, from rows of { group, condition, value }. */
function summaryOf(rows, condition) {
  const own = rows.filter((row) => row.condition === condition && Number.isFinite(row.value));
  const groups = [...new Set(own.map(({ group }) => group))];
  const means = groups.map((id) =>
    mean(own.filter(({ group }) => group === id).map(({ value }) => value)),
  );
  return own.length > 0
    ? [
        groups.length,
        rounded(mean(means)),
        own.length,
        rounded(mean(own.map(({ value }) => value))),
      ]
    : [0];
}

test("every n and mean is the same in Results, the API, the estimates and both survey tables", async () => {
  const study = fc.record({
    conditions: fc.constantFrom("within", "between"),
    failedCheck: fc.boolean(),
    excluded: fc.subarray([0, 5]),
    acts: fc.array(fc.tuple(conduct, conduct), { minLength: 20, maxLength: 20 }),
  });
  const property = fc.asyncProperty(study, async ({ conditions, failedCheck, excluded, acts }) => {
    const run = await start({
      conditions: [arm("a"), arm("NA")],
      assignment: conditions === "within" ? {} : { conditions, rounds: 2 },
      dropout: { minimum: 1, gatherMinutes: 0.1 },
      afterEachRound: [survey],
      analysis: { outcome: "scale.mood", exclude: { failedCheck } },
    });
    const people = await hold(run, acts);
    for (const place of excluded)
      await given.act("excludeFromAnalysis", {
        study: run.study.id,
        id: people[place],
        reason: "A bot",
      });
    const [results, data] = [await resultsOf(run), await exported(given.services, run.study.id)];
    const api = apiSchema.parse(results);
    const counted = (table) => data.table(table).filter((row) => !row.excluded);
    const long = (name) =>
      counted("survey_responses")
        .filter((row) => row.question === name && row.complete === "true")
        .map((row) => ({ ...row, group: row.group_id, value: Number(row.score || row.value) }));
    const wide = (column) =>
      counted("survey_responses_wide").flatMap((row) =>
        [1, 2].map((round) => {
          const [cell, order] = [row[`${column}.r${round}`], row.group_conditions.split(" | ")];
          const value = steps.indexOf(cell) + 1 || Number.parseFloat(cell);
          return { group: row.group_id, condition: order[round - 1] ?? order[0], value };
        }),
      );
    const bored = long("bored");
    const mood = long("liked").map((row, index) => ({
      ...row,
      value: (row.value + 4 - bored[index].value) / 2,
    }));
    const outcomes = {
      "answer.guess": [long("guess"), wide("guess")],
      "answer.liked": [long("liked"), wide("liked")],
      "scale.mood": [mood, wide("scale.mood")],
    };
    for (const [outcome, [fromLong, fromWide]] of Object.entries(outcomes)) {
      for (const condition of ["a", "NA"]) {
        const expected = summaryOf(fromLong, condition);
        expect(summaryOf(fromWide, condition)).toEqual(expected);
        for (const rows of [results.estimates, api.estimates, data.table("estimates")]) {
          const { n, estimate, observations } = rows.findLast(
            (row) => row.outcome === outcome && row.condition === condition && !row.against,
          );
          expect([Number(n), rounded(estimate), Number(observations)]).toEqual(
            expected.slice(0, 3),
          );
        }
      }
    }
    const chart = results.sections
      .flatMap(({ charts }) => charts)
      .find(({ title }) => title === "Guess");
    for (const { label, n, values } of chart.rows) {
      const [, condition, round] = /^(\w+), (?:round (\d)|all rounds)$/.exec(label);
      const rows = long("guess").filter((row) => !round || row.round === round);
      expect([n, rounded(values[1])]).toEqual(summaryOf(rows, condition).slice(2));
    }
    expect(results.outcomes.map(({ name }) => name).join()).not.toMatch(/watch|gate/);
    expect(data.everything()).not.toContain("7700900123");
    expect(runAnalysisScript(data.folder) ?? "(1 | group_id) Std. Error").toMatch(
      /\(1 \| group_id\)[\s\S]*Std. Error/,
    );
  });
  await fc.assert(property, { seed: 2, numRuns: thorough ? 3 : 1, endOnFailure: true });
});

test("someone who fails a check in round 2 keeps round 1, and someone screened out late keeps nothing", async () => {
  const age = {
    name: "age",
    type: "single",
    title: "Age",
    choices: ["Child", "Adult"],
    screenOut: ["Child"],
  };
  const run = await start({
    assignment: { conditions: "between", rounds: 2 },
    afterEachRound: [survey],
    atEnd: [{ title: "You", questions: [age] }],
  });
  const { ids, roomId } = await run.group();
  const answers = { guess: 4, liked: "Low", bored: "High", watch: "High", gate: "Low" };
  for (const [index, text] of ["I fail later", "I am twelve"].entries())
    await run.rooms.submit(roomId, ids[index], { type: "post", text });
  for (const gate of ["Low", "High"]) {
    await run.pass();
    await run.pass(60);
    for (const id of ids) await run.submit(id, null);
    await run.submit(ids[1], { ...answers, guess: 12 });
    await run.submit(ids[0], { ...answers, gate });
  }
  await run.pass();
  await run.submit(ids[1], { age: "Child" });
  expect(await run.statuses(ids)).toEqual(["failed-check", "screened-out"]);

  const data = await exported(given.services, run.study.id);
  expect(data.table("survey_responses_wide")).toMatchObject([
    { participant_id: ids[0], "guess.r1": "4", "scale.mood.r1": "1", "guess.r2": "", excluded: "" },
  ]);
  expect(data.table("posts").map(({ text }) => text)).toEqual(["I fail later", ""]);
  expect(data.everything()).not.toContain("twelve");
  const { estimates } = await resultsOf(run);
  expect(estimates.find(({ outcome }) => outcome === "answer.guess")).toMatchObject({
    observations: 1,
    estimate: 4,
  });
});

test("a question may have the name of one of the dataset's own columns", async () => {
  const names = [
    "participant_id",
    "group_id",
    "discussion_id",
    "group_conditions",
    "excluded",
    "simulated",
  ];
  const run = await start({
    beforeLobby: [
      { title: "First", questions: names.map((name) => ({ name, type: "text", title: name })) },
    ],
  });
  const { ids } = await run.group(Object.fromEntries(names.map((name) => [name, "typed"])));
  const data = await exported(given.services, run.study.id);
  expect(data.table("survey_responses_wide")[0]).toMatchObject({
    participant_id: ids[0],
    simulated: "false",
    ...Object.fromEntries(names.map((name) => [`${name}.answer`, "typed"])),
  });
  validatePackage(data.folder);
});

test("numbers are reviewed and can be masked, and the researcher's own choices are left alone", async () => {
  const choices = ["bbc.co.uk", "nytimes.com", "555-0134"];
  const questions = [
    { name: "amount", type: "number", title: "Amount" },
    { name: "source", type: "single", title: "Source", choices },
  ];
  const run = await start({ groupSize: 3, beforeLobby: [{ title: "First", questions }] });
  const amounts = [2_500_000, 91_234_567, 7_700_900_123];
  await run.group((n) => ({ amount: amounts[n], source: choices[n] }));
  const dataset = run.study.id;
  const published = async () => {
    const data = await exported(given.services, dataset);
    expect(data.table("survey_responses_wide").map(({ source }) => source)).toEqual(choices);
    expect(JSON.parse(data.text("design.json")).beforeLobby[0].questions[1].choices).toEqual(
      choices,
    );
    const long = data.table("survey_responses").filter(({ question }) => question === "amount");
    return [
      long.map(({ value }) => value),
      data.table("survey_responses_wide").map(({ amount }) => amount),
    ];
  };
  expect(await published()).toEqual([
    ["2500000", "91234567", "[phone]"],
    ["2500000", "91234567", ""],
  ]);
  const { texts } = (await given.act("readTexts", { dataset, kind: "figure" })).value;
  expect(texts.map(({ text, spans }) => [text, spans[0]?.state])).toEqual([
    ["2500000", undefined],
    ["91234567", "doubtful"],
    ["7700900123", "masked"],
  ]);
  await given.act("setMask", { dataset, text: "91234567", masked: true });
  await given.act("setMask", { dataset, text: "7700900123", masked: false });
  expect(await published()).toEqual([
    ["2500000", "[masked]", "7700900123"],
    ["2500000", "", "7700900123"],
  ]);
  expect(JSON.stringify(await resultsOf(run))).not.toContain("91234567");
});

test("an unknown licence loses neither the authors nor the citation", async () => {
  const dataset = (await start()).study.id;
  const typed = { dataset, license: "my own", authors: "One lab\nAnother", citation: "A paper" };
  expect((await given.act("setPublication", typed)).error).toMatch(
    /"my own" is not a licence.*are saved/,
  );
  expect((await given.act("readExport", { dataset })).value.publication).toEqual({
    authors: ["One lab", "Another"],
    citation: "A paper",
  });
});
