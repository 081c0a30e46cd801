import { downloaded, expect, heading, inspect, online, phone, press, say, test } from "./fixtures";

test("a teacher has three tabs, takes the participation sheet, and runs the class again", async ({
  launch,
  visitor,
}) => {
  const { host } = await launch();
  await expect(host.getByRole("list", { name: "Ways to start" }).getByRole("link")).toHaveText([
    /^Hold a discussion/,
    /^Run a class/,
    /^Design a study/,
  ]);
  await expect(host.locator('optgroup[label="Replications of papers"] option')).toHaveCount(4);
  await host.getByRole("link", { name: "Run a class" }).click();
  await host.getByLabel("Question 1", { exact: true }).fill("Where shall we go?");
  await press(host, "Get the link and QR code");
  const tabs = host.getByRole("navigation", { name: "Class" }).getByRole("link");
  await expect(tabs).toHaveText(["Class", "Report", "More"]);
  const link = await host.getByLabel("Class link").inputValue();

  const ada = await visitor(phone);
  await ada.goto(link);
  await ada.getByLabel("Your name").fill("Adaeze");
  await press(ada, "Join");
  await expect(ada.getByText("You are here as Adaeze")).toBeVisible();
  await host.getByLabel("Announcement").fill("Phones out");
  await press(host, "Announce");
  await expect(ada.getByText("From the host: Phones out")).toBeVisible();
  await press(ada, "Got it");
  await expect(ada.getByText("Phones out")).toBeHidden();
  await press(host, "Start everyone");
  await online(ada);
  await say(ada, "The zoo");
  await press(host, "End the class");
  await heading(host, "The class has ended");

  const sheet = await downloaded(host, host.getByRole("link", { name: "Participation sheet" }));
  expect(String(sheet)).toContain("\nAdaeze,1,1,2,");

  await tabs.getByText("Report").click();
  await expect(host.locator("main").getByRole("heading").nth(1)).toHaveText(
    "What the groups concluded",
  );
  await host.getByRole("link", { name: "Share…" }).click();
  await expect(host.getByRole("button", { name: "Share the report" })).toBeInViewport();
  await tabs.getByText("More").click();
  await host
    .getByRole("navigation", { name: "More" })
    .getByRole("link", { name: "Monitor" })
    .click();
  await expect(tabs.getByText("More")).toHaveAttribute("aria-current", "page");
  await heading(host, "Funnel");

  await host.getByRole("link", { name: "Home" }).click();
  await host.getByRole("link", { name: "Hold a discussion" }).click();
  await expect(host.getByLabel("Question", { exact: true })).toBeFocused();
  await inspect(host, "home");
  await host.getByRole("link", { name: "Where shall we go?" }).click();
  await press(host, "Run again with another class");
  await host.getByLabel("Name of the class").fill("9C");
  await inspect(host, "class-again");
  await press(host, "Get the link and QR code");
  await heading(host, "9C");
  await heading(host, "People are arriving");
  await expect(host.getByLabel("Class link")).not.toHaveValue(link);
});
