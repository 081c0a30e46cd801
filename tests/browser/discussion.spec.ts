import { readFile } from "node:fs/promises";
import { parse } from "csv-parse/sync";
import { hatReply, reading } from "../support/replies";
import {
  box,
  createDiscussion,
  downloaded,
  enter,
  expect,
  inspect,
  online,
  onPost,
  phone,
  posts,
  say,
  test,
} from "./fixtures";

async function transcript(host) {
  const [download] = await Promise.all([
    host.waitForEvent("download"),
    host.getByRole("link", { name: "Transcript" }).click(),
  ]);
  return parse(await readFile(await download.path()), { bom: true, columns: true });
}

test("three people and a model's hats hold a whole discussion", async ({ launch, visitor }) => {
  const answer = "A game usually lasts about an hour.";
  const { host, model } = await launch(({ user, schema }) => {
    const [, seq, name] = /"post":(\d+).*"from":"(\w+)".*Bowling, perhaps/.exec(user) ?? [];
    const post = Number(seq);
    if (schema.properties.standing)
      return {
        standing: { text: "One of you leans to bowling", posts: [post] },
        open: [],
      };
    if (!schema.properties.hat) return { text: "Welcome to you all." };
    return hatReply({
      reading: reading({ positions: [{ name, view: "Bowling", backs: "Bowling", post }] }),
      hat: "white",
      move: "answer",
      text: answer,
      options: [{ label: "Bowling", post }],
    });
  });
  const invite = await createDiscussion(host, { Minutes: 0.4 });
  await expect(host.getByText("Engine: the language model gpt-6-luna")).toBeVisible();
  await expect(host.getByRole("img", { name: "QR code" })).toBeVisible();
  const [one, two] = [await enter(await visitor(), invite), await enter(await visitor(), invite)];
  await expect(one.getByText("2 of 3 people are here")).toBeVisible();
  const three = await enter(await visitor(phone), invite);
  const everyone = [one, two, three];
  for (const page of everyone)
    await expect(posts(page, "facilitator").first()).toContainText("Welcome");

  await say(one, "Bowling, perhaps");
  await say(two, '=1+1, "quoted"\nsecond line');
  await expect(posts(three)).toHaveCount(2);
  await say(three, "Facilitator, how long does bowling take?");
  for (const page of everyone) {
    await expect(page.locator("article", { hasText: answer })).toContainText(
      /White Hat.*AI.*Unverified/,
    );
  }
  await expect(one.getByRole("heading", { name: "Bowling" })).toBeVisible();
  await one.getByRole("button", { name: "Support it" }).dblclick();
  await expect(two.getByText(/Supported by/)).toBeVisible();
  await expect(two.getByText("Only you see this")).toBeHidden();
  expect(model.requests[0]).toMatchObject({
    model: "gpt-6-luna",
    reasoning_effort: "none",
    store: false,
  });

  await box(one).fill("A thought that comes too late");
  for (const page of everyone)
    await expect(page.getByText("No consensus")).toBeVisible({ timeout: 40_000 });
  await box(one).press("Enter");
  await expect(one.getByRole("alert").filter({ hasText: "had ended" })).toContainText(
    "A thought that comes too late",
  );

  await expect(posts(three, "facilitator").last()).toContainText("Where you ended: One of you");
  await inspect(three, "closing");
  await posts(two, "facilitator").last().getByRole("button", { name: "1" }).click();
  await expect(two.locator("article:focus")).toContainText("Bowling, perhaps");
  expect(String(await downloaded(three, three.getByRole("link", { name: "Download it" })))).toMatch(
    /The AI’s summary:\s+Where you ended: One of you leans to bowling \[1\][\s\S]*\[1\] \w+, 0:\d\d: Bowling, perhaps/,
  );

  const rows = await transcript(host);
  expect(
    rows
      .filter(({ role }) => role === "participant")
      .map(({ text }) => text)
      .sort(),
  ).toEqual([
    `'=1+1, "quoted"\nsecond line`,
    "Bowling, perhaps",
    "Facilitator, how long does bowling take?",
  ]);
  expect(
    rows
      .filter(({ hat }) => hat)
      .map(({ hat, engine }) => `${hat} ${engine}`)
      .sort(),
  ).toEqual(["blue model", "blue script", "blue script", "white model", "white model"]);
  expect(rows[0].time_utc).toMatch(/^\d{4}-\d\d-\d\dT[\d:]{8}\.\d{3}Z$/);
});

test("with no model, the rule engine takes three people to a decision @thorough", async ({
  launch,
  visitor,
}) => {
  const { host } = await launch();
  await inspect(host, "home");
  const invite = await createDiscussion(host);
  await expect(host.getByText("Engine: built-in rules")).toBeVisible();
  const one = await visitor();
  await one.goto(invite);
  await inspect(one, "join");
  await enter(one, invite);
  await inspect(one, "waiting");
  const [two, three] = [await enter(await visitor(), invite), await enter(await visitor(), invite)];
  const everyone = [one, two, three];
  for (const page of everyone) await page.getByRole("button", { name: "Pass" }).click();

  await say(one, "How about a picnic? The park is **lovely** in spring");
  await expect(posts(two)).toHaveCount(1);
  await expect(one.getByText("Put “A picnic” on the board?")).toBeVisible();
  await inspect(one, "offer");
  await one.getByRole("button", { name: "Add it" }).click();
  await say(two, "Climbing wall");
  await onPost(three, "Climbing wall", "Add as an option");
  await three.getByRole("button", { name: "Add", exact: true }).click();
  await onPost(two, "How about a picnic", "React with 👍");
  await say(three, "@facilitator how much time is left?");
  await expect(posts(one, "facilitator").last()).toContainText(/You have \d+ minutes left/);

  const option = (page, name) =>
    page.getByRole("listitem").filter({ has: page.getByRole("heading", { name }) });
  await one.context().setOffline(true);
  await option(one, "Climbing wall").getByRole("button", { name: "Object" }).dblclick();
  await expect(one.getByRole("button", { name: "Object", pressed: true })).toBeVisible();
  await one.context().setOffline(false);
  await expect(option(two, "Climbing wall")).toContainText("Objection from");
  await option(one, "A picnic").getByRole("button", { name: "Support" }).click();
  await option(one, "A picnic").getByLabel("Your reason").fill("It costs nothing");
  await option(one, "A picnic").getByLabel("Your reason").blur();
  for (const page of [two, three])
    await option(page, "A picnic").getByRole("button", { name: "Support" }).click();
  await expect(posts(two, "facilitator").last()).toContainText("You seem to agree on “A picnic”");
  await inspect(one, "room");
  for (const page of everyone) await page.getByRole("button", { name: "Confirm" }).click();
  await expect(three.getByText("Your decision: A picnic")).toBeVisible();
  for (const page of everyone) await page.getByRole("button", { name: "Ready to finish" }).click();
  for (const page of everyone) {
    await expect(page.getByRole("region", { name: "The discussion has ended" })).toContainText(
      /The group decidedA picnic.*It costs nothing/,
    );
    await expect(posts(page, "facilitator").last()).toContainText("You decided on “A picnic”");
  }
  await inspect(one, "closed");
  await inspect(host, "host");
  expect((await transcript(host)).map(({ engine }) => engine)).toContain("rules");
});

test("a killed server loses nothing: browsers resume, and the deadline holds @thorough", async ({
  launch,
  visitor,
}) => {
  const { host, server } = await launch();
  const invite = await createDiscussion(host, { Minutes: 0.5, People: 2 });
  const [one, two] = [await enter(await visitor(), invite), await enter(await visitor(), invite)];
  await expect(posts(one, "facilitator")).toHaveCount(1);
  await say(one, "Before");
  await expect(posts(one)).toHaveText(["Before"]);

  await server.kill();
  await expect(one.getByText("no connection to the server")).toBeVisible();
  for (const text of ["During 1", "During 2"]) await say(one, text);
  await expect(posts(one, "pending")).toHaveText(["During 1", "During 2"]);
  await server.restart();
  for (const page of [one, two]) {
    await online(page);
    await expect(posts(page)).toHaveText(["Before", "During 1", "During 2"]);
  }
  await expect(posts(two, "facilitator").last()).toContainText("That closes", { timeout: 40_000 });
  const closing = (await transcript(host)).findLast(({ role }) => role === "facilitator");
  expect(Math.floor(closing.elapsed_sec)).toBe(30);
});
