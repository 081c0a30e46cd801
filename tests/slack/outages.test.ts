import { expect, onTestFinished, test } from "vitest";
import { byFacilitator } from "@/core/room/events";
import { readRoom } from "@/server/rooms/reader";
import { bestDatabase, freshServices, openServices } from "../support/databases";
import { dump, exported } from "../support/datasets";
import { serveReplies } from "../support/model-server";
import { eager, koalaReply } from "../support/replies";
import { startServer } from "../support/server";
import { startSlack } from "../support/slack-server";
import { thorough } from "../support/thorough";
import { connect, facilitate, marksOf, workspace } from "./workspace";

async function koalaModel() {
  const model = await serveReplies((asked) =>
    asked.schema?.properties?.decision ? koalaReply({ reaction: "👍" }) : eager(asked),
  );
  return { model, settings: { OPENAI_BASE_URL: model.url, OPENAI_API_KEY: "key" } };
}

const koalaIn = (slack, thread) =>
  slack.messages.filter(
    ({ username, thread_ts }) => username === "Koala" && thread_ts === thread.ts,
  );

test("a Koala discussion keeps a changed control, and every post once, through a dropped connection and a restart", async () => {
  const { model, settings: withModel } = await koalaModel();
  const { slack, settings, services, host, people, roomId, room, shows, said, disconnect } =
    await workspace(withModel);
  const [ana, ben, chiyo] = people;
  facilitate(services);
  slack.mishaps["chat.postMessage"] = ["lost-answer", "rate-limit", "lost-answer"];
  await ana.command();
  expect(
    await ana.submit({
      question: "What shall we name it?",
      facilitator: "Koala",
      minutes: "30",
      rule: "majority",
    }),
  ).toBeUndefined();
  await shows("sent to an AI model");
  await ben.press("Adjust the AI");
  await ben.submit({ placement: "in a thread" });
  await shows("Benedikt changed the AI: Posts in a thread");
  const [typo, regret] = [await ben.say("Call it Hatr"), await ben.say("A secret")];
  await slack.until(async () => (await said()).length === 2);

  slack.drop();
  const asked = await chiyo.say(`<@${slack.botUser}> what do you think?`);
  await ana.say("In a thread", typo);
  await ben.edit(typo, "Call it Hatter");
  await ben.delete(regret);
  await ben.react(asked, "heart");
  slack.offline = false;
  await slack.until(() => koalaIn(slack, asked).length > 0);
  await slack.until(async () =>
    (await room()).posts.some(({ reactions }) => reactions?.["❤️"]?.length),
  );
  expect(await said()).toEqual(["Call it Hatter", "@Milliner what do you think?", "In a thread"]);
  expect(JSON.stringify(await dump(services))).not.toContain("A secret");

  const discussion = await roomId();
  expect((await host("readDiscussion", { discussion })).ok).toBe(true);
  expect((await exported(services, discussion)).everything()).not.toContain("Call it Hatr");
  const reaction = { agent: "koala", post: (await room()).lastPersonPost.seq, emoji: "✅" };
  await services.rooms.submit(discussion, byFacilitator, { type: "facilitate", reaction });
  await slack.until(() =>
    slack.messages.some(({ reactions }) => reactions?.[0].name === "white_check_mark"),
  );

  await disconnect();
  await slack.until(() => slack.sockets.size === 0);
  await ana.say("While it was down");
  if (bestDatabase === "postgres") connect(await openServices(settings));
  else connect(services);
  await slack.until(async () => (await said()).length === 4);
  slack.refresh();
  await ana.say("After a new socket");
  await slack.until(async () => (await said()).length === 5);
  expect(await room()).toMatchObject({
    controls: { placement: "thread" },
    setup: { durationSec: 1_800, rule: "majority" },
  });
  expect(koalaIn(slack, asked)).toHaveLength(1);
  expect(marksOf(slack)).toEqual([...new Set(marksOf(slack))]);

  await services.db.spending.updateMany({ data: { costUsd: 10 } });
  const calls = model.requests.length;
  await chiyo.say("Koala, and now?");
  await slack.until(async () => (await said()).length === 6);
  await slack.until(async () =>
    services.db.turn.count({ where: { roomId: await roomId(), fault: "cap" } }),
  );
  expect(model.requests).toHaveLength(calls);
  const { usd } = (await host("readSlack")).value;
  expect(usd).toBeGreaterThanOrEqual(10);
  expect((await host("deleteDiscussion", { discussion })).ok).toBe(true);
  expect((await host("readSlack")).value.usd).toBe(usd);
}, 90_000);

test.runIf(thorough)(
  "the built server, killed in the middle of a Koala discussion, catches up at Slack's own pace",
  async () => {
    const slack = await startSlack();
    onTestFinished(slack.close);
    const { settings, services } = await freshServices({
      ...slack.settings,
      ...(await koalaModel()).settings,
    });
    await services.close();
    const server = await startServer(settings);
    await slack.until(() => slack.sockets.size > 0);
    const ana = slack.person("Ana");
    await ana.command();
    await ana.submit({ question: "What shall we name it?", facilitator: "Koala" });
    await ana.press("Adjust the AI");
    await ana.submit({ placement: "in a thread" });
    await slack.until(() => slack.transcript().includes("Ana changed the AI"));
    await server.kill();
    await slack.until(() => slack.sockets.size === 0);
    const asked = await ana.say("Koala, what do you think?");
    const again = await server.restart();
    await slack.until(() => koalaIn(slack, asked).length > 0, 60_000);
    expect(await again.kill("SIGTERM")).toBe(0);
    expect(marksOf(slack)).toEqual([...new Set(marksOf(slack))]);
    expect(slack.tooFast).toBe(0);
    const { db, rooms } = await openServices(settings);
    const { posts } = await readRoom(rooms, (await db.slackRoom.findFirstOrThrow()).roomId);
    expect(posts.filter(({ kind }) => kind === "person")).toHaveLength(1);
  },
  180_000,
);
