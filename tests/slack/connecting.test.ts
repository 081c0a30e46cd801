import { expect, onTestFinished, test, vi } from "vitest";
import { keepSlackConnected } from "@/server/transport/slack";
import { freshServices } from "../support/databases";
import { dump } from "../support/datasets";
import { startSlack } from "../support/slack-server";
import { connect, workspace } from "./workspace";

test("a wrong token, a missing scope and a channel that the app is not in each say what to do", async () => {
  const { slack, services, host, people } = await workspace();
  const { SLACK_APP_TOKEN: appToken, SLACK_BOT_TOKEN: botToken } = slack.settings;
  const { owner } = (await host("readSlack")).value;
  const save = (tokens) => host("saveSlack", { owner, capUsd: "5", ...tokens });
  expect((await save({ appToken: botToken, botToken })).error).toContain("must begin with xapp-");
  expect((await save({ appToken: "xapp-wrong", botToken })).error).toMatch(
    /app-level token did not work.*Copy it again/,
  );
  expect(await slack.person("Dara", "C9").command("Lunch?")).toContain("/invite @Milliner");
  slack.scopes.shift();
  expect(await people[0].command("Lunch?")).toContain("lacks commands");
  slack.scopes.push("commands");
  slack.revoked = true;
  expect(await people[0].command("Lunch?")).toContain("paste new tokens");
  expect((await host("readSlack")).value.trouble).toContain("Copy it again");
  slack.revoked = false;
  expect(await services.db.room.count()).toBe(0);

  expect((await save({ appToken: ` ${appToken}\n`, botToken })).value).toContain(
    "Both tokens work",
  );
  expect((await host("readSlack")).value).toMatchObject({
    from: "console",
    capUsd: 5,
    trouble: undefined,
  });
  expect(JSON.stringify(await dump(services))).not.toContain(botToken);
}, 60_000);

test("a node with no app reads the tokens once, and again when they are saved or removed", async () => {
  const slack = await startSlack({ gapMs: 25 });
  onTestFinished(slack.close);
  const { SLACK_APP_TOKEN: appToken, SLACK_BOT_TOKEN: botToken, SLACK_API_URL } = slack.settings;
  const { services, owner, act } = await freshServices({ SLACK_API_URL });
  const reads = vi.spyOn(services.slackApp, "tokens");
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const stop = keepSlackConnected(services, 30);
  await vi.waitFor(() => expect(vi.getTimerCount()).toBeGreaterThan(0));
  await vi.advanceTimersByTimeAsync(3_000);
  await stop();
  vi.useRealTimers();
  expect(reads).toHaveBeenCalledTimes(1);

  connect(services);
  await act("saveSlack", { owner: owner.id, capUsd: 5, appToken, botToken });
  await slack.until(() => slack.sockets.size === 1);
  await act("disconnectSlack");
  await slack.until(() => slack.sockets.size === 0);
});
