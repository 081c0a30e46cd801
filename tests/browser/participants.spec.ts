import { readFileSync } from "node:fs";
import { scratchFolder } from "../support/image";
import { freePort } from "../support/ports";
import { prolificToken, startProlific } from "../support/prolific-server";
import { milliner } from "../support/server";
import {
  downloaded,
  expect,
  heading,
  inspect,
  launchDesign,
  phone,
  press,
  tab,
  test,
} from "./fixtures";

const design = (changes) => ({
  title: "A day out",
  summary: "We are studying how small groups plan together.",
  consent: "Do you agree?",
  topics: ["What shall we do?"],
  conditions: [{ name: "one", facilitator: "none", minutes: 5 }],
  ...changes,
});
const agreement = [
  "Strongly disagree",
  "Disagree",
  "Neither agree nor disagree",
  "Agree",
  "Strongly agree",
];

test("a survey shows every choice, and stores what was meant on either of two devices", async ({
  launch,
  visitor,
}) => {
  const { host, server } = await launch();
  const questions = [
    {
      name: "parts",
      type: "matrix",
      title: "How far do you agree?",
      choices: agreement,
      rows: ["I like groups", "I speak up"],
    },
    {
      name: "eleven",
      type: "likert",
      title: "How sure are you?",
      choices: [...Array(11).keys()].map(String),
    },
    { name: "hours", type: "number", title: "Hours online a day", min: 0, max: 12 },
    { name: "pronoun", type: "single", title: "Your pronouns", choices: ["she | her", "he | him"] },
    { name: "order", type: "ranking", title: "Rank these", choices: ["Beach", "Hills", "Town"] },
    {
      name: "pets",
      type: "multiple",
      title: "Your pets",
      choices: ["Cat", "Dog", "None of these"],
      exclusive: ["None of these"],
      shuffleChoices: true,
      keepLast: ["None of these"],
    },
    { name: "note", type: "text", title: "Anything else?", required: false },
  ];
  const consent =
    "| Session | Duration | Compensation | Recording | Withdrawal |\n|-|-|-|-|-|\n| First | 20 min | £4 | Text | Any time |";
  const link = await launchDesign(
    host,
    design({ consent, beforeLobby: [{ title: "About you", questions }] }),
  );
  const laptop = await visitor();
  await laptop.goto(link);
  await expect(
    laptop.getByText(/It takes about \d minutes, and you may wait up to 10/),
  ).toBeVisible();
  await inspect(laptop, "begin");
  await test.step("an arrival makes the requests that the benchmark makes, and survives Back and a reload", async () => {
    const asked = [];
    laptop.on("request", (request) => asked.push(`${request.method()} ${request.url()}`));
    const socket = laptop.waitForEvent("websocket");
    await press(laptop, "Begin");
    await socket;
    const own = laptop.url();
    // A socket that opens on a server which has only just started is told to look again.
    const others = asked.filter((line) => !/\/_next\/static\/|\/data$/.test(line));
    expect(others).toEqual([`POST ${link}`, `GET ${own}`]);
    await laptop.goBack();
    await expect(laptop).toHaveURL(own);
    await laptop.reload();
  });
  await test.step("a wide table shows that it goes on, until its end is in view", async () => {
    const more = laptop.locator("[data-more]");
    await expect(laptop.getByRole("table")).toBeVisible();
    await laptop.setViewportSize(phone.viewport);
    await expect(more).toBeVisible();
    await inspect(laptop, "consent-table");
    await laptop.getByRole("cell", { name: "Any time" }).scrollIntoViewIfNeeded();
    await expect(more).toBeHidden();
    await laptop.setViewportSize({ width: 1280, height: 720 });
  });
  await press(laptop, "I agree to take part");
  await heading(laptop, "About you");

  await test.step("with no script, every choice is whole and in view, and a scale is one line or one column", async () => {
    const still = await visitor({
      javaScriptEnabled: false,
      storageState: await laptop.context().storageState(),
    });
    await still.goto(laptop.url());
    for (const width of [320, 560, 1280]) {
      await still.setViewportSize({ width, height: 800 });
      await expect(still.locator(".scale")).toHaveCount(3);
      for (const scale of await still.locator(".scale").all()) {
        const boxes = await Promise.all(
          (await scale.locator("label").all()).map((label) => label.boundingBox()),
        );
        expect(boxes.filter(({ x, width: own }) => x < 0 || x + own > width || own < 36)).toEqual(
          [],
        );
        const allowed = { 320: [boxes.length], 560: [1, boxes.length], 1280: [1] }[width];
        expect(allowed).toContain(new Set(boxes.map(({ y }) => y)).size);
      }
    }
  });

  await laptop.getByLabel("he | him", { exact: true }).check();
  await laptop.getByRole("textbox", { name: "Hours online a day" }).pressSequentially("1,5");
  await expect(laptop.getByText("From 0 to 12")).toBeVisible();
  await expect(laptop.getByText("Read as 1.5")).toBeVisible();
  await press(laptop, "Continue");
  await expect(laptop.getByText("Please answer every row.")).toBeVisible();
  await inspect(laptop, "questions");
  for (const row of ["I like groups", "I speak up"])
    await laptop.getByRole("group", { name: row }).getByLabel("Strongly agree").check();
  await laptop.getByLabel("10", { exact: true }).check();
  for (const pet of ["Cat", "None of these"]) await laptop.getByLabel(pet, { exact: true }).check();
  await expect(laptop.getByLabel("Cat", { exact: true })).not.toBeChecked();
  await laptop.context().setOffline(true);
  await press(laptop, "Keep this order");
  await laptop.getByRole("textbox", { name: "Anything else?" }).fill("Typed in a tunnel");
  // Long enough for the saves that typing itself starts to have failed.
  await laptop.waitForTimeout(2_200);
  const order = await laptop.locator("[data-name=order] li .words").allInnerTexts();
  // The page is closed before the connection returns.
  const address = laptop.url();
  await laptop.goto("about:blank");
  await laptop.context().setOffline(false);
  await laptop.goto(address);
  await expect(laptop.getByRole("textbox", { name: "Anything else?" })).toHaveValue(
    "Typed in a tunnel",
  );
  await laptop.waitForFunction(() => localStorage.length === 0);

  const mobile = await visitor({ ...phone, storageState: await laptop.context().storageState() });
  await expect(async () => {
    await mobile.goto(laptop.url());
    await expect(
      mobile.getByRole("button", { name: "Keep this order", pressed: true }),
    ).toBeVisible({ timeout: 500 });
  }).toPass();
  await expect(mobile.getByRole("textbox", { name: "Anything else?" })).toHaveValue(
    "Typed in a tunnel",
  );
  await Promise.all([
    mobile.waitForResponse((response) => response.request().method() === "POST"),
    mobile.getByLabel("she | her").check(),
  ]);
  await expect(async () => {
    const lobby = laptop.getByRole("heading", { name: "Waiting for your group" });
    if (!(await lobby.isVisible())) await press(laptop, "Continue");
    await expect(lobby).toBeVisible({ timeout: 2_000 });
  }).toPass();

  const out = scratchFolder();
  await milliner(["export", host.url().split("/").at(-1), "--out", out], server.settings);
  const stored = readFileSync(`${out}/survey_responses.csv`, "utf8");
  expect(stored).toMatch(/,hours,,1\.5,/);
  expect(stored).toMatch(/,pronoun,,she \| her,/);
  for (const [place, item] of order.entries())
    expect(stored).toContain(`,order,${item},${place + 1},`);
});

test("a Prolific study: a typed id, help at any step, the ready check, and pay", async ({
  launch,
  visitor,
}) => {
  const prolific = await startProlific();
  const port = String(await freePort());
  const { host, server } = await launch(undefined, {
    PROLIFIC_API_URL: prolific.url,
    PORT: port,
    PUBLIC_URL: `http://127.0.0.1:${port}`,
  });
  const codes = { completed: "DONE", noConsent: "NOCON", screenedOut: "SCREEN", noGroup: "NOGRP" };
  const recruit = { source: "prolific", codes, waitPayPerHour: 900 };
  const beforeEachRound = [{ title: "Get ready" }];
  const template = await launchDesign(
    host,
    design({
      groupSize: 2,
      recruit,
      beforeEachRound,
      debrief: "It was the beach.",
      dropout: { minimum: 1 },
    }),
  );
  await tab(host, "Pay");
  await expect(host.getByRole("row", { name: /NOGRP/ })).toContainText("Request a return");
  await inspect(host, "pay-by-hand");
  await host.getByLabel("API token").fill(prolificToken);
  await press(host, "Connect");
  await host.getByLabel("Reward", { exact: true }).pressSequentially("2,50");
  await expect(host.getByText("the draft gets 200 screen-out slots")).toContainText("pauses");
  await inspect(host, "prolific-draft");
  await press(host, "Create the draft on Prolific");
  await expect(host.getByText("Linked to the Prolific study")).toBeVisible();
  expect(prolific.studies).toMatchObject([{ reward: 250, external_study_url: template }]);
  await tab(host, "Design");

  const [first, second] = [await visitor(phone), await visitor()];
  const ids = [1, 2].map((n) => `5f${"0".repeat(21)}${n}`);
  await first.goto(template.split("?")[0]);
  await first.getByLabel("Your participant ID").fill("I dont know");
  await press(first, "Begin");
  await expect(first.getByText("That is not a Prolific ID")).toBeVisible();
  await first.getByLabel("Your participant ID").fill(`${ids[0]}@email.prolific.com`);
  for (const name of ["Begin", "I agree to take part", "Help"]) await press(first, name);
  await first.getByLabel("Message to the researcher").fill("How long is the wait?");
  await press(first, "Call the researcher");
  await expect(host).toHaveTitle("(1) Needs you · Study · Milliner");
  // On a scrolled page the bar lies over part of the menu, which would count as a small target.
  await host.evaluate(() => scrollTo(0, 0));
  await inspect(host, "calls-bar");
  await tab(host, "Pay");
  await host.getByRole("link", { name: "Outside ids" }).focus();
  await expect(host.getByText("1 person needs you")).toBeInViewport();
  await expect(host).toHaveTitle(/^\(1\) Needs you/);
  await press(host, "See who");
  const call = host.getByRole("region", { name: ids[0] });
  await call.getByLabel("Private reply").fill("A minute or so");
  await call.getByRole("button", { name: "Send" }).click();
  await expect(first.getByText("A minute or so")).toBeVisible();
  await inspect(first, "help-conversation");
  await expect(host).toHaveTitle("Study · Milliner");
  await inspect(host, "calls-dialog");
  await press(host, "Close");
  await tab(host, "Monitor");
  await expect(call).toContainText("A minute or so");
  await inspect(host, "monitor-call");

  await second.goto(template.replace("{{%PROLIFIC_PID%}}", ids[1]));
  for (const name of ["Begin", "I agree to take part"]) await press(second, name);
  // The help dialog is still open on the first person's phone, and must give way.
  for (const page of [first, second]) await press(page, "I am here");
  await heading(first, "Get ready");
  await press(second, "Continue");
  await expect(first.getByText(/It stops waiting in (9|10):/)).toBeVisible();
  await expect(second.getByText(/You will wait (9|10):.*the wait is paid/)).toBeVisible();
  await inspect(first, "group-waiting");

  const row = host.getByRole("row", { name: ids[0] });
  await row.getByRole("button", { name: "Remove" }).click();
  await expect(first.getByText("has removed you")).toBeVisible();
  await expect(first.getByText("once the discussions are over")).toBeVisible();
  expect(await first.content()).not.toContain("the beach");
  await row.getByRole("button", { name: "Reinstate" }).click();
  await heading(first, "Get ready");
  await row.getByRole("button", { name: "More…" }).click();
  await host.getByLabel("Ending", { exact: true }).selectOption("completed");
  await press(host, "Set the ending");
  await expect(first.getByText("DONE", { exact: true })).toBeVisible();
  await inspect(host, "manage-person");
  await press(host, "Close");
  for (const name of ["Help", "Withdraw and erase my data", "Withdraw now"])
    await press(first, name);
  await expect(first.getByText("Your ID is kept only so that you can be paid")).toBeVisible();
  await inspect(first, "withdrawn");
  await press(first, "Help");
  await first.getByLabel("Message to the researcher").fill("When am I paid?");
  await press(first, "Call the researcher");
  await expect(first.getByText("When am I paid?")).toBeVisible();
  await inspect(first, "withdrawn-help");
  await press(first, "Erase these messages");
  await expect(first.getByText("When am I paid?")).toBeHidden();
  await press(first, "Close");

  prolific.submit(ids[0], "AWAITING REVIEW", "DONE");
  await tab(host, "Pay");
  await host.getByRole("textbox", { name: "Prolific id" }).fill(ids[0]);
  await host.getByLabel("Amount to add").fill("200");
  // The first answer is lost on its way back, so the researcher tries again.
  await host.route("**/pay", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await press(host, "Adjust the bonus");
  await expect(host.getByRole("alert").filter({ hasText: /server/ })).toBeVisible();
  await host.getByRole("button", { name: "Adjust the bonus" }).dblclick();
  await expect(host.getByText(/They are now owed 2\d\d\.\d\d/)).toBeVisible();
  await expect(host.getByLabel("Amount to add")).toHaveValue("");
  await press(host, "Make a batch");
  expect(
    String(await downloaded(host, host.getByRole("link", { name: "Download", exact: true }))),
  ).toContain(ids[0]);
  await press(host, "Get Prolific’s total");
  await expect(host.getByRole("button", { name: /^Pay \d/ })).toBeVisible();
  await inspect(host, "pay");
  await host.getByRole("button", { name: /^Pay \d/ }).dblclick();
  await press(host, "Approve 1");
  await expect(host.getByText("Withdrew, and still owed")).toBeHidden();
  expect([prolific.paid.length, prolific.submissions[0].status]).toEqual([1, "APPROVED"]);
  expect(server.output).not.toContain(prolificToken);
  prolific.close();
});

test("a scheduled SONA study gives its date, lets a place's holder back when full, and says how to get credit", async ({
  launch,
  visitor,
}) => {
  const { host } = await launch();
  const recruit = { source: "sona", places: 1, creditUrl: "https://school.example/credit" };
  const lobby = { opensAt: "2099-03-01T14:00:00+01:00" };
  const template = await launchDesign(
    host,
    design({ groupSize: 1, dropout: { minimum: 1 }, recruit, lobby }),
  );
  const link = template.split("?")[0];
  const page = await visitor({ ...phone, timezoneId: "Asia/Tokyo" });
  const date = page.getByText(/^Sunday, March 1, 2099 at 10:00\sPM GMT\+9$/);
  await page.goto(link);
  await expect(date).toBeVisible();
  await inspect(page, "begin-scheduled");
  await page.getByLabel("Your participant ID").pressSequentially("4711");
  for (const name of ["Begin", "I agree to take part"]) await press(page, name);
  await expect(page.getByText(/starts in [\d,]+ days/)).toBeVisible();
  await expect(date).toBeVisible();
  await inspect(page, "lobby-early");

  const laptop = await visitor();
  await expect(async () => {
    await laptop.goto(link);
    await expect(laptop.getByText("This study is full")).toBeVisible({ timeout: 200 });
  }).toPass();
  await laptop.getByLabel("Your participant ID").fill("4712");
  await press(laptop, "Carry on");
  await expect(laptop.getByText("Nobody has begun this study with that ID")).toBeVisible();
  await inspect(laptop, "begin-full");
  await laptop.getByLabel("Your participant ID").fill("4711");
  for (const name of ["Carry on", "Ask the researcher"]) await press(laptop, name);
  for (const name of ["See who", "Approve"]) await press(host, name);
  await expect(host.getByRole("dialog")).toBeHidden();
  await heading(laptop, "Waiting for your group");

  await tab(host, "Monitor");
  await press(host, "More…");
  await host.getByLabel("Ending", { exact: true }).selectOption("completed");
  await press(host, "Set the ending");
  await expect(page.getByText("SONA grants your credit only when you press")).toBeVisible();
  await expect(page.getByRole("link", { name: "Get my SONA credit" })).toHaveAttribute(
    "href",
    "https://school.example/credit?survey_code=4711",
  );
  await inspect(page, "end-sona");
});

test("on a lab's computer, the next person cannot get back to the last @thorough", async ({
  launch,
  visitor,
}) => {
  const { host } = await launch();
  const link = await launchDesign(host, design({ recruit: { source: "lab" } }), async () => {
    await host.getByLabel("Number of blank seats").fill("4");
    await press(host, "Add seats");
    await expect(host.getByText("Seats added: 4")).toBeVisible();
  });
  await host.getByRole("link", { name: "Correct or remove seats" }).click();
  await host.getByLabel("Name").first().fill("Seat one");
  await host.getByRole("button", { name: "Save" }).first().click();
  await expect(host.getByText("Saved.")).toBeVisible();
  await host.getByRole("button", { name: "Remove", exact: true }).last().click();
  await expect(host.locator(".font-mono")).toHaveCount(3);
  await inspect(host, "roster");
  const seatCodes = await host.locator(".font-mono").allInnerTexts();

  const computer = await visitor();
  const sitDown = async (code) => {
    await computer.getByLabel("Your seat code").fill(code);
    await press(computer, "Begin");
    await heading(computer, "Consent");
    return computer.url();
  };
  await computer.goto(link);
  await sitDown(seatCodes[0]);
  await press(computer, "I do not agree");
  await press(computer, "Hand this computer over");
  await expect(computer.getByLabel("Your seat code")).toBeVisible();
  await computer.goBack();
  await heading(computer, "This page belongs to another browser");

  await computer.goto(link);
  const second = await sitDown(seatCodes[1]);
  await computer.goto(link);
  await sitDown(seatCodes[2]);
  await computer.goto(second);
  await heading(computer, "This page belongs to another browser");
});

test("the second half of a double tap answers nothing on the next page", async ({
  launch,
  visitor,
}) => {
  const { host } = await launch();
  const choices = Array.from({ length: 12 }, (_, n) => `Choice ${n}`);
  const beforeLobby = [
    { title: "Read this", text: "Some words.\n\nSome more words." },
    { title: "Choose", questions: [{ name: "pick", type: "single", title: "Which?", choices }] },
  ];
  const page = await visitor(phone);
  await page.goto(await launchDesign(host, design({ beforeLobby })));
  await press(page, "Begin");
  await page.getByRole("button", { name: /^I agree/ }).click();
  await heading(page, "Read this");
  // The tap lands in the first frame of the new page, wherever its choices are.
  const tapped = page.evaluate(async () => {
    while (!document.querySelector("input[type=radio]")) await new Promise(requestAnimationFrame);
    const { x, y } = document.querySelector("input[type=radio]").getBoundingClientRect();
    document.elementFromPoint(x + 5, y + 5).click();
  });
  await press(page, "Continue");
  await tapped;
  await expect(page.getByRole("radio", { checked: true })).toHaveCount(0);
  await page.getByLabel("Choice 2").tap();
  await expect(page.getByLabel("Choice 2")).toBeChecked();
});
