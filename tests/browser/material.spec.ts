import { picture } from "../support/pictures";
import { expect, heading, inspect, online, phone, press, test } from "./fixtures";

test("a single discussion has material with a picture, and its clock waits for everyone to read", async ({
  launch,
  visitor,
}) => {
  const { host } = await launch();
  await host.getByLabel("Question", { exact: true }).fill("Which room?");
  await host.getByLabel("People", { exact: true }).fill("2");
  await host.getByText("Material, briefs and fixed options").click();
  const material = host.getByLabel("Shared material", { exact: true });
  await material.fill("![Spy](https://example.org/a.png)\n\n");
  // As Word copies a list and a table.
  await material.evaluate((box) => {
    const clipboardData = new DataTransfer();
    const row = (...cells) =>
      `<tr>${cells.map((cell) => `<td><p class=MsoNormal>${cell}<o:p></o:p></p></td>`).join("")}</tr>`;
    clipboardData.setData("text/plain", "·\tQuiet\nRoom\tSeats\nAttic\t12");
    clipboardData.setData(
      "text/html",
      `<p><![if !supportLists]><span>·&nbsp;&nbsp;</span><![endif]>Quiet</p><table>${row("Room", "Seats")}${row("Attic", 12)}</table>`,
    );
    box.dispatchEvent(
      new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }),
    );
  });
  await expect(material).toHaveValue(
    /\n- Quiet\n\n\| Room +\| Seats \|\n\| -+ \| -+ \|\n\| Attic \| 12 +\|$/,
  );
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
  await expect(one.getByRole("timer")).toBeVisible();
  await expect(
    one.getByRole("region", { name: "Options" }).getByRole("heading", { level: 3 }),
  ).toHaveText(["Attic", "Cellar"]);
  await two.reload();
  await online(two);
  await press(two, "Material");
  await expect(two.getByRole("region", { name: "Material" })).toContainText("Secret 2");
});
