import { expect, importDesign, inspect, online, onPost, posts, press, tab, test } from "./fixtures";

test("a lab study in Japanese, with a researcher facilitating from the monitor", async ({
  launch,
  visitor,
}) => {
  const { host } = await launch();
  const questions = [
    { name: "order", type: "ranking", title: "順位", choices: ["海", "山"], required: false },
    { name: "likes", type: "multiple", title: "好み", choices: ["甲", "乙"], required: false },
  ];
  const conditions = [
    { name: "human", facilitator: "human", briefs: ["予算は千円です", "雨の予報です"] },
  ];
  await importDesign(host, {
    title: "週末の相談",
    language: "ja",
    groupSize: 2,
    consent: "同意書",
    topics: ["週末に何をしますか"],
    conditions,
    beforeLobby: [{ title: "質問", questions }],
    recruit: { source: "lab" },
  });
  await tab(host, "Overview");
  await host.getByLabel("Roster").setInputFiles({
    name: "class.csv",
    mimeType: "text/csv",
    buffer: Buffer.from("Name\nSeat one\nSeat two\n"),
  });
  await host.getByRole("button", { name: "Add from the roster" }).click();
  await expect(host.getByText("Seats added: 2")).toBeVisible();
  await expect(host.getByText(/^2 seats, in groups of/)).toBeVisible();
  await host.getByRole("button", { name: "Launch" }).click();
  await expect(host.getByText("The design is frozen")).toBeVisible();
  const link = await host.getByLabel("Study link").inputValue();
  await host.getByRole("link", { name: "Cards to print" }).click();
  await expect(host.getByText("Seat two")).toBeVisible();
  await inspect(host, "seats");
  const seatCodes = await host.locator(".font-mono").allInnerTexts();

  const pages = [await visitor(), await visitor()];
  await Promise.all(
    pages.map(async (page, n) => {
      await page.goto(link);
      await page.getByLabel("座席コード").fill(seatCodes[n]);
      for (const name of ["始める", "同意して参加する"]) await press(page, name);
      await expect(page.getByRole("group", { name: "好み" })).toBeVisible();
      if (n === 0) await inspect(page, "ranking");
      for (const name of ["次へ", "はい、います"]) await press(page, name);
      await online(page);
    }),
  );
  const [one, two] = pages;
  expect(await one.getByText(/予算は|雨の予報/).innerText()).not.toBe(
    await two.getByText(/予算は|雨の予報/).innerText(),
  );
  await one.getByLabel("メッセージ").fill("ひどい発言");
  await one.getByLabel("メッセージ").press("Enter");
  await two.getByRole("button", { name: /の投稿への操作/ }).click();
  await press(two, "報告する");

  await tab(host, "Monitor");
  await expect(host.getByRole("link", { name: /Group 1, round 1.*Reported post/ })).toBeVisible();
  await inspect(host, "monitor");
  await host.getByRole("link", { name: "Open the room" }).click();
  await online(host);
  await expect(host.getByRole("region", { name: /Calls from .* in group 1 \(Seat/ })).toBeVisible();
  await host.getByRole("button", { name: "Approve" }).dblclick();
  await expect(posts(two, "facilitator")).toHaveText([/ようこそ/]);
  await onPost(host, "ひどい発言", "Hide from participants");
  await press(host, "Hide");
  await expect(two.getByText("この投稿は主催者によって非表示")).toBeVisible();
  await host.getByLabel("Message to the room").fill("お知らせ");
  await press(host, "Announce");
  await expect(posts(one, "announcement")).toHaveText(["お知らせ"]);
  await press(host, "Pause");
  await expect(one.getByText("一時停止中", { exact: true })).toBeVisible();
  await inspect(one, "japanese");
  await host.getByLabel("Remove a person").selectOption({ index: 1 });
  await expect
    .poll(async () =>
      (await Promise.all(pages.map((page) => page.locator("main").innerText()))).join(),
    )
    .toMatch(/除外しました/);

  await host.goBack();
  await tab(host, "Export");
  await host.getByRole("link", { name: "Review the free text" }).click();
  await expect(host.getByRole("listitem").filter({ hasText: "ひどい発言" })).toContainText(
    "Hidden",
  );
  await host.getByRole("button", { name: "Clear for export" }).first().click();
  await expect(host.getByRole("list", { name: "Texts" })).toContainText("ひどい発言");
});
