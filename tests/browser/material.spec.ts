import { picture } from "../support/pictures";
import { expect, heading, inspect, online, phone, press, test, timeLeft } from "./fixtures";

test("a single discussion has material with a picture, and its clock waits for everyone to read", async ({
  launch,
  visitor,
}) => {
  const { host } = await launch();
  await host.getByLabel("Question", { exact: true }).fill("Which room?");
  await host.getByLabel("People", { exact: true }).fill("2");
  await host.getByText("Material, briefs and fixed options").click();
  const material = host.getByLabel("Shared material", { exact: true });
  const paste = (field, html, text = "two\nlines") =>
    field.evaluate(
      (box, copied) => {
        const clipboardData = new DataTransfer();
        for (const [type, data] of Object.entries(copied)) clipboardData.setData(type, data);
        box.dispatchEvent(
          new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }),
        );
      },
      { "text/html": html, "text/plain": text },
    );
  // As Word copies a table and a list.
  const row = (...cells) =>
    `<tr>${cells.map((cell) => `<td><p class=MsoNormal>${cell}<o:p></o:p></p></td>`).join("")}</tr>`;
  const item = (level, marker, text) =>
    `<p style='mso-list:l0 level${level} lfo1'><![if !supportLists]><span style='mso-list:Ignore'>${marker}<span>&nbsp; </span></span><![endif]>${text}</p>`;
  for (const [html, markdown] of [
    [
      "<p>2<sup>10</sup>, CO<span style='vertical-align:sub'>2</span></p><p>1<sup>st</sup> e<sup>kt</sup></p>",
      "2¹⁰, CO₂\n\n1st e^(kt)",
    ],
    [
      "<p>Paid<a href='http://localhost/console#_ftn1'><sup>[1]</sup></a> as <a href='#terms'>below</a></p><p>See <a href='https://example.org/'>this</a></p>",
      "Paid\\[1] as below\n\nSee [this](https://example.org/)",
    ],
    [
      "<p>5 <span style='font-family:Symbol'>m</span>g</p><p>{{answer.my_pick}}</p>",
      "5 μg\n\n{{answer.my_pick}}",
    ],
    [
      "<style>.a{text-decoration:line-through}</style><p><del>3</del>4 <span class=a>big </span>beds</p><p>Free<span style='display:none'> never</span></p>",
      "4 beds\n\nFree",
    ],
    [
      item(1, "3.", "Sit") + item(2, "o", "Still") + item(3, "(b)", "Hush") + item(1, "4.", "Go"),
      "3. Sit\n   - Still\n     - (b) Hush\n4. Go",
    ],
    [
      `<table><caption>Fees</caption>${row("Day", "Fee")}${row("<s>Mon</s>", "1</p><p>2<br>3")}</table>`,
      "Fees\n\n| Day | Fee   |\n| --- | ----- |\n|     | 1 2 3 |",
    ],
  ]) {
    await material.fill("Before");
    await paste(material, html);
    await expect(material).toHaveValue(`Before\n\n${markdown}\n\n`);
  }
  await expect(host.getByText("Left out of what you pasted: struck-out text.")).toBeVisible();
  for (const field of [material, host.getByLabel("Fixed options")]) {
    await field.fill("Is it ");
    await paste(field, "<p><s>8</s>9 km<sup>2</sup></p>", "89 km2");
    await expect(field).toHaveValue("Is it 9 km²");
  }
  await material.fill("![Spy](https://example.org/a.png)");
  await paste(
    material,
    `<p><![if !supportLists]><span>·&nbsp;&nbsp;</span><![endif]>Quiet</p><table>${row("Room", "Seats")}${row("Attic", 12)}</table>`,
  );
  await expect(material).toHaveValue(/\n- Quiet\n\n\| Room +\| Seats \|\n/);
  await press(host, "Add a picture");
  await host
    .getByLabel("Picture", { exact: true })
    .setInputFiles({ name: "plan.png", mimeType: "image/png", buffer: await picture() });
  await press(host, "Insert the picture");
  await expect(host.getByText("Say what the picture shows")).toBeVisible();
  await host.getByLabel("What the picture shows").fill("The [floor] plan");
  await press(host, "Insert the picture");
  await expect(host.getByLabel("Shared material", { exact: true })).toHaveValue(/\/pictures\//);
  for (const number of [1, 2]) {
    await press(host, "Add a private brief");
    await host.getByLabel(`Private brief ${number}`, { exact: true }).fill(`**Secret** ${number}`);
  }
  await host.getByLabel("Fixed options").fill("• Attic\n\nCellar\n");
  await inspect(host, "new-task");
  await press(host, "Create discussion");
  const invite = await host.getByLabel("Invite link").inputValue();

  const [one, two] = [await visitor(), await visitor(phone)];
  for (const page of [one, two]) {
    await page.goto(invite);
    await page.getByRole("button").click();
    await heading(page, "Read this first");
  }
  await expect(two.getByRole("cell", { name: "Attic" })).toBeVisible();
  await expect(two.locator("main img")).toHaveAttribute("alt", "The [floor] plan");
  expect(await two.content()).not.toContain("** 1");
  await press(one, "I have read it");
  await expect(one.getByText("1 person is still reading")).toBeVisible();
  await expect(one.getByRole("timer")).toHaveCount(0);
  await press(two, "I have read it");
  await expect(timeLeft(one)).toBeVisible();
  await expect(
    one.getByRole("region", { name: "Options" }).getByRole("heading", { level: 3 }),
  ).toHaveText(["Attic", "Cellar"]);
  await two.reload();
  await online(two);
  await press(two, "Material");
  await expect(two.getByRole("region", { name: "Material" })).toContainText("Secret 2");
});
