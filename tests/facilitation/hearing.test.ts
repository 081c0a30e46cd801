import { expect, test } from "vitest";
import { eager, koalaReply } from "../support/replies";
import { startRoom } from "../support/story";

test.each([
  ["How about the rooftop bar?", 0],
  ["Bowling?", 0],
  ["Could we go to the coast?", 0],
  ["I would like a picnic", 0],
  ["温泉はどうですか？", 0],
  ["What do you mean?", 1],
  ["Sorry, how long do we have?", 1],
  ["please explain", 1],
  ["どういう意味ですか？", 1],
])("%j in reply to the opening gets %i answers", async (text, count) => {
  const room = await startRoom();
  await room.say(5, "Otter", text, room.own("opening")[0].seq);
  await room.until(25);
  expect(room.own("mention")).toHaveLength(count);
});

test.each([
  ["Koala, how do we get staff to speak up?", "model"],
  ["Koala, what are the risks? Keep it short.", "model"],
  ["Koala, keep it short: list three risks", "model"],
  ["Koala, should managers talk less?", "model"],
  ["Koala, is it safe? Please be brief", "model"],
  ["Koala, could you please talk less?", "script"],
  ["Thanks Koala. Keep it shorter", "script"],
  ["Koala only speak when we ask", "script"],
])("%j is met by the %s", async (text, engine) => {
  const room = await startRoom({
    facilitator: "koala-reactive",
    model: eager,
    controlAccess: "anyone",
  });
  await room.say(5, "Otter", text);
  await room.until(25);
  expect(room.own()).toMatchObject([{ engine }]);
  expect(Boolean(room.state.proposal)).toBe(engine === "script");
});

test.each([
  ["Koala, sum up for us", "In short: a picnic.", ["In short: a picnic."]],
  ["Koala, sum up for us", "", [expect.stringContaining("could not get an answer")]],
  ["Thanks, Koala", "You are welcome", []],
])("%j gets words if it asks for something", async (text, reply, posted) => {
  const room = await startRoom({
    facilitator: "koala-reactive",
    model: () => koalaReply({ move: "react", reaction: "👍", reply }),
  });
  await room.say(5, "Otter", text);
  await room.until(25);
  expect(room.own().map((post) => post.text)).toEqual(posted);
});

test("naming two personas gets both, each time", async () => {
  const room = await startRoom({
    facilitator: "yes-and",
    model: eager,
    settings: { controls: { mode: "asked" } },
  });
  await room.say(5, "Otter", "Engineer and Designer, what would you build?");
  await room.say(5.5, "Heron", "Sage, where are we?");
  await room.say(30, "Otter", "Engineer and Designer, why?");
  await room.until(60);
  expect(room.own().map(({ agent }) => agent)).toEqual([
    "designer",
    "engineer",
    "sage",
    "designer",
    "engineer",
  ]);
});

test("a persona and instructions reach the model once they are agreed, and leave it when they are hidden", async () => {
  const room = await startRoom({
    facilitator: "koala-reactive",
    model: eager,
    controlAccess: "vote",
  });
  const prompt = async (t) => {
    await room.say(t, "Lynx", "Koala, what next?");
    await room.until(t + 5);
    return room.asked.at(-1).user;
  };
  const written = { persona: "A wary treasurer", instructions: 'Stay under "£50"' };
  await room.act("Otter", { type: "change-controls", change: {}, written });
  expect(await prompt(5)).not.toContain("treasurer");
  await room.act("Heron", { type: "answer-proposal", proposal: room.state.proposal.id, yes: true });
  expect(await prompt(15)).toMatch(
    /persona.*"A wary treasurer"\n.*instruction.*"Stay under \\"£50\\""/,
  );
  await room.staff({ type: "hide-phrase", phrase: room.state.controls.persona });
  await room.staff({ type: "change-controls", change: {}, written: { instructions: "" } });
  expect(await prompt(25)).not.toMatch(/treasurer|£50/);
});

test.each([
  ["koala-reactive", "en", "so @Facilitator,", "koala"],
  ["koala-reactive", "ja", "＠ファシリテーター", "koala"],
  ["yes-and", "ja", "@facilitator", "sage"],
  ["koala-reactive", "en", "the facilitator, or me@facilitator.example,", undefined],
  ["timed", "en", "@facilitator", undefined],
])("with %s in %s, %j is answered by %s", async (facilitator, language, call, agent) => {
  const room = await startRoom({ facilitator, language, model: eager });
  await room.say(1, "Otter", `${call} what is missing?`);
  await room.until(15);
  expect(room.own("mention")[0]?.agent).toBe(agent);
  expect(Boolean(room.state.setup.contact)).toBe(facilitator !== "timed");
});
