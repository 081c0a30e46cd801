import sharp from "sharp";
import { parse } from "yaml";
import { downloaded, expect, importDesign, inspect, phone, press, tab, test } from "./fixtures";

function partsOf(page) {
  const step = page.getByRole("region", { name: "Step", exact: true });
  const outline = page.getByRole("navigation", { name: "Outline" });
  return {
    step,
    outline,
    preview: page.getByRole("region", { name: "Preview" }),
    field: (label) => step.getByLabel(label, { exact: true }),
    open: (name) => outline.getByRole("button", { name: new RegExp(`^${name}`) }).click(),
    async menu(button, name) {
      await press(page, button);
      await page.getByRole("menuitem", { name }).click();
      await expect(page.getByRole("menu")).toBeHidden();
    },
    async save() {
      await press(page, "Save");
      await expect(page.getByText("Saved.", { exact: true })).toBeVisible();
    },
  };
}

async function exported(host) {
  await tab(host, "Overview");
  return parse(String(await downloaded(host, host.getByRole("link", { name: /YAML/ }))));
}

test("a researcher builds a hidden profile from Blank, and a colleague edits it on a phone", async ({
  launch,
  visitor,
}) => {
  const { host } = await launch();
  const { step, outline, preview, field, open, menu, save } = partsOf(host);
  await host.getByRole("link", { name: "Studies" }).click();
  await host.getByRole("button", { name: "Blank" }).click();
  await field("People in a group").fill("2");
  const address = host.url();

  await test.step("a task, with the preview following the seat", async () => {
    await open("What should");
    await field("Question").fill("Whom do we hire?");
    await field("Shared material").fill("Ada is **punctual**.");
    await press(host, "Add a picture");
    const create = { width: 80, height: 20, channels: 3, background: "teal" };
    const buffer = await sharp({ create }).png().toBuffer();
    await field("Picture").setInputFiles({ name: "a.png", mimeType: "image/png", buffer });
    await field("What the picture shows").fill("The office");
    await press(host, "Insert the picture");
    await expect(preview.getByRole("img", { name: "The office" })).toBeVisible();
    await press(host, "Add a brief for each seat");
    await field("Brief for seat 1").fill("Bo led a team.\n\nBo speaks Welsh.");
    await expect(step.getByText("Give one for each of the 2 people")).toBeVisible();
    await expect(outline.getByRole("button", { name: /^Whom.*has a problem/ })).toBeVisible();
    await expect(preview.getByText("punctual")).toBeVisible();
    await field("Brief for seat 2").fill("Ada misses deadlines.");
    await expect(preview.getByText("Ada misses deadlines.")).toBeVisible();
    await preview.getByLabel("Seat").selectOption("Seat 1");
    await expect(preview.getByText("Bo speaks Welsh.")).toBeVisible();
    await press(host, "Add to Fixed options");
    await host.keyboard.type("Ada\nBo");
    await step.getByRole("checkbox", { name: "Bo" }).check();
    await field("Fixed options, number 2").fill("Bob");
    await expect(step.getByRole("checkbox", { name: "Bob" })).toBeChecked();
    await inspect(host, "builder-task");
  });

  await test.step("a question that is asked twice, quoted and renamed", async () => {
    await press(host, "Add to Pages before each discussion");
    await expect(field("Title")).toBeFocused();
    await host.keyboard.type("Alone");
    await menu("Add a question", "The task's own question");
    await field("Question").fill("Your first pick?");
    await expect(field("Name in the dataset")).toHaveValue("first_pick");
    await expect(preview.getByRole("radio", { name: "Bob" })).toBeAttached();
    await inspect(host, "builder-page");
    await press(host, "Ask this again after the discussion");
    await field("Text").fill("You chose ");
    await step.getByRole("button", { name: "Insert a quote" }).first().click();
    await host.getByRole("menuitem", { name: /Their own answer/ }).click();
    await expect(field("Text")).toHaveValue("You chose {{answer.first_pick}}");
    await open("Alone");
    await step.locator("summary", { hasText: "Your first pick?" }).click();
    await field("Name in the dataset").clear();
    await host.keyboard.type("pick");
    await menu("Options: Alone", "Remove");
    await expect(host.getByRole("button", { name: /\d problems/ })).toBeVisible();
    await press(host, "Put it back");
  });

  await test.step("a second condition, and numbers typed key by key", async () => {
    await menu("Options: Condition 1", "Duplicate");
    await expect(field("Name")).toHaveValue("Condition 2");
    await field("Facilitator").selectOption("none");
    const row = (name) => outline.getByRole("button", { name, exact: true });
    await row("Condition 2").dragTo(row("Condition 1"));
    await expect(preview.locator("[data-link=online]")).toContainText("Whom do we hire?");
    await inspect(host, "builder-condition");
    await open("Recruitment");
    const cap = field("Spending cap on the model ($)");
    await cap.pressSequentially("2x");
    await press(host, "Save");
    await expect(step.getByText("Enter a number", { exact: true })).toBeVisible();
    await cap.clear();
    await cap.pressSequentially("20.05");
  });

  await test.step("unsaved edits block the launch, and combine with a colleague's", async () => {
    await tab(host, "Overview");
    for (const [button, next] of [
      ["Run preflight", "run preflight"],
      ["Start a rehearsal", "rehearse"],
      ["Launch", "launch"],
    ]) {
      await press(host, button);
      await expect(host.getByText(`discard them under Design, then ${next}.`)).toBeVisible();
    }
    await tab(host, "Design");
    const cookies = await host.context().cookies();
    const other = await visitor({ ...phone, storageState: { cookies, origins: [] } });
    const theirs = partsOf(other);
    await other.goto(address);
    await expect(other.getByText("You are invited")).toBeAttached();
    await theirs.open("Debrief");
    await theirs.field("Debrief").fill("Bob was best.");
    await other.getByRole("radio", { name: "Preview" }).click();
    await expect(theirs.preview.getByText("Bob was best.")).toBeVisible();
    await theirs.save();
    await press(host, "Save");
    await press(host, "Combine the changes");
    await save();
  });

  await test.step("two tabs share their unsaved edits, so a save in one loses nothing", async () => {
    const second = await host.context().newPage();
    const theirs = partsOf(second);
    await second.goto(address);
    await expect(second.getByText("You are invited")).toBeAttached();
    await theirs.open("Debrief");
    await open("Consent");
    await field("Consent").fill("You are invited, twice.");
    await expect(second.getByText("You have unsaved changes.")).toBeVisible();
    await theirs.field("Debrief").fill("Bob was best of all.");
    await theirs.save();
    await second.close();
    await expect(host.getByText("Saved.", { exact: true })).toBeVisible();
    await expect(field("Consent")).toHaveValue("You are invited, twice.");
  });

  const design = await exported(host);
  expect(design).toMatchObject({
    consent: "You are invited, twice.",
    debrief: "Bob was best of all.",
    recruit: { spendingCap: 20.05 },
    conditions: [{ name: "Condition 2", facilitator: "none" }, { facilitator: "six-hats" }],
    topics: [
      {
        briefs: ["Bo led a team.\n\nBo speaks Welsh.", "Ada misses deadlines."],
        options: ["Ada", "Bob"],
        key: ["Bob"],
      },
    ],
    beforeEachRound: [{ title: "Alone", questions: [{ name: "pick", type: "task" }] }],
    afterEachRound: [{ text: "You chose {{answer.pick}}", questions: [{ pairedWith: "pick" }] }],
  });

  await test.step("the Preview tab offers the seat", async () => {
    await tab(host, "Preview");
    await host.getByRole("link", { name: /^3\./ }).click();
    await expect(host.getByText("Bo speaks Welsh.")).toBeVisible();
    await host.getByLabel("Seat").selectOption("Seat 2");
    await expect(host.getByText("Ada misses deadlines.")).toBeVisible();
  });

  await test.step("a large design stays quick, and is read-only once launched", async () => {
    const question = (page, n) => ({
      name: `q${page}_${n}`,
      title: `Question ${n} of page ${page}`,
      type: "single",
      choices: ["Yes", "No"],
    });
    await importDesign(host, {
      title: "Large",
      consent: "Agree?",
      topics: ["What now?"],
      conditions: [{ name: "a", facilitator: "none" }],
      atEnd: Array.from({ length: 30 }, (_, page) => ({
        title: `Page ${page}.`,
        questions: Array.from({ length: 20 }, (_, n) => question(page, n)),
      })),
    });
    await expect(preview.getByText("Agree?")).toBeVisible();
    const openQuestion = async () => {
      await open("Page 15");
      await step.locator("summary", { hasText: "Question 9 of" }).click();
    };
    await openQuestion();
    // React draws a keystroke before its event has left the page, so this spans all of its work.
    await host.evaluate(() => {
      window.keystrokes = [];
      addEventListener("input", () => window.keystrokes.push(-performance.now()), true);
      addEventListener("input", () => {
        document.body.getBoundingClientRect();
        window.keystrokes.push(window.keystrokes.pop() + performance.now());
      });
    });
    await field("Question").pressSequentially("Typed one key at a time. ");
    const times = (await host.evaluate(() => window.keystrokes)).sort((a, b) => a - b);
    console.log(`A keystroke in 600 questions: ${times[12].toFixed(1)} ms (median)`);
    expect(times[12]).toBeLessThan(100);
    await expect(preview.getByText("Typed one key at a time.")).toBeVisible();
    await press(host, "Discard changes");
    await tab(host, "Overview");
    await press(host, "Launch");
    await expect(host.getByText("The design is frozen")).toBeVisible();
    await tab(host, "Design");
    await openQuestion();
    await expect(field("Question")).toBeDisabled();
    await expect(preview.getByText("Question 9 of page 15")).toBeVisible();
    await expect(host.getByRole("button", { name: /^(Save|Add to|Options)/ })).toHaveCount(0);
  });
});
