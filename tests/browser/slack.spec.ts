import { startSlack } from "../support/slack-server";
import { expect, inChat, inspect, posts, press, test } from "./fixtures";

test("an admin connects a Slack app, and follows its discussion in the console @thorough", async ({
  launch,
}) => {
  const slack = await startSlack();
  const { SLACK_API_URL, SLACK_APP_TOKEN, SLACK_BOT_TOKEN } = slack.settings;
  const { host } = await launch(undefined, { SLACK_API_URL });
  await host.getByRole("link", { name: "Slack" }).click();
  const manifest = JSON.parse(await host.getByLabel("App manifest").inputValue());
  expect(manifest.oauth_config.scopes.bot).toEqual(slack.scopes);
  await host.getByLabel("App-level token").fill(SLACK_APP_TOKEN);
  await host.getByLabel("Bot token").fill("xoxb-mistyped");
  await press(host, "Save");
  await expect(host.getByText("The bot token did not work")).toBeVisible();
  await host.getByLabel("Bot token").fill(SLACK_BOT_TOKEN);
  await press(host, "Save");
  await expect(host.getByRole("button", { name: "Test the connection" })).toBeVisible();
  await expect(host.getByText("Make the app")).toBeHidden();
  await inspect(host, "slack");

  await slack.until(() => slack.sockets.size > 0);
  const ana = slack.person("Ana");
  await ana.command("Where shall we eat?");
  await slack.until(() => slack.transcript().includes("Blue Hat:"));
  const typo = await ana.say("Nodles");
  const ben = slack.person("Ben");
  await ben.press("Add an option");
  await ben.submit({ text: "Soup" });
  await host.getByRole("link", { name: "Home" }).click();
  await host.getByRole("link", { name: "Where shall we eat?" }).click();
  await expect(host.getByText("Held in Slack, in #team-c1")).toBeVisible();
  await expect(host.getByText("From Ben")).toBeVisible();
  await ana.edit(typo, "Noodles");
  await expect(posts(host)).toHaveText(["Nodles", "Noodles"]);
  await expect(host.getByText("Ana edited this post")).toBeVisible();
  await expect(host.getByRole("button", { name: "Show it again" })).toBeHidden();
  await ben.press("Leave me out");
  await ben.confirm();
  await expect(inChat(host, "Someone who withdrew joined")).toBeVisible();
  await expect(host.getByText("(erased)")).toBeHidden();
  await inspect(host, "slack-discussion");
  await press(host, "Pause");
  await slack.until(() => slack.transcript().includes("The discussion is paused"));

  await host.getByRole("link", { name: "Slack" }).click();
  await press(host, "Disconnect");
  await slack.until(() => slack.sockets.size === 0);
  slack.close();
});
