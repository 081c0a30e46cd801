import { expect, heading, inspect, online, phone, posts, press, say, test } from "./fixtures";

test("a student types the code, changes browsers twice, and keeps one seat @thorough", async ({
  launch,
  visitor,
}) => {
  const { host, server } = await launch();
  await host.goto(`${server.url}/console/class`);
  await host.getByLabel("Question 1", { exact: true }).fill("Where shall we go?");
  await press(host, "Get the link and QR code");
  await expect(host.getByText("npm start lan")).toBeVisible();
  const code = await host.getByText(/^[A-Z]{3} [A-Z]{3}$/).innerText();
  await inspect(host, "reach-local-only");

  const typeCode = async (page, typed) => {
    await page.getByLabel("The class’s code").fill(typed);
    await press(page, "Continue");
  };
  const join = async (name) => {
    const page = await visitor(phone);
    await page.goto(`${server.url}/join`);
    await typeCode(page, code.slice(0, -1));
    await expect(page.getByText("That is not a code")).toBeVisible();
    if (name === "Art") await inspect(page, "reach-code");
    await typeCode(page, code.toLowerCase());
    await page.getByLabel("Your name").fill(name);
    await press(page, "Join");
    return page;
  };
  const inApp = await join("Art");
  await expect(inApp.getByText("You are here as Art")).toBeVisible();
  await press(host, "Start everyone");
  await online(inApp);
  await say(inApp, "Hello");
  await expect(posts(inApp)).toHaveText(["Hello"]);

  const real = await join("art");
  await expect(real.getByText("Or did you join as art yourself")).toBeVisible();
  await inspect(real, "reach-name-taken");
  await press(real, "That was me. Carry on here");
  await heading(real, "One more step");
  await inspect(real, "reach-waiting");
  await expect(inApp.getByText(await real.getByText(/^[\dA-F]{6}$/).innerText())).toBeVisible();
  await inspect(inApp, "reach-asked");
  await press(inApp, "Yes, that is me");
  await expect(posts(real)).toHaveText(["Hello"]);

  // An app's "Open in browser" hands over the page's address, and no cookie.
  const third = await visitor(phone);
  await third.goto(real.url());
  await inspect(third, "reach-no-key");
  await press(third, "It is my seat. Carry on here");
  await host.getByRole("button", { name: "See who" }).click();
  await expect(host.getByText(/asks to carry on as .*\(Art\)/)).toBeVisible();
  await inspect(host, "reach-host-asked");
  await press(host, "Approve");
  await online(third);
  for (const page of [inApp, real])
    await expect(page.getByText("has signed this browser out")).toBeVisible();
  await heading(host, "1 person");

  await third.getByRole("button", { name: /^Options/ }).click();
  await third.getByLabel("Add an option").fill("Art by the river");
  await third.getByLabel("Add an option").press("Enter");
  await expect(third.getByRole("button", { name: /Support/ }).first()).toBeVisible();
  await press(host, "End the class");
  await host.getByRole("link", { name: "Read the report" }).click();
  const doubts = host.getByRole("list", { name: "Doubtful words" });
  await expect(doubts).toContainText("Art by the river");
  await inspect(host, "reach-doubts");
  await press(host, "Let all through");
  await expect(host.locator("#approvals")).not.toContainText("Art by the river");
  await press(host, "Share the report");
  const shared = async () =>
    (await fetch(await host.getByLabel("Link to the report").inputValue())).text();
  expect(await shared()).toContain("[name] by the river");
  await doubts.getByRole("button", { name: "Not a name" }).click();
  await expect(host.getByText("All are settled")).toBeVisible();
  expect(await shared()).toContain("Art by the river");
});

test("when nobody arrives, the Class tab says what to check @thorough", async ({ launch }) => {
  const { host, server } = await launch();
  await host.goto(`${server.url}/console/class`);
  await host.getByLabel("Question 1", { exact: true }).fill("Where shall we go?");
  await press(host, "Get the link and QR code");
  await heading(host, "People are arriving");
  // The page is opened as a proxy on the school's network would pass it on.
  await host.setExtraHTTPHeaders({ "x-forwarded-host": "192.168.1.20:3000" });
  await host.clock.install();
  await host.reload();
  const advice = host.getByText("keeps devices from reaching each other");
  await expect(advice).toBeHidden();
  await expect(async () => {
    await host.clock.fastForward(61_000);
    await expect(advice).toBeVisible({ timeout: 1_000 });
  }).toPass();
  await inspect(host, "reach-nobody");
  await host.goto(host.url().replace(/console\/studies\/(\w+).*/, "wall/$1"));
  await expect(host.getByText("Use the same Wi-Fi")).toBeVisible();
  await inspect(host, "reach-wall");
});
