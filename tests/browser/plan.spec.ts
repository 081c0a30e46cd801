import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { downloaded, expect, heading, importDesign, inspect, press, tab, test } from "./fixtures";

test("a researcher declares a plan, words a one-message arm, and sizes the study", async ({
  launch,
}) => {
  const { host } = await launch();
  await importDesign(host, {
    ...parse(readFileSync("presets/hidden-profile.yaml", "utf8")),
    analysis: undefined,
    conditions: [
      { name: "control", facilitator: "none" },
      {
        name: "message",
        facilitator: "timed",
        settings: { posts: [{ text: "Hi", atPercent: 0 }] },
      },
    ],
  });
  const [step, preview] = ["Step", "Preview"].map((name) =>
    host.getByRole("region", { name, exact: true }),
  );
  await host.getByRole("navigation", { name: "Outline" }).getByText("message").click();
  await step.getByText("1. Hi").click();
  await step.getByLabel("Text", { exact: true }).pressSequentially("Share all you know. ");
  await expect(preview).toContainText("Share all you know.");
  await inspect(host, "fixed-message");
  await press(host, "Save");
  await expect(host.getByRole("button", { name: "Save", exact: true })).toBeDisabled();
  await press(host, "Add post");
  await expect(step.getByText("Required").first()).toBeVisible();
  await expect(host.getByText("atPercent")).toBeHidden();
  await press(host, "Undo");

  await tab(host, "Plan");
  await expect(host.getByRole("row", { name: /^Phase labels Hidden Shown/ })).toBeVisible();
  await host.getByRole("link", { name: "Declare one in the design" }).click();
  await step.getByRole("switch", { name: "Analysis plan" }).click();
  await expect(step.getByLabel("Primary outcome")).toHaveValue("group_score");
  await step.getByRole("switch", { name: "Groups that lose a member" }).click();
  await inspect(host, "plan-editor");
  await press(host, "Save");
  await expect(host.getByRole("button", { name: "Save", exact: true })).toBeDisabled();

  await tab(host, "Plan");
  await heading(host, "How many groups?");
  await expect(host.getByText(/^Groups that lose a member/)).toBeVisible();
  await host.getByLabel("Smallest effect of interest (points)").fill("20");
  await host.getByLabel("Pay an hour").fill("12.5");
  await press(host, "Work it out");
  await expect(host.getByText(/200 places .* 33% against 53%/)).toBeVisible();
  await inspect(host, "plan");
  await host.getByRole("button", { name: /^Put \d+ places/ }).dblclick();
  await expect(host.getByText(/about 8\d% power to find 33% against 53%\.$/)).toBeVisible();
  await expect(host.getByLabel("Pay an hour")).toHaveValue("12.5");
  const draft = await downloaded(host, host.getByRole("link", { name: "Preregistration" }));
  expect(String(draft)).toMatch(/33% against 53%[\s\S]*excludes groups that lose a member/);
});
