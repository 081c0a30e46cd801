import { expect, test } from "vitest";
import { edited } from "@/components/editor/design/references";
import { analysisPlanOf } from "@/core/study/analysis/analysis-plan";
import { differencesIn } from "@/server/analysis/planning/differences";
import { presets } from "@/server/facilitation/kinds/presets";
import { studyPresets } from "@/server/studies/design/presets";
import { designForm, parseDesign } from "@/server/studies/read-design";
import { freshServices, sharedServices } from "../support/databases";
import { exported } from "../support/datasets";
import { completion, startModelServer } from "../support/model-server";
import { eager } from "../support/replies";
import { startRoom, treatmentOf } from "../support/story";
import { draft, plainDesign, presetDesign, runStudy } from "../support/study";

const given = sharedServices(async () => {
  given.model = await startModelServer(({ messages: [system, user], response_format }) => {
    const asked = {
      system: system.content,
      user: user.content,
      schema: response_format?.json_schema?.schema,
    };
    return { body: { ...completion(eager(asked)), model: "stand-in-2027-01-01" } };
  });
  return { OPENAI_BASE_URL: given.model.url, OPENAI_MODEL: "stand-in" };
});

test.each(Object.keys(studyPresets))(
  "the preset %s declares an outcome that all of its conditions have",
  (name) => {
    const design = parseDesign(presetDesign(name)).value;
    const { declared, primary, contrasts } = analysisPlanOf(design);
    expect(declared).toBe(true);
    expect(primary.conditions).toHaveLength(design.conditions.length);
    expect(contrasts).toHaveLength(design.conditions.length - 1);
  },
);

test.each([
  [
    { outcome: "decision_score" },
    /outcome: "decision_score" is not an outcome on which.*group_score/,
  ],
  [{ outcome: "answer.sure_before" }, /is not an outcome/],
  [
    { outcome: "group_score", contrasts: [{ condition: "six-hats", against: "gone" }] },
    /item 1 › against: No condition/,
  ],
])("a plan of %j is refused", (analysis, message) => {
  expect(parseDesign({ ...presetDesign("hidden-profile"), analysis }).error).toMatch(message);
});

test("the plan follows what the editor renames", () => {
  const contrasts = [{ condition: "linear", against: "turn-taking" }];
  const start = {
    ...presetDesign("yes-and"),
    analysis: { outcome: "answer.conversation.2", contrasts },
  };
  const question = "afterEachRound › item 1 › questions › item 1";
  const [first, second, third] = start.afterEachRound[0].questions[0].rows;
  const design = [
    [`${question} › reversedRows`, [second]],
    [`${question} › name`, "talk"],
    [`${question} › rows`, [second, first, third]],
    [`${question} › rows`, ["I led", first, third]],
    ["conditions › item 2 › name", "in order"],
  ].reduce((now, [path, value]) => edited(designForm, now, path, value), parseDesign(start).value);
  expect(parseDesign(design).value).toMatchObject({
    analysis: { outcome: "answer.talk.1", contrasts: [{ condition: "in order" }] },
    afterEachRound: [{ questions: [{ reversedRows: ["I led"] }, {}] }],
  });
});

test("a one-message arm is set beside its control, previewed, and preregistered under launch's hash", async () => {
  const { act, services, owner } = given;
  const settings = { posts: [{ text: "Share all you know. You have {left}.", atPercent: 10 }] };
  const conditions = [
    { name: "control", facilitator: "none" },
    { name: "message", facilitator: "timed", settings },
  ];
  const { id: study } = await draft(
    services,
    owner,
    plainDesign({ conditions, assignment: { conditions: "between" } }),
  );
  const { differences, revision } = (await act("readPlan", { study })).value;
  const byName = Object.fromEntries(differences.map(({ what, values }) => [what, values]));
  expect(byName["Phase labels"]).toEqual(["Hidden", expect.stringMatching(/^Shown/)]);
  expect(byName["Fixed messages"]).toEqual([
    "None",
    "2:00 “Share all you know. You have 18 minutes.”",
  ]);
  expect(byName.Length).toBeUndefined();
  const shown = (await act("previewDraft", { study, part: "discussion", condition: 1, seat: 0 }))
    .value.shown;
  expect(shown.step.room.events.at(-1).text).toBe("Share all you know. You have 18 minutes.");
  expect((await act("checkStudy", { study })).value.warnings.join()).toMatch(
    /No analysis plan is declared[\s\S]*% power[\s\S]*Phase labels/,
  );

  const size = (await act("readSampleSize", { study, effectPoints: "30", payPerHour: "12" })).value;
  expect(size.needed.pay).toBe((size.needed.places * size.minutes * 12) / 60);
  await act("adoptSampleSize", {
    study,
    revision,
    places: size.needed.places,
    power: size.assumed,
  });
  expect((await act("readSampleSize", { study })).value.planned.power).toBe(size.needed.power);

  const drafts = [];
  for (const document of ["preregistration", "data-description"])
    drafts.push((await act("downloadDraft", { study, document })).value);
  await act("launchStudy", { study });
  for (const text of drafts)
    expect(text).toContain((await services.studies.find(study)).designHash);
  expect(drafts[0]).toContain("33% against 63%");
  expect(drafts[1]).toContain("Prolific id");
});

test("the dataset has the reported model, and every instruction that it was sent, with nobody's words", async () => {
  const kinds = [...presets]
    .filter(([, { kind }]) => kind.model !== "unused")
    .map(([name]) => name);
  const run = await runStudy(
    given.services,
    given.owner,
    plainDesign({
      groupSize: 2,
      assignment: { conditions: "between" },
      beforeLobby: [
        { title: "First", questions: [{ name: "view", type: "text", title: "Your view" }] },
      ],
      topics: [
        {
          question: "What shall we do?",
          material: "A leaflet",
          facilitatorBrief: "They said {{group.view}} before.",
        },
      ],
      conditions: kinds.map((name) => ({
        name,
        facilitator: name,
        minutes: 2,
        readsMaterial: true,
        controlAccess: "anyone",
      })),
    }),
  );
  given.model.requests.length = 0;
  const groups = [];
  for (const _ of kinds) {
    const { ids } = await run.group({ view: "MARKER one" });
    for (const id of ids) await run.submit(id, {});
    await run.pass();
    groups.push({ ids, roomId: (await run.screen(ids[0])).roomId });
  }
  for (const { ids, roomId } of groups) {
    const send = (id, command) => run.rooms.submit(roomId, id, command);
    await send(ids[0], { type: "change-controls", change: { tone: "formal" } });
    await send(ids[0], {
      type: "post",
      text: `@${run.rooms.cached(roomId).state.setup.agents[0].name} MARKER two?`,
    });
    const { seq } = await send(ids[1], { type: "add-option", text: "MARKER three" });
    for (const id of ids) await send(id, { type: "move", options: [seq] });
  }
  await run.pass(150);
  await run.withdrawals.withdraw(groups[0].ids[0]);

  const data = await exported(given.services, run.study.id);
  const facilitators = Object.values(JSON.parse(data.text("facilitators.json")));
  expect(data.text("facilitators.json")).not.toContain("MARKER");
  const withoutNumbers = (text) => text.replace(/\d+/g, "0");
  const recorded = withoutNumbers(
    facilitators.flatMap(({ instructions }) => instructions).join("\n"),
  );
  const sent = given.model.requests.flatMap(({ messages }) =>
    messages.flatMap(({ content }) => content.split("\n")),
  );
  const instructions = sent
    .filter((line) => !/^\{|MARKER/.test(line))
    .map((line) => line.replace(/: ["[{].*/, ":"));
  expect(instructions.length).toBeGreaterThan(200);
  expect(
    [...new Set(instructions)].filter((line) => !recorded.includes(withoutNumbers(line))),
  ).toEqual([]);
  expect(recorded).toContain("Sound formal.");
  expect(
    data
      .table("discussions")
      .filter((row) => row.model_calls > 0)
      .map((row) => row.model_version),
  ).toEqual(expect.arrayContaining(["stand-in-2027-01-01"]));
  expect(data.text("methods.md")).toContain("Its server reported the model as stand-in-2027-01-01");
});

test("Six Hats' own script is among the differences, and no paperwork names an engine that cannot launch", async () => {
  const { services, owner, act } = await freshServices();
  const conditions = ["none", "six-hats"].map((name) => ({ name, facilitator: name, minutes: 10 }));
  const { id: study } = await draft(services, owner, plainDesign({ conditions }));
  const { differences, lacking } = (await act("readPlan", { study })).value;
  expect(differences).toContainEqual({
    what: "Fixed messages",
    values: ["None", expect.stringMatching(/^0:00 “Welcome. You have 10 minutes/)],
  });
  expect(lacking).toMatch(/six-hats › Engine: It needs a model/);
  expect((await act("downloadDraft", { study, document: "preregistration" })).code).toBe(
    "needs-model",
  );
});

test.each([
  ["fixed options", { options: ["Tea", "Coffee"] }, {}],
  ["a ranking", { options: ["Tea", "Coffee"], answer: "ranking" }, {}],
  ["no board", {}, { board: false }],
  ["no time for a go-round", { options: ["Tea", "Coffee"] }, { minutes: 2 }],
  ["no go-rounds", {}, { settings: { goRounds: false } }],
])("with %s, the plan quotes the opening that the room posts", async (_, task, choices) => {
  const hats = { name: "hats", facilitator: "six-hats", minutes: 10, ...choices };
  const conditions = [{ name: "none", facilitator: "none" }, hats];
  const topics = [{ question: "What shall we drink?", ...task }];
  const design = parseDesign(plainDesign({ conditions, topics })).value;
  const treatments = new Map([
    ["none", treatmentOf("none")],
    ["hats", treatmentOf("six-hats", choices.settings)],
  ]);
  const quoted = differencesIn(design, treatments).find(({ what }) => what === "Fixed messages");
  const room = await startRoom({ goRounds: !choices.settings, minutes: 10, ...task, ...choices });
  await room.until(1);
  expect(quoted.values[1]).toBe(`0:00 “${room.own("opening")[0].text}”`);
});

test.each(["hidden-profile", "card-puzzle", "survival-ranking", "six-hats-trial"])(
  "the conditions of %s are alike in their phase labels",
  async (preset) => {
    const { id: study } = await draft(given.services, given.owner, presetDesign(preset));
    const { differences } = (await given.act("readPlan", { study })).value;
    expect(differences.map(({ what }) => what)).not.toContain("Phase labels");
  },
);

test("each fault in a condition's own settings names the condition and the field", async () => {
  const settings = { posts: [{ text: "", atPercent: 200 }] };
  const text = JSON.stringify(
    plainDesign({ conditions: [{ name: "a", facilitator: "timed", settings }] }),
  );
  const { error } = await given.services.studies.create(given.owner.id, { text });
  for (const line of error.split("\n"))
    expect(line).toMatch(/^conditions › item 1 › settings › posts › item 1 › \w+: /);
});
