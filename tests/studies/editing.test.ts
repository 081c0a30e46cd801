import { expect, onTestFinished, test } from "vitest";
import { combine } from "@/core/basics/combine";
import { isShown, onlyShown, withField } from "@/core/contract/form-fields";
import { inForm } from "@/core/contract/form-problems";
import { removeModel } from "@/server/actions/models";
import { presetText, studyPresets } from "@/server/studies/design/presets";
import { revisionOf } from "@/server/studies/design/studies";
import { designForm, readDesignFile } from "@/server/studies/read-design";
import { previewOfDraft } from "@/server/studies/screens/draft-preview";
import { previewStep } from "@/server/studies/screens/preview";
import { sharedServices } from "../support/databases";
import { serveReplies } from "../support/model-server";
import { eager } from "../support/replies";
import { draft, plainDesign } from "../support/study";

const given = sharedServices();

const start = (changes) => draft(given.services, given.owner, plainDesign(changes));
const stored = async ({ id }) => (await given.services.studies.find(id)).design;
const conditionForm = designForm.properties.conditions.items;

test("a condition's own settings go with its facilitator, and stay through other edits", () => {
  const condition = { name: "a", facilitator: "six-hats", settings: { guidance: "Old" } };
  expect(withField(conditionForm, condition, "facilitator", "timed").settings).toBeUndefined();
  expect(withField(conditionForm, condition, "name", "b").settings).toEqual({ guidance: "Old" });
});

test("a field that depends on a hidden one is hidden", () => {
  expect(isShown(conditionForm, { rule: "top-n" }, "topN")).toBe(true);
  expect(isShown(conditionForm, { rule: "top-n", board: false }, "topN")).toBe(false);
});

test("a hidden field blocks the launch, and saving drops it", async () => {
  const question = {
    name: "q",
    title: "Sure?",
    type: "likert",
    choices: ["No", "Yes"],
    screenOut: ["No"],
  };
  const study = await start({ beforeLobby: [{ title: "You", questions: [question] }] });
  expect((await given.services.studies.launch(study)).error).toMatch(
    /1\. Sure\? › Answers that screen a person out: It is set/,
  );
  study.design.beforeLobby[0].questions[0].correct = "Yes";
  expect((await given.services.studies.update(study.id, study.design)).ok).toBe(true);
  const [saved] = (await stored(study)).beforeLobby[0].questions;
  expect([saved.correct, saved.screenOut, saved.choices]).toEqual([undefined, [], ["No", "Yes"]]);
  expect(
    (await given.services.studies.launch(await given.services.studies.find(study.id))).ok,
  ).toBe(true);
});

test.each(Object.keys(studyPresets))(
  "%s hides nothing, and can be saved as it is",
  async (name) => {
    const design = (await given.services.studies.read(presetText(name))).value;
    expect(onlyShown(designForm, design).dropped).toEqual([]);
    const study = await start();
    expect(await given.services.studies.update(study.id, design)).toMatchObject({ ok: true });
    expect(await stored(study)).toEqual(design);
  },
);

const late = { triggers: { convergeAtPercent: 80, finalCallAtPercent: 40 } };

test.each([
  [{ conditions: [{ name: "a", minutes: 5, ideaMinutes: 10 }] }, "lasts only 5 minutes"],
  [
    { conditions: [{ name: "a", settings: late }] },
    "until minute 16, but the final call comes at minute 8",
  ],
  [{ dropout: { minimum: 7 } }, "A group has only 3"],
])("the impossible can be imported, but neither saved nor launched (%#)", async (changes, why) => {
  const study = await start(changes);
  expect((await given.services.studies.update(study.id, study.design)).error).toContain(why);
  expect((await given.services.studies.launch(study)).error).toContain(why);
});

test("a facilitator cannot make its final call before the group converges", async () => {
  const mine = { name: "Late", preset: "six-hats", settings: late };
  expect((await given.services.library.save(given.owner.id, mine)).error).toMatch(/final call/);
});

test("a refusal is put in the words of the form's labels", async () => {
  const design = plainDesign({ groupSize: 2.5, conditions: [{ name: "a", minutes: 0 }] });
  const { problems } = await given.services.studies.update((await start()).id, design);
  expect(problems.map((each) => inForm(designForm, design, each).sentence)).toEqual([
    "People in a group: Enter a whole number",
    "Conditions › 1. a › Length (minutes): Enter 0.1 or more",
  ]);
});

test("saving and the preview list every problem at its path, whichever check finds it", async () => {
  const study = await start();
  const atEnd = Array.from({ length: 25 }, () => ({ title: "Page", text: "{{answer.never}}" }));
  const design = plainDesign({
    title: "{{decision}}",
    conditions: [
      { name: "a", facilitator: "nobody: here" },
      { name: "a", settings: { triggers: { convergeAtPercent: "soon" } } },
    ],
    dropout: { minimum: 7 },
    atEnd,
  });
  const { problems, error } = await given.services.studies.update(study.id, design);
  expect(problems.map(({ path }) => path)).toEqual([
    ["conditions", 1, "name"],
    ...atEnd.map((_, page) => ["atEnd", page, "text"]),
    ["conditions", 0, "facilitator"],
    ["conditions", 1, "settings", "triggers", "convergeAtPercent"],
    ["dropout", "minimum"],
    ["title"],
  ]);
  expect(error).toMatch(/\nAnd 10 more\.$/);
  const wish = { part: "consent", seat: 0 };
  expect(await previewOfDraft(given.services.library, study, design, wish)).toEqual({ problems });
});

test("a fault inside one question does not hide the design's other problems", async () => {
  const study = await start();
  const asked = { type: "single", title: "Which?", choices: ["Yes", "No"] };
  const questions = [
    { ...asked, name: "stranger", key: "Perhaps" },
    { ...asked, name: "any", key: ["Yes", "No"] },
  ];
  const design = plainDesign({ dropout: { minimum: 7 }, atEnd: [{ title: "Last", questions }] });
  const { problems } = await given.services.studies.update(study.id, design);
  expect(problems.map(({ path }) => path.join(" "))).toEqual([
    "atEnd 0 questions 0 key",
    "dropout minimum",
    "atEnd 0 questions 1 key",
  ]);
});

test("of two editors who save at once one is refused, and can combine both changes", async () => {
  const { studies } = given.services;
  const { id, design } = await start();
  const edits = [
    { ...design, consent: "New consent" },
    { ...design, debrief: "New debrief" },
  ];
  const saves = await Promise.all(
    edits.map((edit) => studies.update(id, edit, revisionOf(design))),
  );
  expect(saves.map(({ code }) => code).sort()).toEqual(["conflict", undefined]);
  const mine = edits[saves.findIndex(({ ok }) => !ok)];
  expect((await studies.update(id, mine, revisionOf(design))).code).toBe("conflict");
  const theirs = await stored({ id });
  await studies.update(id, combine(design, mine, theirs).value, revisionOf(theirs));
  expect(await stored({ id })).toMatchObject({ consent: "New consent", debrief: "New debrief" });
  expect((await studies.launch(await studies.find(id), revisionOf(design))).code).toBe("conflict");
});

test("a design names its models, and neither a missing nor a removed one strands it", async () => {
  const { studies, endpoints, library, db } = given.services;
  const server = await serveReplies(eager);
  onTestFinished(server.close);
  for (const model of ["small", "large"])
    await endpoints.save({ name: model, model, baseUrl: server.url });
  const large = (await endpoints.list()).find(({ model }) => model === "large").id;
  const mine = { name: "Large", preset: "six-hats", settings: {}, endpointId: large };
  const { value: facilitator } = await library.save(given.owner.id, mine);
  const original = await start({ conditions: [{ name: "a" }, { name: "b", facilitator }] });
  const imported = async (study) =>
    draft(given.services, given.owner, JSON.parse(await studies.file(study, "json")));
  const copy = await imported(original);
  expect((await studies.launch(copy)).ok).toBe(true);
  const { treatments } = await studies.find(copy.id);
  const ran = await Promise.all([treatments.a, treatments.b].map((hash) => library.frozen(hash)));
  expect(ran.map(({ model }) => model.name)).toEqual(["small", "large"]);

  const remove = () => removeModel.run(given.services, { endpoint: large });
  expect((await remove()).error).toContain('in use by "A study"');
  await studies.setOpen(copy.id, false);
  expect((await remove()).ok).toBe(true);
  expect((await studies.setOpen(copy.id, true)).error).toMatch(/large, has been removed/);
  expect(await db.study.count({ where: { id: copy.id, status: "closed" } })).toBe(1);

  const elsewhere = await imported(await studies.find(copy.id));
  expect(await studies.lacking(elsewhere)).toEqual([
    {
      path: ["conditions", 1, "model"],
      message: expect.stringContaining('"large" is not connected'),
    },
  ]);
  expect((await studies.launch(elsewhere)).error).toMatch(/2\. b › Model: The model "large"/);
  expect((await studies.launch(await imported(original))).error).toMatch(/not connected/);
  original.design.conditions[1].model = "small";
  await studies.update(original.id, original.design);
  expect((await studies.launch(await studies.find(original.id))).ok).toBe(true);
});

test("a wrong type or range hides no other problem, and brings none of its own making", async () => {
  const study = await start();
  const question = { name: "Not a name", type: "single", title: "Which?", choices: ["Only"] };
  const design = plainDesign({
    groupSize: "many",
    colour: "red",
    topics: [{ question: "Where?", briefs: ["One", "Two"] }],
    conditions: [
      { name: "a", facilitator: "nobody", minutes: 0, ideaMinutes: 30 },
      { name: "a", minutes: "soon", rule: "lots" },
    ],
    lobby: { opensAt: "Monday", mix: ["height"] },
    dropout: { minimum: 7 },
    atEnd: [{ title: "Last", text: "{{answer.never}}", questions: [question] }, "a page"],
  });
  const { problems } = await given.services.studies.update(study.id, design);
  const wrongInThemselves = [
    "",
    "groupSize",
    "conditions.0.minutes",
    "conditions.1.minutes",
    "conditions.1.rule",
    "atEnd.0.questions.0.name",
    "atEnd.1",
    "lobby.opensAt",
  ];
  const between = [
    "atEnd.0.questions.0.choices",
    "atEnd.0.text",
    "conditions.0.facilitator",
    "conditions.1.name",
    "lobby.mix",
  ];
  expect(problems.map(({ path }) => path.join(".")).sort()).toEqual(
    [...wrongInThemselves, ...between].sort(),
  );
});

test("a clone is marked as a copy in the console until it is retitled, and never for participants", async () => {
  const [{ studies }, { owner }] = [given.services, given];
  const original = await start({ title: "Harbour" });
  const copyOf = async (study) => studies.find((await studies.clone(owner.id, study)).value);
  const first = await copyOf(original);
  expect([first.title, (await copyOf(first)).title]).toEqual([
    "Harbour (copy)",
    "Harbour (copy 2)",
  ]);
  expect(first.design).toEqual(original.design);
  for (const [title, listed] of [
    ["Harbour", "Harbour (copy)"],
    ["Quay", "Quay"],
  ]) {
    await studies.update(first.id, { ...first.design, title, summary: "Changed" });
    expect((await studies.find(first.id)).title).toBe(listed);
  }
});

test("a rehearsal's clone and file have the study's design", async () => {
  const { design } = await start({ lobby: { opensAt: "2030-03-01T14:00:00+01:00" } });
  const options = { participants: 3, seed: 9, dropout: 0 };
  const { value: rehearsal } = await given.services.rehearsals.prepare(design, options);
  const { value: id } = await given.services.studies.clone(given.owner.id, rehearsal);
  expect(rehearsal.design.recruit).toMatchObject({ source: "open", places: 3 });
  expect(await stored({ id })).toEqual(design);
  expect(readDesignFile(await given.services.studies.file(rehearsal, "yaml")).value).toEqual(
    design,
  );
});

test("the preview shows each arm, with only its own pages", async () => {
  const study = await start({
    conditions: [
      { name: "a", facilitator: "none" },
      { name: "b", facilitator: "timed", topic: "Only for b" },
    ],
    assignment: { conditions: "between" },
    beforeEachRound: [{ title: "Meet the timer", onlyIn: ["b"] }],
  });
  const preview = (cell, step) => previewStep(given.services.library, study, { cell, step });
  const [a, b] = [await preview(0, 2), await preview(1, 2)];
  expect(a.cells).toEqual(["a", "b"]);
  expect([a, b].map(({ steps }) => steps[2].name)).toEqual([
    "Discussion (round 1)",
    "Meet the timer (round 1)",
  ]);
  expect([a, b].map(({ currentStep }) => currentStep.screen.kind)).toEqual(["discussion", "page"]);
  expect((await preview(1, 3)).room.events[0].setup.question).toBe("Only for b");
  expect((await preview(9, 99)).currentStep.screen.kind).toBe("end");
});

test("an unsaved design is shown for a condition and a seat, and nothing is stored", async () => {
  const study = await start();
  const design = plainDesign({
    groupSize: 2,
    topics: ["Plain", { question: "Which?", briefs: ["Mine", "Yours"] }],
    conditions: [
      { name: "a", facilitator: "none" },
      { name: "b", skipDiscussion: true, minutes: 0 },
    ],
    atEnd: [{ title: "Only b", onlyIn: ["b"] }],
    assignment: { conditions: "between" },
  });
  const show = (wish, changes) =>
    previewOfDraft(given.services.library, study, { ...design, ...changes }, { seat: 1, ...wish });
  const screen = async (wish) => (await show(wish)).shown.step?.currentStep.screen;
  expect((await screen({ part: "reading", topic: 1 })).task.brief).toBe("Yours");
  expect((await screen({ part: "reading", topic: 0 })).kind).toBe("discussion");
  expect((await show({ part: "atEnd › item 1" })).shown.condition).toBe(1);
  expect(await screen({ part: "atEnd › item 1", condition: 0 })).toBeUndefined();
  expect(await screen({ part: "discussion", condition: 1 })).toBeUndefined();
  expect(await show({ part: "consent" }, { title: "" })).toEqual({
    problems: [{ path: ["title"], message: "Required", params: { minimum: 1 } }],
  });
  expect(await show({ part: "lobby" }, { dropout: { minimum: 7 } })).toMatchObject({
    problems: [{ path: ["dropout", "minimum"], message: "A group has only 2" }],
    shown: { condition: 0 },
  });
  expect(await stored(study)).toEqual(study.design);
});

test("two editors' changes to different items of a list are both kept, and a true clash is named", () => {
  const arm = (name, minutes = 20) => ({ name, minutes });
  const base = { briefs: ["a", "b"], arms: [arm("x"), arm("y")], title: "T" };
  const mine = { briefs: ["A", "b"], arms: [arm("y"), arm("z"), arm("x", 4)], title: "Mine" };
  const theirs = { briefs: ["a", "B"], arms: [arm("x"), arm("y", 6)], title: "Theirs" };
  const value = { briefs: ["A", "B"], arms: [arm("y", 6), arm("z"), arm("x", 4)], title: "Mine" };
  expect(combine(base, mine, theirs)).toEqual({ value, clashes: [["title"]] });
  expect(combine(base, theirs, mine).value).toEqual({ ...value, title: "Theirs" });
  expect(combine(base, { ...base, arms: [arm("x")] }, theirs).clashes).toEqual([["arms"]]);
});

test("two editors can each add to one list, also while removing, moving or rewriting", () => {
  const page = (names) => ({ questions: [...names].map((name) => ({ name })) });
  const both = (mine, theirs) => combine(page("abc"), page(mine), page(theirs));
  for (const [mine, theirs, result] of [
    ["abcx", "abcy", "abcyx"],
    ["xabc", "abyc", "xabyc"],
    ["abcx", "abcx", "abcx"],
    ["acx", "abyc", "aycx"],
    ["cabx", "aybc", "caybx"],
    ["axbc", "cba", "cbax"],
    ["aBc", "yabc", "yaBc"],
    ["bc", "ab", "b"],
  ])
    expect(both(mine, theirs), `${mine} ${theirs}`).toEqual({ value: page(result), clashes: [] });
  expect(both("bacx", "acby")).toEqual({ value: page("byacx"), clashes: [["questions"]] });
  // Two answer keys do not add up to one that accepts both.
  const keys = combine({ key: [] }, { key: ["x"] }, { key: ["y"] }, ["key"]);
  expect(keys).toEqual({ value: { key: ["x"] }, clashes: [["key"]] });
});
