import {
  box,
  createDiscussion,
  enter,
  expect,
  heading,
  inChat,
  inspect,
  online,
  onPost,
  phone,
  posts,
  press,
  say,
  test,
  timeLeft,
} from "./fixtures";

test("the room behaves as a chat should", async ({ launch, visitor }) => {
  const { host } = await launch();
  const invite = await createDiscussion(host, { Facilitator: "No facilitator", People: 5 });
  const skewed = await visitor();
  await skewed.clock.setFixedTime(Date.now() + 5 * 60_000);
  const [one, two] = [await enter(await visitor(), invite), await enter(skewed, invite)];
  const nameOf = async (page) =>
    (await page.getByText("(you)").locator("..").textContent()).split(/\s/)[0];
  const [first, second] = [await nameOf(one), await nameOf(two)];

  await test.step("the host takes part, and starts it early", async () => {
    await host.getByRole("button", { name: "Take part" }).click();
    await expect(host).toHaveURL(/\/room\//);
    await online(host);
    await host.getByRole("button", { name: "Start now" }).click();
    await expect(one.getByText("Under way")).toBeVisible();
  });

  await test.step("a clock five minutes off shows the right time left", async () => {
    await expect(timeLeft(two)).toHaveText(/^(20:00|19:[45]\d)$/);
  });

  await test.step("typing shows, and a mention is completed", async () => {
    await box(one).pressSequentially(`Hello @${second.slice(0, 4)}`);
    await expect(two.getByText(`${first} is typing`)).toBeVisible();
    await box(one).press("Enter");
    await expect(box(one)).toHaveValue(`Hello @${second} `);
    await box(one).press("Enter");
    await expect(posts(two)).toHaveText([`Hello @${second}`]);
    await expect(two.locator("[data-announcer]")).toContainText(`${first}: Hello`);
  });

  await test.step("Enter during composition does not send", async () => {
    await box(one).fill("にほん");
    await box(one).dispatchEvent("keydown", { key: "Enter", isComposing: true });
    await box(one).dispatchEvent("keydown", { key: "Enter", keyCode: 229 });
    await expect(box(one)).toHaveValue("にほん");
  });

  await test.step("replies, reactions and safe formatting", async () => {
    await onPost(two, "Hello", "Reply");
    await say(
      two,
      "**bold** <img src=x onerror=alert(1)> [link](javascript:alert(1)) ![](http://localhost/x.png)",
    );
    const reply = one.locator("article").last();
    await expect(reply.locator("strong")).toHaveText("bold");
    await expect(reply).toContainText(`${first}: Hello`);
    await expect(reply).toContainText("<img src=x");
    await expect(reply.locator("img")).toHaveCount(0);
    await expect(reply.getByRole("link")).toHaveText(["http://localhost/x.png"]);
    await onPost(one, "bold", "React with ❤️");
    await expect(two.getByRole("button", { name: `❤️ from ${first}` })).toBeVisible();
  });

  await test.step("an over-long post is refused and kept, and a long one is folded", async () => {
    await say(one, "x".repeat(4_001));
    await expect(one.getByText("a post can have 4,000 characters")).toBeVisible();
    await expect(box(one)).toHaveValue("x".repeat(4_001));
    await say(one, `${"long ".repeat(300)}END`);
    await two.getByRole("button", { name: "Show all" }).click();
    await expect(posts(two).last()).toContainText("END");
  });

  await test.step("posts typed offline outlive their tab, and arrive once and in order", async () => {
    const [context, url] = [one.context(), one.url()];
    await context.setOffline(true);
    await expect(one.getByText("no connection to the server")).toBeVisible();
    for (const text of ["Offline 1", "Offline 2"]) await say(one, text);
    await one.goto("about:blank");
    await context.setOffline(false);
    const tab = await context.newPage();
    await Promise.all([one.goto(url), tab.goto(invite)]);
    await online(tab);
    expect([await nameOf(one), await nameOf(tab)]).toEqual([first, first]);
    await expect(posts(two)).toHaveCount(5);
    await say(tab, "Second tab");
    for (const page of [one, two, tab]) {
      await expect(posts(page).filter({ hasText: /Offline|Second tab/ })).toHaveText([
        "Offline 1",
        "Offline 2",
        "Second tab",
      ]);
    }
  });

  await test.step("the list stays put while older posts are read", async () => {
    for (let n = 0; n < 15; n++) await say(one, `Filler ${n}`);
    await expect(posts(two).last()).toHaveText("Filler 14");
    const list = two.getByRole("region", { name: "Posts" });
    await list.evaluate(
      (element) =>
        new Promise((done) => {
          element.scrollTop = 50;
          requestAnimationFrame(() => requestAnimationFrame(done));
        }),
    );
    await say(one, "The newest");
    await expect(posts(two).last()).toHaveText("The newest");
    expect(await list.evaluate((element) => element.scrollTop)).toBe(50);
    await two.getByRole("button", { name: "New posts" }).click();
    await expect(posts(two).last()).toBeInViewport();
  });

  await test.step("the newest posts show before the scripts have loaded", async () => {
    await two.route("**/*.js", (route) => route.abort());
    await two.reload();
    await expect(inChat(two, "The newest")).toBeInViewport();
  });
});

test("newcomers on phones join a long discussion by name, unless their browser is too old", async ({
  launch,
  visitor,
}) => {
  const { host } = await launch();
  await host.getByLabel("People use their own names").check();
  await host.getByLabel("Question").fill("Where shall we go, all things considered? ".repeat(23));
  await host.getByLabel("Minutes", { exact: true }).fill("240");
  await host.getByLabel("People", { exact: true }).fill("2");
  await press(host, "Create discussion");
  const invite = await host.getByLabel("Invite link").inputValue();
  const [one, two] = [await visitor(phone), await visitor(phone)];
  const joinButton = (page) => page.getByRole("button", { name: "Join the discussion" });
  const join = async (page, name) => {
    await page.getByLabel("Your name").fill(name);
    await joinButton(page).click();
  };
  // The second phone has no `field-sizing`, like most iPhones.
  await two.addInitScript(() => {
    CSS.supports = () => false;
    addEventListener("DOMContentLoaded", () =>
      document.styleSheets[0].insertRule("textarea { field-sizing: fixed !important }"),
    );
  });

  await test.step("an old browser is told what it needs, in place of the way in", async () => {
    const old = await visitor(phone);
    await old.addInitScript(() => delete CSS.registerProperty);
    await old.goto(invite);
    await heading(old, "This browser is too old");
    await expect(joinButton(old)).toBeHidden();
    await inspect(old, "old-browser");
  });

  await test.step("Join is in view, and a name is given once", async () => {
    for (const page of [one, two]) await page.goto(invite);
    await expect(joinButton(one)).toBeInViewport({ ratio: 1 });
    await join(one, "Priyanka");
    await online(one);
    await join(two, "priyanka");
    await expect(two.getByText("Someone here has that name already")).toBeVisible();
    await inspect(two, "join-by-name");
    await join(two, "Tomasz");
    await online(two);
  });

  await test.step("the box grows and shrinks, and everyone sees who wrote", async () => {
    const height = async () => (await box(two).boundingBox()).height;
    const oneLine = await height();
    await box(two).fill("See\nwww.example.org\nfirst");
    expect(await height()).toBeGreaterThan(oneLine + 30);
    await box(two).press("Enter");
    await expect.poll(height).toBe(oneLine);
    for (const page of [one, host])
      await expect(page.locator("article[data-kind=person]")).toContainText("Tomasz");
    await expect(posts(one).getByRole("link")).toHaveAttribute("href", "https://www.example.org");
  });

  await test.step("the header and the tabs take a sixth of the screen", async () => {
    await expect(timeLeft(one)).toHaveText("3 h 59 min");
    await expect(posts(one, "facilitator")).toContainText("You have 4 hours");
    const { y } = await one.getByRole("region", { name: "Posts" }).boundingBox();
    expect(y).toBeLessThanOrEqual(phone.viewport.height / 6);
    await inspect(one, "named-room");
    await press(one, "Show who is here (2)");
    expect(
      (await one.getByRole("list", { name: "People in the room" }).boundingBox()).width,
    ).toBeGreaterThan(100);
  });

  await test.step("someone withdraws, and their name and words go from every screen", async () => {
    await press(two, "Withdraw, and erase what I wrote");
    await heading(two, "You have withdrawn");
    await inspect(two, "withdrawn");
    for (const page of [one, host]) {
      await expect(page.locator("article[data-kind=person]")).toContainText("This post was erased");
      await expect(page.getByText("Tomasz")).toHaveCount(0);
    }
  });

  await test.step("the host's log of turns uses the names that the room does", async () => {
    await box(one).fill("@facilitator who has not voted?");
    await box(one).press("Enter");
    await expect(host.locator("[id^=turn-]").first()).toContainText("Priyanka");
  });
});
