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
  await expect(host.getByText("No group: This completion code is missing")).toBeVisible();
  await tab(host, "Design");
  await click(host, "Recruitment");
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

  await test.step("a preview of a link and a double click make no further participant", async () => {
    await third.request.get(link(3));
    await everyone((page, _, n) => page.goto(link(n)));
    await keyboard.press(first, "Begin");
    await mouse.press(second, "Begin");
    await third.getByRole("button", { name: "Begin" }).dblclick({ delay: 20 });
    await everyone((page) => heading(page, "Consent"));
    await expect(host.locator("dl > div", { hasText: "Arrived" })).toContainText(
      /Arrived33 of 200 places/,
    );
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
    for (const name of ["Begin", "Ask the researcher"]) await mouse.press(other, name);
    await expect(other.getByText("Send the researcher this code")).toBeVisible();
    await mouse.press(host, "Approve");
    await expect(other.getByText("DONE42")).toBeVisible();
    await mouse.press(other, "Help");
    await inspect(other, "help");
    await mouse.press(other, "Withdraw and erase my data");
    await mouse.press(other, "Withdraw now");
    for (const page of [other, first])
      await expect(page.getByText("You have withdrawn")).toBeVisible();
    await first.goto(link(0));
    await expect(first.getByText("DONE42")).toBeVisible();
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
  await click(host, "Add to Pages at the end");
  const step = host.getByRole("region", { name: "Step", exact: true });
  await step.getByLabel("Title").fill("Last words");
  await click(host, "Add a question");
  await host.getByRole("menuitem", { name: "Matrix" }).click();
  await step.getByLabel("Question", { exact: true }).fill("How was each part?");
  await click(host, "Remove: First row");
  await click(host, "Save");
  await expect(step.getByRole("group", { name: "Rows" })).toContainText("Give at least one");
  await click(host, "Add to Rows");
  await host.keyboard.type("The wait\nThe chat");
  await click(host, "Save");
  await expect(host.getByText("Saved.")).toBeVisible();

  await tab(host, "Preview");
  await host.getByRole("link", { name: "Last words" }).click();
  await expect(host.getByText("The wait")).toBeVisible();
  await inspect(host, "preview");
  await host.getByRole("link", { name: "Discussion (round 1)", exact: false }).first().click();
  await expect(host.getByText("Agree on one activity")).toBeVisible();

  await tab(host, "Overview");
  await host.getByRole("button", { name: "Run preflight" }).click();
  await expect(host.getByText("six-hats › Engine: It needs a model")).toBeVisible();
  await inspect(host, "overview");
  await host.getByLabel("Participants", { exact: true }).fill("15");
  await host.getByRole("button", { name: "Start a rehearsal" }).click();
  await expect(host.getByText("every participant is simulated")).toContainText(
    "ran on the rule engine",
  );
  await expect(host.getByText("Closed", { exact: true })).toBeVisible({ timeout: 60_000 });

  await tab(host, "Results");
  await expect(host.getByRole("heading", { name: /^Rehearsal: / })).toBeVisible();
  await expect(host.getByRole("link", { name: "Back to the study" })).toBeVisible();
  await expect(host.getByText(/^Consensus: .*“six-hats”/)).toBeInViewport();
  await expect(host.getByRole("region", { name: "Table: Primary result" })).toBeInViewport();
  await host.getByText("Exclusions", { exact: true }).click();
  await host.getByLabel("Group or person").selectOption("Group 2");
  await host.getByLabel("Why").pressSequentially("They knew each other");
  await host.getByRole("button", { name: "Exclude", exact: true }).dblclick();
  await expect(host.getByText("After the exclusions made since launch")).toBeVisible();
  await expect(host.getByText("They knew each other")).toHaveCount(1);
  for (const part of ["Discussions", "Each discussion"])
    await host.locator("summary").getByText(part, { exact: true }).click();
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
  // What is typed is saved on leaving it, and before a download, though nobody presses Save.
  await host.getByLabel("Authors").fill("A. Author");
  await host.getByRole("link", { name: "Review the free text" }).click();
  await host.getByRole("link", { name: "Back to the dataset" }).click();
  await expect(host.getByLabel("Authors")).toHaveValue("A. Author");
  await host.getByLabel("Licence", { exact: true }).fill("no such licence");
  await host.getByRole("button", { name: "Download the dataset" }).click();
  await expect(host.getByRole("alert").filter({ hasText: "SPDX" })).toBeVisible();
  await host.getByLabel("Licence", { exact: true }).fill("CC0-1.0");
  expect(
    String(await downloaded(host, host.getByRole("button", { name: "Download the dataset" }))),
  ).toMatch(/^PK[\s\S]*datapackage\.json/);
  await host.reload();
  await expect(host.getByLabel("Licence", { exact: true })).toHaveValue("CC0-1.0");
});
