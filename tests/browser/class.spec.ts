import {
  expect,
  heading,
  inChat,
  inspect,
  online,
  phone,
  posts,
  press,
  say,
  test,
  timeLeft,
} from "./fixtures";

const insult = "Adaeze is a stupid loser";

async function addAndSupport(page, label) {
  await page.getByRole("button", { name: /^Options/ }).click();
  await page.getByLabel("Add an option").fill(label);
  await page.getByLabel("Add an option").press("Enter");
  const card = page.getByRole("listitem").filter({ hasText: label });
  await card.getByRole("button", { name: /^Support/ }).click();
}

/** A tap covers only what was on screen a moment before, so words that have only just come take another. */
const letAllThrough = (host, words) =>
  expect(async () => {
    await press(host, "Let all through");
    await expect(host.locator("#approvals")).not.toContainText(words, { timeout: 2_000 });
  }).toPass();

test("a class with an insult, a move and a last round goes from its code to the shared report", async ({
  launch,
  visitor,
}) => {
  const { host } = await launch();
  await host.getByRole("link", { name: "Run a class" }).click();
  await host.getByLabel("Question 1", { exact: true }).fill("Where shall we go?");
  await host.getByText("Add material").click();
  await host.getByLabel("Material for question 1").fill("The bus holds forty.");
  await press(host, "Add a question");
  await host.getByLabel("Question 2", { exact: true }).fill("What shall we eat?");
  await host.getByLabel("Smallest group").fill("1");
  await host.getByLabel("Largest group").fill("2");
  await host.getByLabel("Mix the groups afresh").check();
  await inspect(host, "class-new");
  await press(host, "Get the link and QR code");
  await heading(host, "People are arriving");
  await expect(host.getByText("Engine: built-in rules")).toBeVisible();

  const [wall] = await Promise.all([
    host.context().waitForEvent("page"),
    host.getByRole("link", { name: "Show the QR code full screen" }).click(),
  ]);
  await expect(wall.getByRole("img", { name: "QR code of the link" })).toBeVisible();
  const everShown = await wall.evaluateHandle(() => {
    const texts = new Set();
    const note = () => texts.add(document.body.textContent);
    new MutationObserver(note).observe(document, {
      subtree: true,
      childList: true,
      characterData: true,
    });
    return texts;
  });
  const [address, code] = (await wall.getByText("and type").locator("..").innerText())
    .split("\n")
    .filter((_, line) => line % 2);
  const link = await host.getByLabel("Class link").inputValue();
  const enter = async (page, name) => {
    await page.getByLabel("Your name").fill(name);
    await press(page, "Join");
  };
  const join = async (name) => {
    const page = await visitor(phone);
    await page.goto(address);
    await page.getByRole("textbox").fill(code);
    await page.getByRole("textbox").press("Enter");
    await enter(page, name);
    return page;
  };
  const ada = await join("Adaeze");
  const bo = await join("adaeze");
  await expect(bo.getByText("Someone here has that name")).toBeVisible();
  await inspect(bo, "class-join");
  await enter(bo, "Boris");
  await expect(bo.getByText("You are here as Boris")).toBeVisible();
  await expect(wall.getByText("2 people have joined")).toBeVisible();
  await inspect(wall, "class-wall-joining");
  await expect(host.getByRole("button", { name: "Boris" })).toBeVisible();

  await host.getByRole("button", { name: "Start everyone" }).dblclick();
  const read = async (page) => {
    await expect(page.getByText("The bus holds forty.")).toBeVisible();
    await press(page, "Continue");
    await online(page);
  };
  for (const page of [ada, bo]) await read(page);
  await expect(timeLeft(ada)).toBeVisible();
  await say(ada, "The zoo, says Adaeze");
  await expect(bo.locator("article[data-kind=person]")).toContainText("Adaeze");
  await addAndSupport(ada, "The zoo");
  const tiles = wall.getByRole("list", { name: "Groups" });
  await expect(tiles).toContainText("Leading option supported by 1 of 2");
  await expect(tiles).not.toContainText("The zoo");

  await addAndSupport(bo, insult);
  const flagged = host.getByRole("region", { name: "Flagged" });
  await expect(flagged).toContainText(insult);
  await expect(host.locator("#approvals")).toContainText("It waits until you settle its flag");
  await inspect(host, "class-flagged");
  await letAllThrough(host, "The zoo");
  await expect(tiles).toContainText("2 options tied at 1 of 2 each");
  await expect(bo.getByText(insult).last()).toBeVisible();
  await flagged.getByRole("button", { name: "Hide" }).click();
  await expect(flagged).toBeHidden();
  await expect(bo.getByText(insult)).toHaveCount(0);
  await expect(tiles).toContainText("The zoo");

  await wall.keyboard.press("b");
  await expect(wall.locator("main")).toHaveText("Press B to show the wall");
  await host.keyboard.press("b");
  await expect(tiles).toContainText("The zoo");

  // The only group is full, so the latecomer opens another, and the host moves them.
  const cy = await join("Cyrus");
  await read(cy);
  await host
    .getByRole("region", { name: "Group 2" })
    .getByRole("button", { name: /Cyrus/ })
    .click();
  await press(host, "Move");
  await expect(cy.getByText("The host has moved you to Group 1.")).toBeVisible();
  await expect(cy.getByRole("region", { name: "So far" })).toContainText("The zoo (1 for)");
  await expect(posts(cy)).toHaveText(["The zoo, says Adaeze"]);
  await bo.getByRole("button", { name: /^Chat/ }).click();
  await expect(inChat(bo, "Cyrus joined")).toBeVisible();
  await inspect(cy, "class-catch-up");

  await host.getByLabel("Announcement").fill("Two more minutes");
  await press(host, "Announce");
  await press(host, "Add 2 minutes");
  await press(host, "Move all to choosing");
  // Scanning the code again leads back to the same seat.
  await bo.goto(link);
  await expect(posts(bo, "announcement")).toHaveText(["Two more minutes"]);
  await expect(inChat(bo, "2 minutes added")).toBeVisible();
  await ada.getByRole("button", { name: /^Propose/ }).click();
  await bo.getByRole("button", { name: /^Confirm/ }).click();
  await expect(wall.getByRole("list", { name: "Totals" })).toContainText("Decided in 1");
  await expect(tiles).toContainText("Confirmed by 2 of 3 present");
  await inspect(wall, "class-wall");
  await inspect(host, "class-host");
  await host.getByRole("link", { name: "Group 1" }).last().click();
  await expect(host.getByRole("option", { name: "Cyrus" })).toBeAttached();
  await host.getByRole("link", { name: "Back to the class" }).click();
  // The report would quote this as the group's reason, and the host never settles its flag.
  await say(bo, `The zoo, because ${insult}`);
  await expect(flagged).toContainText(insult);

  await press(host, "End this question");
  await press(bo, "Continue");
  await heading(bo, "Waiting for the next question");
  await press(host, "Start question 2");
  for (const page of [ada, bo, cy]) await heading(page, "What shall we eat?");
  const phones = { Adaeze: ada, Boris: bo, Cyrus: cy };
  const groups = host.getByRole("region", { name: /^Group \d/ });
  await expect(groups).toHaveCount(2);
  for (const [index, text] of (await groups.allInnerTexts()).entries()) {
    const [first, second] = Object.keys(phones).filter((name) => text.includes(name));
    await addAndSupport(phones[first], ["Pizza", "Dumplings"][index]);
    await phones[first].getByRole("button", { name: /^Propose/ }).click();
    await phones[second]?.getByRole("button", { name: /^Confirm/ }).click();
  }
  await expect(tiles.getByText("Decided")).toHaveCount(2);
  await press(host, "End the class");
  await press(cy, "Continue");
  await heading(cy, "Thank you");

  await expect(async () => {
    await press(host, "Put the leading decisions to everyone");
    await expect(host.getByText("Some decisions are among")).toBeVisible({ timeout: 2_000 });
  }).toPass();
  await letAllThrough(host, /Pizza|Dumplings/);
  await press(host, "Put the leading decisions to everyone");
  for (const page of [ada, bo, cy])
    await page.getByRole("radio", { name: page === bo ? "Pizza" : "Dumplings" }).check();
  await expect(wall.getByText("3 people have cast 3 votes")).toBeVisible();
  await press(host, "Close the vote");
  await expect(wall.getByRole("listitem")).toHaveText(["Dumplings2", "Pizza1"]);
  await inspect(wall, "class-wall-vote");

  await host.getByRole("link", { name: "Read the report" }).click();
  await press(host, "Share the report");
  await expect(host.locator("#approvals")).toContainText(insult);
  await bo.goto(await bo.locator("a[href^='/r/']").evaluate(({ href }) => href));
  const shown = await everShown.evaluate((texts) => [...texts].join());
  expect([shown.includes("The zoo"), shown.includes("loser")]).toEqual([true, false]);
  await wall.getByRole("link", { name: "Read the report" }).click();
  for (const page of [bo, wall]) {
    await expect(page.locator("main")).toContainText(/The zoo.*3 people voted.*Dumplings/s);
    expect(await page.content()).not.toMatch(/loser|Adaeze|Boris|Cyrus/);
  }
});
