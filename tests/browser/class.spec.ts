import { expect, heading, inspect, online, phone, posts, press, say, test } from "./fixtures";

test("a host takes several phones from the QR code to the report", async ({ launch, visitor }) => {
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
  const link = await host.getByLabel("Class link").inputValue();
  const enter = async (page, name) => {
    await page.getByLabel("Your name").fill(name);
    await press(page, "Join");
  };
  const join = async (name) => {
    const page = await visitor(phone);
    await page.goto(link);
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
  await expect(ada.getByRole("timer")).toBeVisible();
  await say(ada, "The zoo, says Adaeze");
  await expect(bo.locator("article[data-kind=person]")).toContainText("Adaeze");
  await ada.getByRole("button", { name: /^Options/ }).click();
  await ada.getByLabel("Add an option").fill("The zoo");
  await ada.getByLabel("Add an option").press("Enter");
  await ada.getByRole("button", { name: /^Support/ }).click();
  await expect(wall.getByRole("list", { name: "Groups" })).toContainText("The zoo");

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
  await expect(bo.getByText("Cyrus joined").first()).toBeVisible();
  await inspect(cy, "class-catch-up");

  await host.getByLabel("Announcement").fill("Two more minutes");
  await press(host, "Announce");
  await press(host, "Add 2 minutes");
  await press(host, "Move all to choosing");
  // Scanning the code again leads back to the same seat.
  await bo.goto(link);
  await expect(posts(bo, "announcement")).toHaveText(["Two more minutes"]);
  await expect(bo.getByText("2 minutes added")).toBeVisible();
  await ada.getByRole("button", { name: /^Propose/ }).click();
  await bo.getByRole("button", { name: /^Confirm/ }).click();
  await expect(wall.getByRole("list", { name: "Totals" })).toContainText("Decided in 1");
  await inspect(wall, "class-wall");
  await inspect(host, "class-host");

  await press(host, "End this question");
  await press(bo, "Continue");
  await heading(bo, "Waiting for the next question");
  await press(host, "Start question 2");
  for (const page of [ada, bo, cy]) await heading(page, "What shall we eat?");
  await press(host, "End the class");
  await press(cy, "Continue");
  await heading(cy, "Thank you");

  await expect(host.getByRole("link", { name: "Read the report" })).toBeVisible();
  await wall.getByRole("link", { name: "Read the report" }).click();
  const report = wall.locator("main");
  await expect(report).toContainText("The zoo");
  await expect(report).toContainText("What shall we eat?");
  await expect(report).not.toContainText(/Adaeze|Boris|Cyrus/);
});
