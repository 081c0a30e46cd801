import { createDiscussion, enter, expect, inspect, phone, press, test } from "./fixtures";

const card = (page, name) =>
  page.getByRole("listitem").filter({ has: page.getByRole("heading", { name, exact: true }) });

test("two of six break a tie, are asked before they finish, and their decision says how few they were", async ({
  launch,
  visitor,
}) => {
  const { host } = await launch();
  const invite = await createDiscussion(host, {
    People: 6,
    Facilitator: "No facilitator",
    "Decision rule": "The top few",
  });
  const [one, two] = [
    await enter(await visitor(), invite),
    await enter(await visitor(phone), invite),
  ];
  await host.getByRole("button", { name: /^Start/ }).click();
  for (const label of ["Zoo", "Lake", "Golf", "Hike"]) {
    await one.getByLabel("Add an option").fill(label);
    await press(one, "Add");
    await card(one, label).getByRole("button", { name: "Support" }).click();
  }
  const tie = one.getByRole("group", { name: "Tied for the last 3 places" });
  await expect(tie.getByRole("checkbox")).toHaveCount(4);
  await expect(one.getByRole("button", { name: /^Propose/ })).toBeHidden();
  for (const label of ["Lake", "Golf", "Hike"]) await tie.getByLabel(label).check();
  await press(one, "Propose these top 3");
  await press(two, "Confirm");

  const counts = "Confirmed by 2 of 2 present, with 6 expected";
  await expect(two.getByText(counts)).toBeVisible();
  for (const page of [one, two]) await press(page, "Ready to finish");
  await expect(two.getByText("4 more people were expected. Finish without them?")).toBeVisible();
  await inspect(two, "finishing");
  await press(two, "Finish without them");
  await expect(two.getByRole("region", { name: "The discussion has ended" })).toContainText(counts);
  await host.getByRole("link", { name: "Home" }).click();
  await expect(host.getByText("Decided: Lake, Golf, Hike")).toBeVisible();
  await expect(host.getByText(counts)).toBeVisible();
});
