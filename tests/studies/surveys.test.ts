import { expect, test } from "vitest";
import { readNumber } from "@/core/basics/numbers";
import { parseDesign } from "@/server/studies/read-design";
import { inOwnOrder, orderSeed } from "@/server/studies/screens/own-order";
import { sharedServices } from "../support/databases";
import { exported } from "../support/datasets";
import { plainDesign, runStudy } from "../support/study";

const given = sharedServices();
const start = (changes, before) =>
  runStudy(given.services, given.owner, plainDesign(changes), before);

test.each([
  ["1,5", "en-US", 1.5],
  ["1.5", "de-DE", 1.5],
  ["1,500", "en-US", 1_500],
  ["1,500", "de-DE", 1.5],
  ["1.500", "de-DE", 1_500],
  ["0,125", "en-US", 0.125],
  ["1.234,5", "de-DE", 1_234.5],
  ["1 234,5", "fr-FR", 1_234.5],
  ["12,34,567", "en-IN", 1_234_567],
  ["１２．５", "ja", 12.5],
  ["−3", "sv", -3],
  ["٣٫٥", "ar-EG", 3.5],
  [",5", "en", 0.5],
  ["7.", "en", 7],
  ["1,5,5", "en", undefined],
  ["1.234,5", "en-US", undefined],
  ["-", "en", undefined],
  ["ten", "en", undefined],
  ["1e3", "en", undefined],
  ["1 5", "fr", undefined],
])("%s, typed in %s, is %s", (typed, locale, value) =>
  expect(readNumber(typed, locale)).toBe(value),
);

const questions = [
  { name: "pronoun", type: "single", title: "Pronoun", choices: ["she | her", "he | him"] },
  { name: "note", type: "text", title: "Note", required: false },
  { name: "order", type: "ranking", title: "Order", choices: [..."abcdef"], required: false },
];

test("each person gets their own order of a ranking, and keeps it", async () => {
  const run = await start({ beforeLobby: [{ title: "You", questions }] });
  const ids = await run.toLobby(6);
  const orders = () =>
    Promise.all(ids.map(async (id) => (await run.screen(id)).questions[2].choices.join("")));
  const first = await orders();
  expect(new Set(first).size).toBeGreaterThan(3);
  expect(first.map((order) => [...order].sort().join(""))).toEqual(Array(6).fill("abcdef"));
  expect(await orders()).toEqual(first);
});

const pets = {
  name: "pets",
  type: "multiple",
  title: "Pets",
  choices: [..."abcd", "None"],
  exclusive: ["None"],
};
const mixed = {
  title: "You",
  shuffleQuestions: true,
  questions: [
    { ...pets, shuffleChoices: true, keepLast: ["None"] },
    {
      name: "mood",
      type: "matrix",
      title: "Mood",
      rows: [..."wxyz"],
      choices: ["No", "Yes"],
      shuffleRows: true,
    },
    questions[1],
    { ...questions[1], name: "why", showIf: "pets", equals: "None" },
  ],
};

test("questions, rows and choices are shuffled for each person, and the dataset has each order", async () => {
  const run = await start({ beforeLobby: [mixed] });
  const ids = await run.toLobby(4);
  const pages = await Promise.all(ids.map(async (id) => (await run.screen(id)).questions));
  const mood = { w: "No", x: "No", y: "No", z: "Yes" };
  expect((await run.conductor.journey.submit(ids[0], 1, { pets: ["a", "None"], mood })).ok).toBe(
    false,
  );
  for (const id of ids) await run.submit(id, { pets: ["c", "a"], mood });
  const rows = (await exported(given.services, run.study.id)).table("survey_responses");
  for (const [at, page] of pages.entries()) {
    const names = page.map(({ name }) => name);
    expect(names[names.indexOf("pets") + 1]).toBe("why");
    expect(page[names.indexOf("pets")].choices.at(-1)).toBe("None");
    for (const [number, list] of ["choices", "rows"].entries()) {
      const { name, [list]: designed } = mixed.questions[number];
      const row = rows.find((it) => it.participant_id === ids[at] && it.question === name);
      const order = row.shown_order.split("|").map((n) => designed[n - 1]);
      expect(page[row.question_position - 1]).toMatchObject({ name, [list]: order });
    }
  }
});

test("a seed always gives the same order, since datasets work it out again", () => {
  const [page] = parseDesign(plainDesign({ beforeLobby: [mixed] })).value.beforeLobby;
  const shown = inOwnOrder(page, orderSeed("someone", 1)).questions;
  expect(
    shown.map(({ name, rows, choices }) => [name, ...rows, ...choices].join(" ")),
  ).toMatchInlineSnapshot(`
    [
      "pets c a d b None",
      "why",
      "note",
      "mood x w z y No Yes",
    ]
  `);
});

test("a laptop that was left open overwrites nothing that was answered on a phone", async () => {
  const run = await start({ beforeLobby: [{ title: "You", questions }] });
  const [id] = await run.toLobby(1);
  const { journey } = run.conductor;
  await journey.save(id, 1, { pronoun: "he | him" });
  await journey.save(id, 1, { pronoun: "she | her" });
  await journey.save(id, 1, { note: "From the laptop" });
  const stale = { pronoun: "he | him", note: "From the laptop, and more " };
  expect(await journey.submit(id, 1, stale, ["note"])).toMatchObject({
    error: expect.stringContaining("another device"),
  });
  const { answers } = await run.screen(id);
  expect(answers).toEqual({ pronoun: "she | her", note: "From the laptop, and more" });
  expect(await journey.submit(id, 1, answers, [])).toMatchObject({ ok: true });
});

test("the first screen says what the study is and how long it takes", async () => {
  const run = await start({
    summary: "Planning a day out",
    conditions: [{ name: "a", facilitator: "none", minutes: 20 }],
  });
  expect((await run.screen(await run.arrive())).about).toEqual({
    summary: "Planning a day out",
    groupSize: 3,
    minutes: 21,
    waitMinutes: 10,
  });
});

test("the same wrong answer to a check uses no further try, and another wrong one does", async () => {
  const sum = { name: "sum", type: "single", title: "2 + 2", choices: [..."4567"], correct: "4" };
  const run = await start({
    beforeLobby: [{ title: "Check", questions: [sum, questions[1]] }],
  });
  const [careless, careful] = await run.toLobby(2, { sum: "5" });
  const { journey } = run.conductor;
  const answer = async (id, answers) => {
    await journey.save(id, 1, answers);
    return journey.submit(id, 1, answers, []);
  };
  await journey.save(careless, 1, { sum: "7" });
  for (const answers of [{ sum: "5" }, { sum: "5", note: "Again" }])
    expect((await answer(careless, answers)).error).toMatch(/no try was used.*1 more try/);
  await answer(careless, { sum: "6", note: "Again" });
  expect(await run.screen(careless)).toMatchObject({ ending: "failed-check" });
  await answer(careful, { sum: "4" });
  expect(await run.screen(careful)).toMatchObject({ kind: "lobby" });
});
