import {
  box,
  createDiscussion,
  enter,
  expect,
  heading,
  inChat,
  inspect,
  phone,
  posts,
  press,
  say,
  test,
} from "./fixtures";

const button = (within, name) => within.getByRole("button", { name, exact: true });
const card = (page, name) =>
  page.getByRole("listitem").filter({ has: page.getByRole("heading", { name, exact: true }) });
const cards = (page) =>
  page.getByRole("region", { name: "Options" }).getByRole("heading", { level: 3 });
const toBoard = (page) => page.getByRole("button", { name: /^Options/ }).click();
const nameOf = async (page) =>
  (await page.getByText("(you)").locator("..").textContent()).split(/\s/)[0];

async function typeInto(field, text) {
  await field.pressSequentially(text);
  await field.press("Enter");
}

/** Does to a page what a browser's translation does. Its language is capitals. */
function translate() {
  const pass = () => {
    for (const element of document.querySelectorAll("body :not(font, script, textarea, option)")) {
      for (const node of [...element.childNodes]) {
        if (node.nodeType !== Node.TEXT_NODE || !node.data.trim()) continue;
        const font = document.createElement("font");
        font.textContent = node.data.toUpperCase();
        node.before(font);
        node.remove();
      }
    }
  };
  pass();
  setInterval(pass, 50);
}

test("three people on phones type, tidy the board and decide", async ({ launch, visitor }) => {
  const { host } = await launch();
  const invite = await createDiscussion(host, {
    Question: "Where shall we go, all things considered? ".repeat(23),
    Facilitator: "No facilitator",
    "Decision rule": "A majority agrees",
  });
  const [one, two] = [
    await enter(await visitor(phone), invite),
    await enter(await visitor(phone), invite),
  ];
  const announce = (text) => typeInto(host.getByLabel("Message to the room"), text);
  await announce("15*2=30 and 10*3=30");
  await expect(posts(one, "announcement")).toHaveText("15*2=30 and 10*3=30");
  const three = await enter(await visitor(phone), invite);
  const [first, second] = [await nameOf(one), await nameOf(two)];
  const chat = two.getByRole("region", { name: "Posts" });

  await test.step("a long question leaves room for the chat, folded or not", async () => {
    expect((await chat.boundingBox()).height).toBeGreaterThan(500);
    await button(two, "Show the whole question").dblclick();
    await expect(button(two, "Fold the question")).toBeVisible();
    expect((await chat.boundingBox()).height).toBeGreaterThan(180);
    await press(two, "Fold the question");
  });

  await test.step("what is typed key by key is what is read, each line in its own direction", async () => {
    const lines = [">9 and 6*7*8", "3. zoo", "[note]: _x_", "שלום!"];
    for (const line of lines) {
      await box(one).pressSequentially(line);
      await box(one).press(line === lines.at(-1) ? "Enter" : "Shift+Enter");
    }
    await expect(posts(two)).toHaveCount(1);
    expect(await posts(two).innerText()).toBe(lines.join("\n"));
    const lefts = await posts(two)
      .locator("p")
      .evaluate((post) => {
        const range = document.createRange();
        range.selectNodeContents(post);
        return [...range.getClientRects()].map(({ left }) => left);
      });
    expect(lefts.at(-1) - lefts[0]).toBeGreaterThan(150);
  });

  await test.step("the Options tab shows announcements and mentions", async () => {
    for (const page of [one, two]) await toBoard(page);
    await announce("Ten minutes");
    await expect(button(two, "Host: Ten minutes")).toBeInViewport();
    await say(three, `@${second} and you?`);
    await two.getByRole("button", { name: /and you\?/ }).click();
    await expect(posts(two).last()).toBeInViewport();
    for (const page of [two, three]) await toBoard(page);
  });

  await test.step("the leader comes first, but not under a pointer", async () => {
    for (const label of ["Lake", "Zooo", "lake"])
      await typeInto(one.getByLabel("Add an option"), label);
    await expect(one.getByRole("alert").getByText("already on the board").last()).toBeVisible();
    await button(card(two, "Zooo"), "Support").dblclick();
    await expect(cards(one)).toHaveText(["Zooo", "Lake"]);
    await expect(card(two, "Zooo")).toContainText(`Supported by ${second}`);
    await expect(cards(two)).toHaveText(["Lake", "Zooo"]);
    await two.mouse.move(0, 0);
    await expect(cards(two)).toHaveText(["Zooo", "Lake"]);
  });

  await test.step("a reason that was typed for one stance is not filed under the other", async () => {
    const lake = card(three, "Lake");
    await button(lake, "Support").click();
    await lake.getByLabel("Your reason").fill("It is near");
    await button(lake, "Object").click();
    await expect(card(one, "Lake")).toContainText("Objection from");
    await expect(lake.getByLabel("Your reason")).toHaveValue("");
    await button(lake, "Object 1").click();
    await expect(card(one, "Lake")).not.toContainText("Objection from");
  });

  await test.step("a rename asks again, and a merge moves nobody and can be undone", async () => {
    await press(one, "More for Zooo");
    await one.getByLabel("New wording").press("End");
    await one.getByLabel("New wording").press("Backspace");
    await button(one, "Rename").dblclick();
    await expect(card(two, "Zoo")).toContainText("Where do you stand now?");
    await inspect(two, "renamed");
    await button(card(two, "Zoo"), "Support").click();
    await press(three, "More for Zoo");
    await expect(button(three, "Rename")).toBeHidden();
    await three.getByLabel("Merge into").selectOption("Lake");
    await button(three, "Merge").dblclick();
    await expect(cards(two)).toHaveText(["Lake"]);
    await expect(button(two, "Support")).toHaveAttribute("aria-pressed", "false");
    await expect(host.getByText("merged “Zoo” into “Lake”")).toBeVisible();
    await inspect(two, "merged");
    await button(card(two, "Lake"), "Undo").dblclick();
    await expect(card(one, "Zoo")).toContainText(`Supported by ${second}`);
  });

  await test.step("a double click confirms once, and one person cannot reopen", async () => {
    await button(two, "Propose as our decision").dblclick();
    await button(one, "Confirm").dblclick();
    await button(three, "Reopen").dblclick();
    await expect(one.getByText("take the decision back?")).toBeVisible();
    await inspect(one, "reopening");
    for (const page of [one, two]) await press(page, "Keep our decision");
    await expect(three.getByText("Your decision: Zoo")).toBeVisible();
    await expect(one.locator("main").getByRole("alert")).toHaveCount(0);
  });

  await test.step("scrolled up, a phone is still shown the closing card", async () => {
    await press(two, "Chat");
    await host.getByLabel("Message to the room").fill("> - ".repeat(700));
    await announce("deep");
    await press(two, "Show all");
    await expect(posts(two, "announcement").last()).toContainText("deep");
    await chat.evaluate((list) => list.scrollTo(0, 0));
    const { x, y } = await button(one, "Ready to finish").boundingBox();
    for (const _ of [1, 2]) await one.touchscreen.tap(x + 9, y + 9);
    for (const page of [two, three]) await button(page, "Ready to finish").dblclick();
    await expect(two.getByText(`${first} and ${second} confirmed it`)).toBeInViewport();
    await host.getByRole("link", { name: "Home" }).click();
    await expect(host.getByText("Decided: Zoo")).toBeVisible();
  });
});

test("a translated room keeps working, and its host can shut it @thorough", async ({
  launch,
  visitor,
}) => {
  const { host, server } = await launch();
  const invite = await createDiscussion(host, { People: 2 });
  const reader = await enter(await visitor(phone), invite);
  await reader.evaluate(translate);
  const other = await enter(await visitor(), invite);

  await test.step("new posts, counts and names all reach the translated page", async () => {
    await typeInto(box(other), "A **walk** @fac");
    await box(other).press("Enter");
    await typeInto(box(reader), "Fine");
    await expect(posts(reader)).toHaveText([/^A WALK @FACILITATOR/, "FINE"]);
    await typeInto(other.getByLabel("Add an option"), "Walk");
    await expect(reader.getByText(/^OPTIONS \(1\)/)).toBeVisible();
    await reader.getByText(/^OPTIONS \(1\)/).click();
    await press(other, "Support");
    await expect(button(reader, "SUPPORT 1")).toBeVisible();
    await press(reader, "SUPPORT 1");
    await expect(button(reader, "SUPPORT 2")).toBeVisible();
  });

  await test.step("a character replaces the last one, and keeps an edit just made", async () => {
    await press(host, "Adjust the AI");
    await press(host, "Spark");
    await press(host, "Apply");
    await expect(inChat(other, /changed the AI.*Brainstormer/)).toBeVisible();
    await press(host, "Adjust the AI");
    await host.getByLabel("When it speaks").selectOption("asked");
    await press(host, "Quiet observer");
    await press(host, "Apply");
    await expect(inChat(other, /only when asked · Speaks rarely · Its usual role/)).toBeVisible();
  });

  await test.step("a removed person is told, and a fresh window finds the room locked", async () => {
    await host.getByLabel("Remove a person").selectOption(await nameOf(other));
    await heading(other, "The host has removed you");
    await expect(box(other)).toHaveCount(0);
    await other.goto(invite);
    await heading(other, "The host has removed you");
    await other.context().clearCookies();
    await other.goto(invite);
    await expect(other.getByText("The host has locked this discussion")).toBeVisible();
    await inspect(host, "locked");
    await press(host, "Renew the link");
    await expect(host.getByLabel("Invite link")).not.toHaveValue(invite);
    await press(host, "Unlock");
    await expect(button(host, "Lock")).toBeVisible();
    await enter(other, await host.getByLabel("Invite link").inputValue());
  });

  await test.step("people are told when their discussion is deleted", async () => {
    await press(host, "Delete");
    await heading(reader, "THIS DISCUSSION HAS BEEN DELETED");
    await other.reload();
    await heading(other, "This discussion has been deleted");
  });

  await test.step("a link that does not decode is refused plainly", async () => {
    for (const path of ["join", "room", "s", "p", "resume", "welcome", "console/studies"]) {
      const status = async (end) => (await fetch(`${server.url}/${path}/${end}`)).status;
      for (const end of ["%", "%FF", "%ED%A0%80", "%00"]) expect(await status(end)).toBe(400);
      for (const end of ["%25", "%25FF", "x?id=%FF"]) expect(await status(end)).toBeLessThan(500);
    }
  });
});
