import { expect, onTestFinished, test, vi } from "vitest";
import { byClock, byFacilitator } from "@/core/room/events";
import { measure } from "@/server/analysis/measures";
import { words } from "@/server/transport/slack/blocks";
import { Workspace } from "@/server/transport/slack/workspace";
import { dump } from "../support/datasets";
import { connect, modelSays, workspace } from "./workspace";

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
  const withheld = async () => (await room()).posts.map((post) => post.withheld?.why);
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

/** How Milliner writes this text into a message, with ¦ for each invisible joiner. */
const written = (text) =>
  words(undefined, text).elements[0].elements[0].text.replaceAll("\u2060", "¦");

test.each([
  "https://example.org/a.b?c=d:e#top",
  "See www.example.org/@ana/#/1 at 10:30, or write to ana@example.org",
  "https://example.org/?to=@here",
])("%s can be copied from a message as it was typed", (text) => {
  expect(written(text)).toBe(text);
});

test.each([
  ["<!channel> <@U1> @here #general", "<¦!channel> <¦@¦U1> @¦here #¦general"],
  ["https://example.org/<!here> _@everyone", "https://example.org/<¦!here> _@¦everyone"],
  ["<https://example.org|your bank>", "<¦https://example.org|your bank>"],
  ["https://example.org/と@here", "https://example.org/と@¦here"],
])("%s mentions nobody", (text, expected) => {
  expect(written(text)).toBe(expected);
});

test("a backlog is compared with its room once, and a post that is hidden while it waits is never sent", async () => {
  const { slack, services, host, people, roomId, shows, disconnect } = await workspace();
  await people[0].command("Where shall we eat?");
  await shows("Milliner records this channel");
  await disconnect();
  const discussion = await roomId();
  const receipts = [];
  for (let number = 1; number <= 30; number++)
    receipts.push(
      await services.rooms.submit(discussion, byFacilitator, modelSays(`Idea ${number}.`)),
    );
  const comparisons = vi.spyOn(Workspace.prototype, "shown");
  onTestFinished(() => comparisons.mockRestore());
  connect(services);
  await shows("Idea 1.");
  await host("commandDiscussion", {
    discussion,
    command: { type: "hide-post", post: receipts.at(-1).seq },
  });
  await shows("This post was hidden by the host.");
  expect(slack.transcript()).toContain("Idea 29.");
  expect(JSON.stringify(slack.calls)).not.toContain("Idea 30.");
  // At the start, after the hide, and perhaps at the end.
  expect(comparisons.mock.calls.length).toBeLessThanOrEqual(3);
}, 60_000);
