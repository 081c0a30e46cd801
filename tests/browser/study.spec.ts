import { readFile } from "node:fs/promises";
import { parse } from "yaml";
import { eager } from "../support/replies";
import {
  box,
  press as click,
  downloaded,
  expect,
  heading,
  importDesign,
  inspect,
  online,
  onPost,
  phone,
  posts,
  say,
  tab,
  test,
} from "./fixtures";

/** Reaches a control with Tab alone. */
async function tabTo(page, control) {
  await expect(control).toBeEnabled();
  for (
    let n = 0;
    n < 60 && !(await control.evaluate((element) => element === document.activeElement));
    n++
  )
    await page.keyboard.press("Tab");
  await expect(control).toBeFocused();
}

const mouse = {
  press: click,
  choose: (page, question, index) =>
    page.locator(`[data-name=${question}] label`).nth(index).click(),
};

const keyboard = {
  async press(page, name) {
    await tabTo(page, page.getByRole("button", { name, exact: true }));
    await page.keyboard.press("Enter");
  },
  async choose(page, question, index) {
    await tabTo(page, page.locator(`[data-name=${question}] input`).first());
    for (const key of ["Space", ...Array(index).fill("ArrowDown")]) await page.keyboard.press(key);
  },
};

test("three people go through the PTFA pilot, from consent to completion code", async ({
  launch,
  visitor,
}) => {
  test.setTimeout(240_000);
  const { host } = await launch(eager);
  const design = parse(await readFile("presets/ptfa-pilot.yaml", "utf8"));
  for (const condition of design.conditions) condition.minutes = 0.15;
  design.conditions[1].settings = { tickSec: 3 };
  design.recruit = {
    source: "prolific",
    codes: { completed: "DONE42", noConsent: "NOCON", screenedOut: "SCREEN" },
  };
  await importDesign(host, design);
  await tab(host, "Overview");
  await host.getByRole("button", { name: "Launch" }).click();
  await expect(host.getByText('The completion code for "no group" is missing')).toBeVisible();
  await tab(host, "Design");
  for (const title of ["Recruitment", "Completion codes"])
    await host.getByText(title, { exact: true }).click();
  await host.getByLabel("No group", { exact: true }).fill("NOGROUP");
  await host.getByRole("button", { name: "Save" }).click();
  await host.getByRole("link", { name: "Rehearse or launch it" }).click();
  await host.getByRole("button", { name: "Launch" }).click();
  await expect(host.getByText("The design is frozen")).toBeVisible();
  const template = await host.getByLabel("Study link").inputValue();
  const link = (n) => template.replace("{{%PROLIFIC_PID%}}", `5f${"0".repeat(21)}${n}`);
  await tab(host, "Monitor");

  const people = [
    [await visitor(), keyboard],
    [await visitor(phone), mouse],
    [await visitor(), mouse],
  ];
  const [[first], [second], [third]] = people;
  const everyone = (act) => Promise.all(people.map(([page, hands], n) => act(page, hands, n)));

  await test.step("ten tabs at once make one participant", async () => {
    await Promise.all(Array.from({ length: 10 }, () => third.request.get(link(2))));
    await everyone((page, _, n) => page.goto(link(n)));
    await expect(host.locator("dl > div", { hasText: "Arrived" })).toContainText(/Arrived3$/);
    await inspect(second, "consent");
  });

  await everyone(async (page, { press, choose }, n) => {
    await press(page, "I agree to take part");
    for (const [question, index] of Object.entries({ age: 1, gender: n, english: n }))
      await choose(page, question, index);
    if (page === second) await inspect(page, "survey");
    await press(page, "Continue");
    await choose(page, "aim_check", 1);
    if (page !== third) await press(page, "Continue");
  });
  await heading(second, "Waiting for your group");
  await inspect(second, "lobby");
  await mouse.press(third, "Continue");
  await expect(second).toHaveTitle(/Are you there/);

  await test.step("a socket that drops at a change of step catches up without a reload", async () => {
    await keyboard.press(first, "I am here");
    await mouse.press(second, "I am here");
    await expect(second.getByText("Waiting for the others")).toBeVisible();
    await mouse.press(third, "I am here");
    await online(first);
    await third.context().setOffline(true);
    await expect(third.getByText(/no connection to the server/)).toBeVisible();
    await third.context().setOffline(false);
  });

  for (const round of [1, 2]) {
    await everyone(async (page, _, n) => {
      await online(page);
      await expect(posts(page, "facilitator").first()).toBeVisible();
      if (page === first) await tabTo(page, box(page));
      await say(page, `Person ${n} in round ${round}`);
    });
    await everyone((page) => expect(posts(page)).toHaveCount(3));
    await everyone(async (page, { press, choose }) => {
      await heading(page, "The discussion has ended");
      await press(page, "Continue");
      await choose(page, "ballot_decided", 0);
      await page.getByRole("textbox", { name: "What did it decide?" }).fill("A picnic");
      await press(page, "Continue");
      for (const question of ["experience", "facilitator_helped", "agree_with_outcome"])
        await choose(page, question, 4);
      await press(page, "Continue");
    });
  }
  await everyone((page) => expect(page.getByText("DONE42")).toBeVisible());
  await expect(first.getByRole("link", { name: "Return to" })).toHaveAttribute(
    "href",
    "https://app.prolific.com/submissions/complete?cc=DONE42",
  );
  await inspect(second, "end");

  await test.step("another browser gets in only by approval, and can withdraw", async () => {
    const other = await visitor();
    await other.goto(link(0));
    await mouse.press(other, "Ask the researcher");
    await expect(other.getByText("Send the researcher this code")).toBeVisible();
    await mouse.press(host, "Approve");
    await expect(other.getByText("DONE42")).toBeVisible();
    await mouse.press(other, "Help");
    await inspect(other, "help");
    await mouse.press(other, "Withdraw and erase my data");
    await mouse.press(other, "Withdraw now");
    for (const page of [other, first])
      await expect(page.getByText("You have withdrawn")).toBeVisible();
  });
  await tab(host, "Pay");
  expect(String(await downloaded(host, host.getByRole("link", { name: "Outside ids" })))).toMatch(
    /completed,DONE42[\s\S]*completed,DONE42/,
  );
});

test("a researcher builds, previews and rehearses a study, and takes its results", async ({
  launch,
}) => {
  const { host } = await launch();
  await host.getByRole("link", { name: "Studies" }).click();
  await heading(host, "New study");
  await inspect(host, "studies");
  await host.getByRole("button", { name: "Six Hats trial" }).click();
  await host.getByText("Pages at the end (0)").click();
  const pages = host.locator("details", { has: host.getByText(/^Pages at the end/) });
  await pages.getByRole("button", { name: "Add page" }).click();
  await pages.getByLabel("Title").fill("Last words");
  await pages.getByText("Questions (0)").click();
  await pages.getByRole("button", { name: "Add question" }).click();
  await pages.getByLabel("Question", { exact: true }).fill("How was each part?");
  await pages.getByLabel("Name in the dataset").fill("parts");
  await pages.getByLabel("Kind").selectOption("Matrix");
  await pages.getByLabel("Choices", { exact: true }).fill("Poor\nFair\nGood\n");
  await host.getByRole("button", { name: "Save" }).click();
  await expect(host.getByText("atEnd › item 1 › questions › item 1 › rows")).toBeVisible();
  await pages.getByLabel("Rows").fill("The wait\nThe chat");
  await host.getByRole("button", { name: "Save" }).click();
  await expect(host.getByText("Saved.")).toBeVisible();
  await inspect(host, "builder");

  await tab(host, "Preview");
  await host.getByRole("link", { name: "Last words" }).click();
  await expect(host.getByText("The wait")).toBeVisible();
  await inspect(host, "preview");
  await host.getByRole("link", { name: "Discussion (round 1)", exact: false }).first().click();
  await expect(host.getByText("Agree on one activity")).toBeVisible();

  await tab(host, "Overview");
  await host.getByRole("button", { name: "Run preflight" }).click();
  await expect(host.getByText('Condition "six-hats" needs a model')).toBeVisible();
  await inspect(host, "overview");
  await host.getByLabel("Participants", { exact: true }).fill("15");
  await host.getByRole("button", { name: "Start a rehearsal" }).click();
  await expect(host.getByText("every participant is simulated")).toContainText(
    "ran on the rule engine",
  );
  await expect(host.getByText("Closed", { exact: true })).toBeVisible({ timeout: 60_000 });

  await tab(host, "Results");
  await heading(host, "The conditions compared");
  await inspect(host, "results");
  const svg = String(
    await downloaded(host, host.getByRole("button", { name: "Download as SVG: Words" })),
  );
  expect(svg).toMatch(/^<svg xmlns=.*>Words<\/text>.*six-hats/);
  expect(svg).not.toContain("var(");
  await host.getByRole("link", { name: "Group 1, round 2" }).click();
  await host
    .locator("svg a[href^='#turn-']")
    .or(host.locator("svg a[href^='#post-']"))
    .first()
    .click();
  await expect(host.locator("article:focus")).toBeInViewport();
  await host.getByLabel("Idea", { exact: true }).fill("A walk");
  await host.getByLabel("The post that raised it").selectOption({ index: 2 });
  await host.getByRole("button", { name: "Add", exact: true }).click();
  await expect(host.getByText("A walk · labelled by a researcher")).toBeVisible();
  await host.getByRole("link", { name: "Back to the study" }).click();
  await tab(host, "Export");
  await heading(host, "Before you publish");
  await inspect(host, "export");
  expect(
    String(await downloaded(host, host.getByRole("button", { name: "Download the dataset" }))),
  ).toMatch(/^PK[\s\S]*datapackage\.json/);
});

test("a lab study in Japanese, with a researcher facilitating from the monitor", async ({
  launch,
  visitor,
}) => {
  const { host } = await launch();
  const questions = [
    { name: "order", type: "ranking", title: "順位", choices: ["海", "山"], required: false },
    { name: "likes", type: "multiple", title: "好み", choices: ["甲", "乙"], required: false },
  ];
  const conditions = [
    { name: "human", facilitator: "human", briefs: ["予算は千円です", "雨の予報です"] },
  ];
  await importDesign(host, {
    title: "週末の相談",
    language: "ja",
    groupSize: 2,
    consent: "同意書",
    topics: ["週末に何をしますか"],
    conditions,
    beforeLobby: [{ title: "質問", questions }],
    recruit: { source: "lab" },
  });
  await tab(host, "Overview");
  await host.getByLabel("Roster").setInputFiles({
    name: "class.csv",
    mimeType: "text/csv",
    buffer: Buffer.from("Name\nSeat one\nSeat two\n"),
  });
  await host.getByRole("button", { name: "Add from the roster" }).click();
  await expect(host.getByText("Seats added: 2")).toBeVisible();
  await host.getByRole("button", { name: "Launch" }).click();
  await expect(host.getByText("The design is frozen")).toBeVisible();
  const link = await host.getByLabel("Study link").inputValue();
  await host.getByRole("link", { name: "Cards to print" }).click();
  await expect(host.getByText("Seat two")).toBeVisible();
  await inspect(host, "seats");
  const seatCodes = await host.locator(".font-mono").allInnerTexts();

  const pages = [await visitor(), await visitor()];
  await Promise.all(
    pages.map(async (page, n) => {
      await page.goto(link);
      await page.getByLabel("座席コード").fill(seatCodes[n]);
      for (const name of ["始める", "同意して参加する"]) await mouse.press(page, name);
      await expect(page.getByRole("group", { name: "好み" })).toBeVisible();
      if (n === 0) await inspect(page, "ranking");
      for (const name of ["次へ", "はい、います"]) await mouse.press(page, name);
      await online(page);
    }),
  );
  const [one, two] = pages;
  expect(await one.getByText(/予算は|雨の予報/).innerText()).not.toBe(
    await two.getByText(/予算は|雨の予報/).innerText(),
  );
  await one.getByLabel("メッセージ").fill("ひどい発言");
  await one.getByLabel("メッセージ").press("Enter");
  await two.getByRole("button", { name: /の投稿への操作/ }).click();
  await mouse.press(two, "報告する");

  await tab(host, "Monitor");
  await expect(host.getByRole("link", { name: /Group 1, round 1.*Reported post/ })).toBeVisible();
  await inspect(host, "monitor");
  await host.getByRole("link", { name: "Open the room" }).click();
  await online(host);
  await expect(host.getByRole("region", { name: /Calls from .* in group 1 \(Seat/ })).toBeVisible();
  await host.getByRole("button", { name: "Approve" }).dblclick();
  await expect(posts(two, "facilitator")).toHaveText([/ようこそ/]);
  await onPost(host, "ひどい発言", "Hide from participants");
  await expect(two.getByText("この投稿は主催者によって非表示")).toBeVisible();
  await host.getByLabel("Message to the room").fill("お知らせ");
  await mouse.press(host, "Announce");
  await expect(posts(one, "announcement")).toHaveText(["お知らせ"]);
  await mouse.press(host, "Pause");
  await expect(one.getByText("一時停止中", { exact: true })).toBeVisible();
  await inspect(one, "japanese");
  await host.getByLabel("Remove a person").selectOption({ index: 1 });
  await expect
    .poll(async () =>
      (await Promise.all(pages.map((page) => page.locator("main").innerText()))).join(),
    )
    .toMatch(/除外しました/);

  await host.goBack();
  await tab(host, "Export");
  await host.getByRole("link", { name: "Review the free text" }).click();
  await expect(host.getByRole("listitem").filter({ hasText: "ひどい発言" })).toContainText(
    "Hidden",
  );
  await host.getByRole("button", { name: "Clear for export" }).first().click();
  await expect(host.getByRole("list", { name: "Texts" })).toContainText("ひどい発言");
});

test("a newcomer tries it with two simulated people, and lost visitors get help", async ({
  launch,
  visitor,
}) => {
  const { host, server } = await launch();
  await host.getByRole("button", { name: "Try it yourself" }).click();
  await expect(host.locator("article[data-kind=person]").first()).toContainText("Simulated", {
    timeout: 30_000,
  });
  const stranger = await visitor();
  for (const path of ["join/mistyped", "s/mistyped", "welcome/expired"]) {
    await stranger.goto(`${server.url}/${path}`);
    await heading(stranger, "This link leads nowhere");
  }
  await inspect(stranger, "not-found");
  await stranger.goto(server.url);
  await stranger.getByLabel("E-mail address").fill("HOST@example.org");
  await stranger.getByLabel("Password").fill("the wrong password");
  await mouse.press(stranger, "Sign in");
  await expect(stranger.getByText("do not match")).toBeVisible();
  await inspect(stranger, "sign-in");
  await stranger.getByLabel("Password").fill("a long password");
  await mouse.press(stranger, "Sign in");
  await stranger.getByRole("link", { name: "People" }).click();
  await mouse.press(stranger, "Make an invitation link");
  const invitation = await stranger.getByLabel("Link to pass on").inputValue();
  await inspect(stranger, "people");
  await stranger.getByRole("link", { name: "Host" }).click();
  await heading(stranger, "Change your password");
  await inspect(stranger, "account");
  await mouse.press(stranger, "Sign out");
  await heading(stranger, "Sign in");
  await stranger.goto(invitation);
  await inspect(stranger, "welcome");
});
