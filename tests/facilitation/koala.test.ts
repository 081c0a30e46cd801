import { expect, test } from "vitest";
import { koalaReply } from "../support/replies";
import { startRoom } from "../support/story";

async function after(text, reply, options = {}) {
  const room = await startRoom({
    facilitator: "koala-proactive",
    model: () => koalaReply(reply),
    ...options,
  });
  await room.say(5, "Otter", text);
  await room.until("21:00");
  return room;
}

test("reactive Koala speaks only when named, and neither opens nor closes", async () => {
  const reactive = { facilitator: "koala-reactive" };
  const ignored = await after("Any ideas?", {}, reactive);
  expect([ignored.own(), ignored.asked]).toEqual([[], []]);
  for (const text of ["Koala any ideas", "@koala hello", "Let's ask the Koala"]) {
    expect((await after(text, {}, reactive)).own()).toMatchObject([
      { trigger: "mention", agent: "koala" },
    ]);
  }
});

test.each([
  ["often", 49, 0],
  ["often", 50, 1],
  ["sometimes", 74, 0],
  ["sometimes", 75, 1],
  ["rarely", 89, 0],
  ["rarely", 90, 1],
])("speaking %s, a value of %i makes %i posts", async (frequency, value, count) => {
  expect(
    (await after("Any ideas?", { value }, { settings: { controls: { frequency } } })).own(),
  ).toHaveLength(count);
});

test("a pass is silence, and its weighing is recorded", async () => {
  const room = await after("Any ideas?", { value: 99, decision: "pass" });
  expect(room.own()).toEqual([]);
  expect(room.turns).toMatchObject([
    { outcome: "silent", reasoning: "From Otter to all. Value 99, pass. Useful." },
  ]);
});

test("code forces a reply when it is named, and suppresses one meant for someone else", async () => {
  expect((await after("Koala, thoughts?", { value: 1, decision: "pass" })).own()).toHaveLength(1);
  const other = await after("Heron, thoughts?", { value: 100 });
  expect([other.own(), other.asked, other.turns[0].detail]).toEqual([
    [],
    [],
    "meant-for-someone-else",
  ]);
  expect((await after("Koala?", {}, { model: "down" })).own()).toMatchObject([
    { engine: "script" },
  ]);
});

test("a burst counts once, and a flood stops costing calls", async () => {
  const room = await startRoom({
    facilitator: "koala-proactive",
    model: () => koalaReply({ value: 0 }),
  });
  for (const t of [5, 6, 7]) await room.say(t, "Otter", "More");
  await room.until(20);
  expect(room.asked).toHaveLength(1);
  for (let t = 20; t < 600; t += 3) await room.say(t, "Otter", "More");
  expect(room.asked.length).toBeLessThan(32);
});

test("it can answer with an emoji alone", async () => {
  const room = await after("Thanks Koala", { move: "react", reaction: "👍" });
  expect(room.posts()).toMatchObject([{ reactions: { "👍": ["koala"] } }]);
});

test("it gives one idea at a time, but may list its top three when asked", async () => {
  const reply = "1. Picnic\n2. Bowling\n3. Karaoke";
  expect((await after("Any ideas?", { reply })).own()).toEqual([]);
  const asked = await after("Koala, your top three?", { reply });
  expect(asked.own()).toMatchObject([{ text: reply }]);
  expect(asked.asked[0].system).toMatch(/top three[\s\S]*what you can do/);
});

test("a summary that cites nothing is not posted", async () => {
  expect((await after("Hm", { move: "summarise", cites: [] })).own()).toEqual([]);
  expect((await after("Hm", { move: "summarise", cites: [6] })).own()).toMatchObject([
    { cites: [6] },
  ]);
});
