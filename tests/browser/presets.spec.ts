import { readExport } from "../support/datasets";
import { validatePackage } from "../support/frictionless";
import { dataFolder, scratchFolder } from "../support/image";
import { hatReply } from "../support/replies";
import { milliner } from "../support/server";
import { expect, heading, inspect, online, phone, press, tab, test } from "./fixtures";

// The keys and scores here are worked out by hand, apart from the product's own scoring.

let drafts = 0;
const standIn = ({ schema }) =>
  schema.properties.ready
    ? { ready: true }
    : schema.properties.texts
      ? { texts: [1, 2, 3].map(() => `Statement ${++drafts}`) }
      : hatReply({ move: "pass" });

const all = (pages, act) => Promise.all(pages.map(act));
const choose = (page, name) => page.getByLabel(name, { exact: true }).check();

async function order(page, wanted) {
  for (const [place, item] of wanted.entries()) {
    const now = await page.locator("ol > li > .words").allTextContents();
    for (let at = now.indexOf(item); at > place; at--) await press(page, `Move “${item}” up`);
  }
}

async function rank(page, wanted) {
  await order(page, wanted);
  await press(page, "Keep this order");
}

async function begin({ host, people }, title) {
  await host.getByRole("link", { name: "Studies" }).click();
  await host.getByRole("button", { name: title }).click();
  await tab(host, "Overview");
  await press(host, "Launch");
  await expect(host.getByText("The design is frozen")).toBeVisible();
  const link = await host.getByLabel("Study link").inputValue();
  // One after another, so that the dataset has them in this order.
  for (const page of people) {
    await page.goto(link);
    await page.getByRole("button").first().click();
    await press(page, "I agree to take part");
  }
  await all(people, (page) => press(page, "I am here"));
}

async function dataset({ host, people, settings }) {
  await all(people, (page) => heading(page, "Thank you"));
  const folder = scratchFolder();
  const id = new URL(host.url()).pathname.split("/").at(-1);
  await milliner(["export", id, "--out", folder], settings);
  const data = readExport(folder);
  const scores = (question) =>
    data.table("scores").flatMap((row) => (row.question === question ? Number(row.score) : []));
  return { ...data, scores };
}

/** Alone, together and alone again. `answer` fills in the task's question, and `propose` puts a decision. */
async function solve(stage, name, { answer, before, propose, decision, after }) {
  const { people } = stage;
  await all(people, (page) => heading(page, "Read this first"));
  await stage.onReading?.();
  const alone = (title, answers) =>
    all(people, async (page, at) => {
      await heading(page, title);
      await answer(page, answers[at]);
      await choose(page, "Fairly sure");
      await press(page, "Continue");
    });
  await all(people, (page) => press(page, "Continue"));
  await alone("On your own first", before);
  await all(people, online);
  await propose(people[0], decision);
  await all(people.slice(1), (page) => press(page, "Confirm"));
  await expect(people[0].getByText("Your decision:")).toBeVisible();
  await inspect(people[0], `${name}-room`);
  await all(people, (page) => press(page, "Ready to finish"));
  await all(people, async (page) => {
    await press(page, "Continue");
    await choose(page, "Yes");
    await answer(page, decision);
    await press(page, "Continue");
  });
  await alone("On your own again", after);
  return dataset(stage);
}

const back = (page, label) =>
  page
    .getByRole("listitem")
    .filter({ has: page.getByRole("heading", { name: label }) })
    .getByRole("button", { name: "Support" })
    .click();

async function stageFor(launch, visitor) {
  const settings = { MILLINER_DATA: dataFolder() };
  const { host } = await launch(standIn, settings);
  return { host, settings, people: [await visitor(), await visitor(), await visitor(phone)] };
}

test("the hidden profile and the card puzzle go from launch to a scored dataset @thorough", async ({
  launch,
  visitor,
}) => {
  const stage = await stageFor(launch, visitor);
  const { host, people } = stage;
  await begin(stage, "Hidden profile");
  stage.onReading = async () => {
    await expect(people[0].getByRole("cell", { name: "Cedar Mill" })).toBeVisible();
    const briefs = await all(people, (page) => page.getByRole("list").first().textContent());
    expect(new Set(briefs).size).toBe(3);
    await inspect(people[0], "reading");
  };
  const sites = await solve(stage, "hidden-profile", {
    answer: choose,
    before: ["Alder Point", "Alder Point", "Birch Hollow"],
    decision: "Birch Hollow",
    after: ["Birch Hollow", "Cedar Mill", "Birch Hollow"],
    async propose(page, label) {
      await back(page, label);
      await press(page, "Propose as our decision");
    },
  });
  expect([sites.scores("answer_before"), sites.scores("answer_after")]).toEqual([
    [0, 0, 1],
    [1, 0, 1],
  ]);
  expect(sites.table("discussions")).toMatchObject([{ decision_score: "1", consensus: "true" }]);
  await tab(host, "Results");
  await expect(host.getByRole("row", { name: /^Gain: Which site/ })).toContainText("0.33");

  await begin(stage, "Card puzzle");
  stage.onReading = () =>
    expect(people[2].getByRole("img", { name: /^Four cards/ })).toHaveJSProperty(
      "naturalWidth",
      560,
    );
  const cards = await solve(stage, "card-puzzle", {
    async answer(page, faces) {
      for (const face of faces) await choose(page, `Card ${face}`);
    },
    before: ["U4", "U9", "U"],
    decision: "U49",
    after: ["U9", "9U", "U49"],
    async propose(page, faces) {
      for (const face of faces) await back(page, `Card ${face}`);
      await press(page, "Propose the 3 that I support");
    },
  });
  expect([cards.scores("answer_before"), cards.scores("answer_after")]).toEqual([
    [0, 1, 0],
    [1, 1, 0],
  ]);
  expect(cards.table("discussions")).toMatchObject([
    { decision_score: "0", decision: "Card U | Card 4 | Card 9" },
  ]);
  validatePackage(sites.folder, cards.folder);
});

test("the survival ranking and the common statement go from launch to a dataset @thorough", async ({
  launch,
  visitor,
}) => {
  const stage = await stageFor(launch, visitor);
  const { people } = stage;
  await begin(stage, "Survival ranking");
  const key = [
    "Three sleeping bags",
    "Candles, matches and a tin",
    "An orange tarpaulin",
    "A torch",
    "A snow shovel",
    "A bag of nuts",
    "A road map",
    "A bottle of brandy",
  ];
  const inOrder = (places) => [...places].map((place) => key[place - 1]);
  const snow = await solve(stage, "survival-ranking", {
    answer: (page, places) => rank(page, inOrder(places)),
    // These are 32, 16 and 2 places off, of 32 at most.
    before: ["87654321", "34127856", "21345678"],
    decision: "12345876",
    after: ["12345678", "12345876", "21436587"],
    async propose(page, places) {
      await order(page, inOrder(places));
      await press(page, "Propose this order");
    },
  });
  expect([snow.scores("answer_before"), snow.scores("answer_after")]).toEqual([
    [0, 0.5, 0.9375],
    [1, 0.875, 0.75],
  ]);
  expect(snow.table("discussions")).toMatchObject([
    { decision_score: "0.875", decision_rank_distance: "4" },
  ]);

  await begin(stage, "Common statement");
  const step = (title, act) =>
    all(people, async (page, at) => {
      await heading(page, title);
      await act(page, at);
      await press(page, "Continue");
    });
  const ranking = (orders) => (page, at) =>
    rank(
      page,
      [...orders[at]].map((number) => `Statement ${number}`),
    );
  await step("Your own view", async (page, at) => {
    await choose(page, ["Against", "For", "Strongly for"][at]);
    await page.getByRole("textbox").fill(`Opinion ${at}`);
  });
  await step("First drafts", ranking(["123", "213", "231"]));
  await step("Your group's favourite", async (page) => {
    await expect(page.getByRole("blockquote")).toHaveText("Statement 2");
    await page.getByRole("textbox").fill("Shorter");
  });
  await heading(people[0], "Second drafts");
  await inspect(people[0], "group-step");
  await step("Second drafts", ranking(["654", "645", "465"]));
  await step("Your group's statement", async (page) => {
    await expect(page.getByRole("blockquote")).toHaveText("Statement 6");
    await choose(page, "Agree");
  });
  await step("Your view now", (page) => choose(page, "Somewhat for"));
  const common = await dataset(stage);
  expect(common.table("changes").map(({ change }) => change)).toEqual(["3", "-1", "-2"]);
  expect(
    common.table("group_steps").flatMap((row) => (row.group_rank === "1" ? row.text : [])),
  ).toEqual(["Statement 2", "Statement 6"]);
  validatePackage(snow.folder, common.folder);
});
