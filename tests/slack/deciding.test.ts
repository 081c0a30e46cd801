import { expect, test } from "vitest";
import { byFacilitator } from "@/core/room/events";
import { languageOf } from "@/server/platform/language";
import { bestDatabase, openServices } from "../support/databases";
import { dump, exported } from "../support/datasets";
import { connect, facilitate, marksOf, modelSays, workspace } from "./workspace";

test("three people go from the command to a ratified decision with Six Hats, with every event sent twice", async () => {
  const { slack, settings, services, host, people, roomId, room, shows, said } = await workspace();
  const [ana, ben, chiyo] = people;
  if (bestDatabase === "postgres") {
    connect(await openServices(settings));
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
    "Milliner: The group decided\nThe canteen\nConfirmed by 3 of 3 present\nThe discussion ends once",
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
    expect(JSON.stringify(args.blocks ?? [])).not.toMatch(/mrkdwn|<[!@]|@here|"link"/);
    if (method === "chat.postMessage")
      expect(args).toMatchObject({ unfurl_links: "false", unfurl_media: "false" });
  }
}, 90_000);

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
  await shows("A proposal ended the time for answers. Nobody answered");
}, 60_000);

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
