import { afterEach, expect, test } from "vitest";
import { byClock, byFacilitator } from "@/core/room/events";
import { measure } from "@/server/analysis/measures";
import { Runner } from "@/server/facilitation/runner";
import { Scheduler } from "@/server/facilitation/scheduler";
import { languageOf } from "@/server/platform/language";
import { readRoom } from "@/server/rooms/reader";
import { keepSlackConnected } from "@/server/transport/slack";
import {
  actingAs,
  addAccount,
  bestDatabase,
  emptyDatabase,
  openServices,
} from "../support/databases";
import { dump, exported } from "../support/datasets";
import { serveReplies } from "../support/model-server";
import { eager, koalaReply } from "../support/replies";
import { startServer } from "../support/server";
import { startSlack } from "../support/slack-server";
import { thorough } from "../support/thorough";

const endings = [];
afterEach(async () => {
  for (const end of endings.splice(0).reverse()) await end();
});

/** A node that talks to Slack forty times as fast as it really would. */
async function node(settings) {
  const services = await openServices(settings);
  const stop = keepSlackConnected(services, 30);
  endings.push(stop);
  return { ...services, stop };
}

function facilitate({ rooms, library, clock }) {
  const scheduler = new Scheduler(
    new Runner({ rooms, facilitator: library.loader(clock), typingUntil: () => 0 }),
  );
  endings.push(() => scheduler.stop());
}

async function workspace(more = {}) {
  const slack = await startSlack({ gapMs: 25 });
  endings.push(slack.close);
  const settings = { ...(await emptyDatabase(bestDatabase)), ...slack.settings, ...more };
  const services = await node(settings);
  const owner = await addAccount(services);
  await slack.until(() => slack.sockets.size > 0);
  const roomId = async () => (await services.db.slackRoom.findFirstOrThrow()).roomId;
  const room = async () => (await services.rooms.refresh(await roomId())).state;
  return {
    slack,
    settings,
    services,
    roomId,
    room,
    host: await actingAs(services, owner),
    people: ["Ana Okafor", "Benedikt", "Chiyo"].map((name) => slack.person(name)),
    shows: (words) => slack.until(() => slack.transcript().includes(words)),
    said: async () =>
      (await room()).posts
        .filter(({ kind, text, withheld }) => kind === "person" && text && !withheld)
        .map(({ text }) => text),
  };
}

const marksOf = ({ messages }) => messages.flatMap(({ blocks }) => blocks?.[0].block_id ?? []);

test("three people go from the command to a ratified decision with Six Hats, with every event sent twice", async () => {
  const { slack, settings, services, host, people, roomId, room, shows, said } = await workspace();
  const [ana, ben, chiyo] = people;
  if (bestDatabase === "postgres") {
    await node(settings);
    await slack.until(() => slack.sockets.size === 2);
  }
  slack.sendsTwice = true;
  const before = await ana.say("Before it began");
  expect(await ana.command("Where shall we eat?")).toBeUndefined();
  await shows("Milliner records this channel");
  expect(await ben.command("Another?")).toContain("already has a discussion");
  const discussion = await roomId();
  expect((await host("readDiscussion", { discussion })).value.slackChannel).toBe("#team-c1");
  const command = (command) => host("commandDiscussion", { discussion, command });

  await ben.say("In an older thread", before);
  await slack.otherBot("Build passed");
  const first = await ben.say("Noodles &amp; tea, <https://example.org|here>");
  await slack.until(async () => (await said()).length === 1);
  await chiyo.say(`<@${ben.id}> agreed, Benedikt`, first);
  await slack.until(async () => (await said()).length === 2);
  await ana.react(first, "+1::skin-tone-3");
  const post = await slack.until(async () =>
    (await room()).posts.find(({ reactions }) => reactions?.["👍"]?.length),
  );
  const pseudonym = (await room()).people[1].name;
  expect(await said()).toEqual([
    "Noodles & tea, here (https://example.org)",
    `@${pseudonym} agreed, Benedikt`,
  ]);
  expect(
    (await room()).posts.some(({ replyTo, kind }) => kind === "person" && replyTo === post.seq),
  ).toBe(true);

  // Nobody has a socket, and yet nobody is away and the go-round waits.
  await chiyo.press("Ask everyone");
  // Six Hats starts only now, or a go-round of its own could open before the one that was asked for.
  facilitate(services);
  await chiyo.submit({ hat: "Ideas" });
  await shows("write @Milliner whenever you want me");
  expect(slack.transcript()).not.toContain("@facilitator");
  await ana.press("Answer");
  await ana.submit({ text: "A picnic" });
  services.rooms.cached(discussion).state.setup.graceSec = 0;
  for (let check = 0; check < 3; check++) await services.attendance.check();
  await ben.press("Pass");
  await shows("Waiting for Chiyo.");
  expect(slack.transcript()).not.toContain("A picnic");
  await chiyo.press("Answer");
  await chiyo.submit({ text: "Dumplings" });
  await shows("Ana Okafor · My idea\nA picnic");

  const label = "<!channel> <@UBOT> @here https://example.org";
  for (const text of ["The canteen", label]) {
    await ana.press("Add an option");
    expect(await ana.submit({ text })).toBeUndefined();
  }
  await ben.press("Add an option");
  expect(await ben.submit({ text: "the canteen" })).toEqual({
    text: expect.stringContaining("already on the board"),
  });
  ben.form = undefined;
  await ben.press("Object", "<!channel>");
  await ben.submit({ text: "Too loud" });
  await shows("Objection from Benedikt\nBenedikt: Too loud");
  await chiyo.press("Give a reason, or change your stance");
  await chiyo.submit({ option: "<!channel>", stance: "Support", text: "Lively" });
  await shows("Chiyo: Lively");
  await command({ type: "announce", text: label });
  await shows(`Host\n${label}`);
  const announcement = (await room()).posts.find(({ kind }) => kind === "announcement");
  await command({ type: "hide-post", post: announcement.seq });
  await shows("Host\nThis post was hidden by the host.");
  await command({ type: "pause", paused: true });
  await ben.say("During the pause");
  await slack.until(() => ben.told.some((text) => text.includes("is paused")));
  await command({ type: "pause", paused: false });

  expect(await ana.press("Ready to finish")).toContain("ends with no consensus");
  await ana.press("Support", "The canteen");
  await ana.press("Propose as our decision", "The canteen");
  await ben.press("Confirm");
  await shows("2 of 3 confirmed");
  await chiyo.press("Confirm");
  await shows("The group decided\nThe canteen\nConfirmed by 3 of 3 present");
  await shows(
    "Milliner: The group decided\nThe canteen\nConfirmed by 3 of 3 present, with 3 expected\nThe discussion ends once",
  );
  for (const person of people) await person.press("Ready to finish", "ends once everyone");
  await shows("The discussion has ended");
  await ana.say("After it ended");

  expect((await host("listDiscussions", { page: 0 })).value.rows).toMatchObject([
    { outcome: "Decided: The canteen" },
  ]);
  expect((await host("listTurns", { discussion })).value.length).toBeGreaterThan(0);
  expect((await exported(services, discussion)).everything()).not.toMatch(/Okafor|Benedikt|Chiyo/);
  expect(JSON.stringify(await dump(services))).not.toMatch(
    /Before it|older thread|Build passed|During the|After it ended|UBENEDIKT/,
  );
  expect(marksOf(slack)).toEqual([...new Set(marksOf(slack))]);
  expect(slack.tooFast).toBe(0);
  expect(slack.calls.filter(({ error }) => error)).toEqual([]);
  for (const { method, args } of slack.calls.filter(({ method }) => method.startsWith("chat."))) {
    expect(args.text).not.toMatch(/<|@here|:\/\//);
    expect(JSON.stringify(args.blocks ?? [])).not.toMatch(/mrkdwn|<[!@]|@here|:\/\//);
    if (method === "chat.postMessage")
      expect(args).toMatchObject({ unfurl_links: "false", unfurl_media: "false" });
  }
}, 90_000);

async function koalaModel() {
  const model = await serveReplies((asked) =>
    asked.schema?.properties?.decision ? koalaReply({ reaction: "👍" }) : eager(asked),
  );
  endings.push(model.close);
  return { model, settings: { OPENAI_BASE_URL: model.url, OPENAI_API_KEY: "key" } };
}

/** A turn in which a model says this. */
const modelSays = (text, voice = {}) => ({
  type: "facilitate",
  post: {
    text,
    voice: { agent: "blue", engine: "model", ...voice },
    cause: { trigger: "post", move: "comment" },
  },
});

const koalaIn = (slack, thread) =>
  slack.messages.filter(
    ({ username, thread_ts }) => username === "Koala" && thread_ts === thread.ts,
  );

test("a Koala discussion keeps a changed control, and every post once, through a dropped connection and a restart", async () => {
  const { model, settings: withModel } = await koalaModel();
  const { slack, settings, services, host, people, roomId, room, shows, said } =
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

  await services.stop();
  await slack.until(() => slack.sockets.size === 0);
  await ana.say("While it was down");
  if (bestDatabase === "postgres") await node(settings);
  else endings.push(keepSlackConnected(services, 30));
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

test("an edit reads as its author's, and holds back nothing that the model wrote", async () => {
  const { slack, services, host, people, roomId, room, shows, said } = await workspace();
  const [ana] = people;
  await ana.command("What shall we name it?");
  await shows("Milliner records this channel");
  const typo = await ana.say("Call it Hatr");
  await slack.until(async () => (await said()).length === 1);
  const discussion = await roomId();
  await services.rooms.submit(discussion, byFacilitator, modelSays("A fine name"));
  await ana.edit(typo, "Call it Hatter");
  const withheld = async () => (await room()).posts.map((post) => post.withheld);
  await slack.until(async () => (await withheld())[0]);
  await host("commandDiscussion", {
    discussion,
    command: { type: "unhide", target: (await room()).posts[0].seq },
  });
  expect(await withheld()).toEqual(["edited", undefined, undefined]);
  expect(await services.reviews.barred(discussion)).toMatchObject([
    { text: "Call it Hatr", why: "edited" },
  ]);
  expect(measure(await room(), [], [])).toMatchObject({ peoplePosts: 1, peopleWords: 3 });
  const transcript = async (unmasked) =>
    (await services.datasets.transcript(discussion, unmasked)).value;
  expect(await transcript(true)).toMatch(/Call it Hatr.*,edited,|,edited,.*Call it Hatr/);
  expect(await transcript(false)).toMatch(/,edited,.*A fine name.*Call it Hatter/s);
  expect(await transcript(false)).not.toMatch(/Hatr|hidden/);

  // Deleting the message erases both wordings, and the model may have quoted the first.
  await ana.delete(typo);
  await slack.until(async () => (await room()).posts[2].text === undefined);
  expect(await withheld()).toEqual([undefined, "review", undefined]);
}, 60_000);

test("buttons answer the AI's held posts and proposed changes, and a proposal says why it closed a go-round", async () => {
  const { slack, services, people, roomId, room, shows } = await workspace();
  const [ana, ben] = people;
  await ana.command("Where shall we eat?");
  await ben.press("Take a seat");
  const id = await roomId();
  const turn = (command) => services.rooms.submit(id, byFacilitator, command);
  const isGone = (words) => slack.until(() => !slack.transcript().includes(words));

  await turn(modelSays("Never heard", { held: true }));
  await ana.press("No thanks");
  await shows("A suggestion was declined.");
  await turn(modelSays("Try the pier", { held: true }));
  await shows("has a suggestion.");
  expect(slack.transcript()).not.toContain("Try the pier");
  await ben.press("Show it");
  await shows("Try the pier");
  expect(JSON.stringify(slack.calls)).not.toContain("Never heard");

  await turn({ ...modelSays("Shall I be quieter?"), proposal: { frequency: "rarely" } });
  await shows("Shall I be quieter?\nBlue Hat proposes: Speaks rarely\n[Agree] [Keep as it is]");
  await ana.press("Keep as it is");
  await isGone("[Agree]");
  expect((await room()).controls.frequency).toBe("sometimes");
  await turn({ ...modelSays("Or only when asked?"), proposal: { mode: "asked" } });
  await ben.press("Agree");
  await shows("Benedikt changed the AI: Speaks only when asked");
  await isGone("[Agree]");

  await ana.press("Add an option");
  await ana.submit({ text: "The pier" });
  await turn({ ...modelSays("What else?"), goRound: "green" });
  await shows("Waiting for");
  await ana.press("Propose as our decision", "The pier");
  await shows("A decision was proposed, which closes the question to everyone. Nobody answered");
}, 60_000);

test("someone can opt out or withdraw, and a restore does not bring them back", async () => {
  const { slack, services, host, people, roomId, room, shows, said } = await workspace();
  const [ana, ben, chiyo] = people;
  await ana.command("Where shall we eat?");
  expect(await chiyo.press("Leave me out")).toMatch(/erase your name, words, votes.*objections/);
  expect(await services.db.withdrawal.count()).toBe(0);
  await chiyo.confirm();
  await slack.until(() => chiyo.told.length > 0);
  await chiyo.say("Not for the record");
  await ben.say("My own words");
  await ben.press("Add an option");
  await ben.submit({ text: "My own option" });
  await ana.say(`Thanks, Benedikt. <@${ben.id}> is right`);
  await shows("My own option");
  await slack.until(async () => (await said()).length === 2);

  // A restored database knows of a later withdrawal only from the list beside it.
  const [id, { seat }] = [await roomId(), (await room()).people[1]];
  await services.db.maskRule.createMany({
    data: ["own words", "Thanks"].map((text) => ({
      id: text.slice(0, 3),
      roomId: id,
      text,
      keep: false,
    })),
  });
  await services.withdrawalLists.add([{ id: `${id}_${seat}`, keepsPay: true }]);
  expect(await services.datasets.ready(id)).toMatchObject({ code: "not-ready" });
  expect(await services.withdrawals.finish()).toEqual({ erased: 1, failed: 0 });
  await slack.until(() => !slack.transcript().includes("My own option"));
  expect(slack.transcript()).not.toMatch(/\(erased\)|\[Support\]/);
  const { names } = (await host("readDiscussion", { discussion: id })).value;
  expect(Object.values(names)).toEqual(["Ana Okafor", "Someone who withdrew"]);
  const transcript = (await services.datasets.transcript(id, true)).value;
  expect(transcript).toContain("@Someone who withdrew is right");
  expect(transcript).not.toContain((await room()).people[1].name);
  expect(await services.db.maskRule.findMany()).toMatchObject([{ text: "Thanks" }]);
  await ben.say("My own words again");
  await ana.say("Still here");
  await slack.until(async () => (await said()).includes("Still here"));
  expect(JSON.stringify(await dump(services))).not.toMatch(/My own|Benedikt|Not for the|Chiyo/i);

  await services.rooms.submit(id, byClock, { type: "close", reason: "ended" });
  await shows("No consensus");
  await ana.press("Leave me out");
  await ana.confirm();
  await slack.until(() => ana.told.some((text) => text.includes("not ours to erase")));
  expect(await said()).toEqual([]);
}, 60_000);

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

test.runIf(thorough)(
  "the built server, killed in the middle of a Koala discussion, catches up at Slack's own pace",
  async () => {
    const slack = await startSlack();
    endings.push(slack.close);
    const settings = {
      ...(await emptyDatabase(bestDatabase)),
      ...slack.settings,
      ...(await koalaModel()).settings,
    };
    const setUp = await openServices(settings);
    await addAccount(setUp);
    await setUp.close();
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

test("a group that speaks Japanese picks its top three from a board that is too long for one message", async () => {
  const { slack, services, people, roomId, room } = await workspace();
  const [ana] = people;
  await ana.command();
  await ana.submit({ question: "どこで食べますか？", rule: "top 3", language: "日本語" });
  const [id, { seat }] = [await roomId(), (await room()).people[0]];
  for (let number = 10; number < 40; number++)
    await services.rooms.submit(id, seat, {
      type: "add-option",
      text: `案${number}${"あ".repeat(190)}`,
    });
  const { ui } = languageOf("ja");
  await slack.until(() => slack.transcript().includes(ui("slack.more", { count: 15 })));
  await ana.press(ui("board.propose"));
  expect(await ana.submit({ options: ["案10", "案39"] })).toEqual({
    options: ui("refusal.wrong-count"),
  });
  await ana.submit({ options: ["案10", "案38", "案39"] });
  await slack.until(() => slack.transcript().includes(ui("closing.decided")));
  expect((await room()).decision.options).toHaveLength(3);
  expect(slack.calls.filter(({ error }) => error)).toEqual([]);
}, 60_000);
