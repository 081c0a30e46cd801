import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { balancedOrders } from "@/core/study/cells";
import { sizeRange } from "@/core/study/group-size";
import { planOf, stepAfter, stepName } from "@/core/study/plan";
import { languageOf } from "@/server/platform/language";
import { expectedCost } from "@/server/simulation/cost-estimate";
import { presetText, studyPresets } from "@/server/studies/design/presets";
import { readRoster } from "@/server/studies/enrolment/roster";
import { readDesignFile } from "@/server/studies/read-design";
import { bestDatabase, emptyDatabase, sharedServices } from "../support/databases";
import { serveReplies } from "../support/model-server";
import { eager } from "../support/replies";
import { milliner } from "../support/server";
import { draft, launch, plainDesign, presetDesign } from "../support/study";
import { thorough } from "../support/thorough";

const planFor = (text) => planOf(readDesignFile(text).value, languageOf("en").catalogue.ui.study);
const plan = (name) => planFor(presetText(name));
const orders = (name) =>
  plan(name).cells.map((cell) => cell.map(({ condition }) => condition.name).join());

test("the presets have their papers' shapes", () => {
  expect(orders("ptfa-pilot")).toEqual([
    "timed,six-hats-pilot",
    "timed,six-hats-pilot",
    "six-hats-pilot,timed",
    "six-hats-pilot,timed",
  ]);
  expect(orders("koala-study-1")).toEqual(Array(6).fill("no-ai,reactive,proactive"));
  expect(orders("koala-study-2")).toEqual(["fixed,adjustable"]);
  const koala = plan("koala-study-2");
  const walked = [];
  for (let step = koala.lobbyStep; step < koala.steps.length; step = stepAfter(koala, step, 0))
    walked.push(stepName(koala.steps[step]));
  expect(walked.filter((name) => /controls|adjust/.test(name))).toEqual([
    "You can now adjust Koala (round 2)",
    "About the controls (round 2)",
  ]);
});

test.each([2, 3, 4, 5])(
  "in balanced orders of %i, each item follows each other equally often",
  (count) => {
    const follows = new Map();
    for (const row of balancedOrders(count)) {
      for (const [index, item] of row.slice(1).entries())
        follows.set(`${row[index]} ${item}`, (follows.get(`${row[index]} ${item}`) ?? 0) + 1);
    }
    expect([follows.size, new Set(follows.values()).size]).toEqual([count * (count - 1), 1]);
  },
);

test("between groups, each group keeps one condition", () => {
  const design = plainDesign({
    conditions: [{ name: "a" }, { name: "b" }],
    assignment: { conditions: "between", rounds: 2 },
  });
  expect(
    planFor(JSON.stringify(design)).cells.map((cell) =>
      cell.map(({ condition }) => condition.name),
    ),
  ).toEqual([
    ["a", "a"],
    ["b", "b"],
  ]);
});

test.each([
  [JSON.stringify(plainDesign({ groupSize: "three" })), /^groupSize: /],
  [
    JSON.stringify(plainDesign({ conditions: [{ name: "a", minuts: 5 }] })),
    /^conditions › item 1: .*"minuts"/,
  ],
  [JSON.stringify(plainDesign({ lobby: { mix: ["gender"] } })), /^lobby › mix: No question/],
  [
    JSON.stringify(
      plainDesign({
        atEnd: [{ title: "A", questions: [{ name: "q", title: "Q", type: "likert" }] }],
      }),
    ),
    /^atEnd › item 1 › questions › item 1 › choices/,
  ],
  ["title: A\n  consent: [", /line \d/],
  ["[".repeat(200_000), /nested more than 12/],
  [
    `a: &a [x, x, x, x, x]\n${[..."bcdefg"].map((name, n) => `${name}: &${name} [${Array(9).fill(`*${"abcdef"[n]}`)}]`).join("\n")}`,
    /alias/,
  ],
  [String(Buffer.from("title: Café", "latin1")), /not UTF-8/],
  ["\n", /is empty/],
  ["#".repeat(300_001), /longer than/],
])("a bad design is refused with its cause (%#)", (text, message) =>
  expect(readDesignFile(text).error).toMatch(message),
);

describe("with a database", () => {
  const given = sharedServices();

  test.each(Object.keys(studyPresets))(
    "%s survives export and import, and can be rehearsed",
    async (name) => {
      const { studies, rehearsals } = given.services;
      const study = await draft(given.services, given.owner, presetDesign(name));
      for (const format of ["yaml", "json"])
        expect(readDesignFile(await studies.file(study, format)).value).toEqual(study.design);
      const options = { participants: sizeRange(study.design.groupSize).min, seed: 1, dropout: 0 };
      const { value } = await rehearsals.run(
        (await rehearsals.prepare(study.design, options)).value,
        options,
      );
      expect(value).toMatchObject({
        groups: study.design.lobby.regroup ? study.plan.rounds : 1,
        endings: { completed: options.participants },
      });
      expect(value.notes.join()).toMatch(/rule engine|silent|wrote nothing/);
      expect(await given.services.db.participant.count({ where: { studyId: study.id } })).toBe(0);
    },
  );

  test("preflight blocks a missing code or model, and a launched design is frozen", async () => {
    const { studies, library, endpoints } = given.services;
    const problems = async (changes) =>
      (await studies.launch(await draft(given.services, given.owner, plainDesign(changes))))
        .error ?? "";
    const hats = { conditions: [{ name: "hats" }] };
    expect(await problems({ recruit: { codes: { completed: "A" } } })).toMatch(
      /No group: This completion code is missing/,
    );
    expect(await problems(hats)).toMatch(/needs a model/);
    expect(await problems({ conditions: [{ name: "hats", engine: "rules" }] })).toBe("");
    expect(
      await problems({
        conditions: [{ name: "k", facilitator: "koala-reactive", engine: "rules" }],
      }),
    ).toMatch(/only with a model/);

    const model = await serveReplies(eager);
    await endpoints.save({ name: "Local", baseUrl: model.url, apiKey: "key-marker" });
    expect(
      JSON.stringify([await given.services.db.endpoint.findMany(), await endpoints.list()]),
    ).not.toContain("key-marker");
    const { value: facilitator } = await library.save(given.owner.id, {
      name: "Mine",
      preset: "six-hats",
      settings: { guidance: "First" },
    });
    const study = await launch(
      given.services,
      given.owner,
      plainDesign({ conditions: [{ name: "hats", facilitator }] }),
    );
    const costAt = await expectedCost(study, (await studies.treatmentsOf(study)).value, endpoints);
    expect(costAt(300).usd).toBeGreaterThan(0.1);
    await library.save(given.owner.id, {
      name: "Mine",
      preset: "six-hats",
      settings: { guidance: "Second" },
    });
    expect((await library.frozen(study.treatments.hats)).settings.guidance).toBe("First");
    expect(await studies.file(study, "yaml")).toContain("guidance: First");
    expect(study.designHash).toHaveLength(64);
    expect((await studies.update(study.id, study.design)).error).toMatch(/frozen/);

    model.close();
    expect(await problems(hats)).toMatch(/failed a test call.*cannot be reached/);
  });
});

test.runIf(thorough)(
  "`milliner rehearse` gives the paper's shape, and balances cells with dropouts",
  async () => {
    const settings = await emptyDatabase(bestDatabase);
    const rehearse = async (...args) =>
      JSON.parse(
        (await milliner(["rehearse", "ptfa-pilot", "--seed", "1", "--json", ...args], settings))
          .stdout,
      );
    expect(await rehearse("--participants", "48")).toMatchObject({
      study: expect.any(String),
      groups: 16,
      discussions: 32,
      cells: [4, 4, 4, 4],
    });
    const { cells, endings } = await rehearse("--participants", "40", "--dropout", "0.1");
    expect(endings.dropped + (endings["no-group"] ?? 0)).toBeGreaterThanOrEqual(4);
    expect(Math.max(...cells) - Math.min(...cells)).toBeLessThanOrEqual(1);
  },
);

describe("a roster", () => {
  const clean = readRoster(Buffer.from("name,id,gender\nZoë Müller,s001,f\nJosé Muñoz,s002,m\n"));

  test.each([
    ["utf8", "\uFEFFName;ID;Gender\r\nZoë Müller;s001;F\r\nJosé Muñoz;s002;M\r\n"],
    [
      "win1252",
      "Seminar 4, spring;;\r\n;;\r\nNAME;Student ID;GENDER\r\nZoë Müller;s001;f\r\n;;\r\nJosé Muñoz ;s002;m\r\nTotal;2;",
    ],
    [
      "utf16le",
      "\uFEFFFirst name\tLast name\tid\tgender\nZoë\tMüller\ts001\tf\n\nJosé\tMuñoz\ts002\tm\n",
    ],
  ])("saved as %s reads like a clean one", (encoding, text) => {
    expect(clean.value[0]).toEqual({
      name: "Zoë Müller",
      outsideId: "s001",
      attributes: { gender: "f" },
    });
    expect(readRoster(iconv.encode(text, encoding), { encoding })).toEqual(clean);
  });

  test("keeps a Japanese name's order, and knows a student's number before their address", () => {
    const file = Buffer.from("姓,名,Email,Student No.\n山田,花子,h@example.org,007\n");
    expect(readRoster(file).value).toMatchObject([{ name: "山田 花子", outsideId: "007" }]);
  });

  test("with a repeated id names both lines", () => {
    expect(readRoster(Buffer.from("id\ns1\n\nS1")).error).toBe("Line 4 has the same id as line 2.");
  });
});
