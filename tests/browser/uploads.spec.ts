import iconv from "iconv-lite";
import { eager } from "../support/replies";
import { expect, importDesign, inspect, press, tab, test } from "./fixtures";

const choose = (page, label, name, buffer) =>
  page.getByLabel(label, { exact: true }).setInputFiles({ name, mimeType: "text/csv", buffer });

test("a researcher corrects how files are read, and sees what a rehearsal cost @thorough", async ({
  launch,
}) => {
  const prices = { MODEL_INPUT_PRICE: "5", MODEL_OUTPUT_PRICE: "50" };
  const { host, model } = await launch(eager, prices);
  await importDesign(host, {
    title: "A class",
    consent: "Do you agree?",
    topics: ["What shall we do?"],
    conditions: [{ name: "hats", minutes: 3 }],
    recruit: { source: "lab", spendingCap: 0.05 },
  });
  await host
    .getByRole("navigation", { name: "Outline" })
    .getByRole("button", { name: /^hats/ })
    .click();
  await host.getByLabel("Temperature").fill("0,4");
  await press(host, "Save");
  await host.getByRole("link", { name: "Rehearse or launch it" }).click();

  await test.step("a roster", async () => {
    const roster = "氏名,学年,Email\n佐藤一郎,1,a@example.org\n鈴木二葉,2,b@example.org\n欠席,,\n";
    await choose(host, "Roster", "class.csv", iconv.encode(roster, "shift_jis"));
    await expect(host.getByText("The file is not UTF-8 text")).toBeVisible();
    await expect(host.getByRole("button", { name: "Add from the roster" })).toBeDisabled();
    await host.getByLabel("Encoding").selectOption("Japanese (Shift JIS)");
    await host.getByLabel("Use of 氏名").selectOption("Name");
    await host.getByLabel("Use line 4").uncheck();
    await expect(host.getByText("People on the roster: 2. The first is 佐藤一郎.")).toBeVisible();
    await expect(host.getByText("0 seats, of which")).toBeVisible();
    await inspect(host, "roster-preview");
    await press(host, "Add from the roster");
    await expect(host.getByText("Seats added: 2")).toBeVisible();
  });

  await test.step("a rehearsal at its cap", async () => {
    await host.getByLabel("Participants", { exact: true }).fill("3");
    await host.getByLabel("The model also plays").check();
    await press(host, "Start a rehearsal");
    await expect(host.getByText("The spending cap of $0.05 has been reached")).toBeVisible();
    await expect(host.getByText("Closed", { exact: true })).toBeVisible();
    await tab(host, "Results");
    await host.locator("summary").getByText("Model cost").click();
    // The call that first tests the temperature is the study's own, and not the rehearsal's.
    const cost = `Model cost: $${((model.requests.length - 1) / 100).toFixed(2)}`;
    await expect(host.getByRole("heading", { name: cost })).toBeVisible();
    expect(model.requests.map(({ temperature }) => temperature)).toContain(0.4);
  });

  await test.step("a transcript", async () => {
    await host.getByRole("link", { name: "Facilitators" }).click();
    await host.getByRole("link", { name: /^Six Hats Guides/ }).click();
    await host.getByLabel("Discussion", { exact: true }).selectOption("A transcript file…");
    const chat = "Wer;Zeit;Was\nLiv;14:05;Shall we go hiking?\nNour;14:09;Facilitator, any idea?\n";
    await choose(host, "Transcript", "chat.csv", Buffer.from(chat));
    for (const [title, field] of Object.entries({ Wer: "Speaker", Zeit: "Time", Was: "Text" }))
      await host.getByLabel(`Use of ${title}`).selectOption({ label: field });
    await expect(host.getByRole("alert").filter({ hasText: "hours and minutes" })).toBeVisible();
    await host.getByLabel("Times are").selectOption("Hours and minutes");
    await expect(host.getByText("Speakers: Liv, Nour. It lasts 4:00")).toBeVisible();
    await press(host, "Run the preview");
    await expect(host.getByText("Written by gpt-6-luna")).toHaveCount(2);
    await inspect(host, "transcript-preview");
  });
});
