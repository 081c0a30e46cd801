import {
  box,
  createDiscussion,
  downloaded,
  enter,
  expect,
  inspect,
  phone,
  posts,
  press,
  test,
} from "./fixtures";

const card = (page) => page.getByRole("region", { name: /asks everyone/ });
const option = (page, name) =>
  page.getByRole("listitem").filter({ has: page.getByRole("heading", { name, exact: true }) });

async function answer(page, text, about) {
  if (about) await card(page).getByRole("radio", { name: about }).check();
  await card(page).getByLabel("Your answer").fill(text);
  await press(page, "Answer");
}

async function ask(page, hat) {
  await press(page, "Ask everyone");
  await page.getByRole("dialog").getByRole("button", { name: hat }).click();
  await expect(card(page)).toContainText(hat);
}

test("three people wear each hat together, on a phone and by keyboard", async ({
  launch,
  visitor,
}) => {
  const { host } = await launch();
  const invite = await createDiscussion(host, { Question: "Where shall we hold the team day?" });
  const pages = [await visitor(), await visitor(phone), await visitor()];
  const [keys, thumb, third] = pages;
  const frames = [];
  thumb.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => frames.push(payload)),
  );
  for (const page of pages) await enter(page, invite);

  await test.step("White: an answer is seen by nobody else until all are in, and outlives a reload", async () => {
    await expect(card(keys).getByLabel("Your answer")).toBeFocused();
    await keys.keyboard.type("I use a wheelchair, so no stairs");
    await keys.keyboard.press("Enter");
    await expect(card(keys)).toContainText("Your answer is in");
    await card(third).getByLabel("Your answer").pressSequentially("The budget is £300");
    await third.reload();
    await inspect(thumb, "go-round");
    await press(third, "Answer");
    await expect(card(host)).toContainText(/Waiting for \w+\./);
    expect(frames.join() + (await host.content())).not.toMatch(/wheelchair|budget is/);
    await card(thumb).getByRole("button", { name: "Pass" }).dblclick();
    await expect(posts(thumb)).toHaveText([
      "I use a wheelchair, so no stairs",
      "The budget is £300",
    ]);
  });

  await test.step("Green: one tap puts an idea on the board, and unsent words go to the message box", async () => {
    await ask(thumb, "Green Hat");
    await answer(keys, "The botanic garden");
    await answer(third, "A boat on the river");
    await card(thumb).getByLabel("Your answer").fill("Maybe the zoo");
    await press(host, "Show the answers now");
    await expect(box(thumb)).toHaveValue("Maybe the zoo");
    await box(thumb).clear();
    for (const left of [1, 0]) {
      await keys.getByRole("button", { name: "Put it on the board" }).first().click();
      await expect(keys.getByRole("button", { name: "Put it on the board" })).toHaveCount(left);
    }
  });

  await test.step("Black: doubts gather under their option", async () => {
    await thumb.getByRole("button", { name: /^Options/ }).click();
    await ask(keys, "Black Hat");
    await expect(
      thumb.getByRole("button", { name: /What speaks against it/ }).getByRole("timer"),
    ).toBeVisible();
    await thumb.getByRole("button", { name: /What speaks against it/ }).click();
    await answer(keys, "Boarding may have steps", "A boat on the river");
    await answer(third, "It is no fun in the rain", "The botanic garden");
    await answer(thumb, "A boat costs more than £300", "A boat on the river");
    await expect(option(keys, "A boat on the river")).toContainText(
      /Speaks against it.*steps.*costs more/,
    );
  });

  await test.step("Red: when every gut agrees, Blue asks them to confirm", async () => {
    await ask(third, "Red Hat");
    await inspect(keys, "gut-choice");
    await card(keys).getByRole("radio").first().press("Space");
    await card(keys).getByLabel("Your answer").press("Enter");
    for (const page of [thumb, third]) await answer(page, "", "The botanic garden");
    for (const page of pages) await press(page, "Confirm");
    await expect(thumb.getByText("Your decision: The botanic garden")).toBeVisible();
  });

  await test.step("the record that they take away says why the other option lost", async () => {
    for (const page of pages) await press(page, "Ready to finish");
    const record = await downloaded(keys, keys.getByRole("link", { name: "Download it" }));
    expect(String(record)).toMatch(
      /decided: The botanic garden[\s\S]*A boat on the river\n {2}Speaks against it: Boarding may have steps/,
    );
  });
});
