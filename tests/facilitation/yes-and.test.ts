import { expect, test } from "vitest";
import { fresh } from "../support/replies";
import { startRoom } from "../support/story";

function personas(confidence, says = () => ({})) {
  return ({ system, schema }) => {
    const name = /Your name is ([\w ]+)\./.exec(system)?.[1];
    if (schema.properties.confidence)
      return { topic: "Topic", intent: "Intent", confidence: confidence[name] ?? 0 };
    return { text: `${fresh()}.`, nominate: null, cites: [6], ...says(name) };
  };
}

async function after(text, model, options = {}) {
  const room = await startRoom({ facilitator: "yes-and", people: ["Otter"], model, ...options });
  await room.say(5, "Otter", text);
  await room.until(120);
  return room;
}

const turns = (room) => room.own().map(({ agent, move }) => `${agent} ${move}`);

test("the most confident speaks and may continue, until the floor returns to people", async () => {
  const room = await after("An app for allotments", personas({ Designer: 8, Engineer: 9 }));
  expect(turns(room)).toEqual([
    "engineer self-selected",
    "engineer continued",
    "engineer continued",
  ]);
  expect(room.own()[0].passed).toEqual(["designer", "ml-researcher"]);
  expect(room.turns[0].reasoning).toContain("Designer: confidence 8. Topic / Intent");
});

test("a confidence of 7 is not above the threshold", async () => {
  expect((await after("An app", personas({ Designer: 7 }))).own()).toEqual([]);
});

test("a tie is settled by the seed", async () => {
  const first = async (id) =>
    (await after("An app", personas({ Designer: 9, Engineer: 9 }), { id })).own()[0].agent;
  const winners = await Promise.all([..."abcdefgh"].map(first));
  expect(new Set(winners)).toEqual(new Set(["designer", "engineer"]));
  expect(await Promise.all([..."abcdefgh"].map(first))).toEqual(winners);
});

test("nomination by a person or a persona overrides the threshold", async () => {
  const room = await after(
    "Designer, what first?",
    personas({}, (name) => ({ nominate: name === "Designer" ? "ML Researcher" : null })),
  );
  expect(turns(room)).toEqual(["designer nominated", "ml-researcher nominated"]);
});

test("an interjection drops the pending turn", async () => {
  const room = await startRoom({
    facilitator: "yes-and",
    model: personas({ Designer: 9 }),
    latencySec: 3,
  });
  await room.say(5, "Otter", "An app");
  await room.say(12, "Heron", "Wait");
  await room.until(15);
  expect(room.own()).toEqual([]);
  expect(room.turns).toMatchObject([{ outcome: "stale", detail: "interjection" }]);
});

test("a post over 50 words is dropped", async () => {
  const counts = [];
  for (const words of [50, 51])
    counts.push(
      (
        await after(
          "An app",
          personas({ Designer: 9 }, () => ({ text: fresh(words) })),
        )
      ).own().length,
    );
  expect(counts).toEqual([3, 0]);
});

test("the Sage speaks when summoned and at the end, and nobody follows it", async () => {
  const room = await after("Sage, sum up", personas({ Designer: 10 }));
  await room.until("21:00");
  expect(room.own().map(({ agent, trigger }) => `${agent} ${trigger}`)).toEqual([
    "sage mention",
    "sage closing",
  ]);
});

test("the linear design goes in order, with edited personas", async () => {
  const settings = {
    design: "linear",
    personas: [
      { name: "Chef", expertise: "Food." },
      { name: "Farmer", expertise: "Soil." },
    ],
  };
  expect(turns(await after("A menu", personas({}), { settings }))).toEqual([
    "chef in-order",
    "farmer in-order",
    "sage synthesise",
  ]);
});

test("personas are given their summary of the posts that no longer fit", async () => {
  const summary = "Otter began with an app for allotments.";
  const says = personas({ Designer: 9 });
  const model = (asked) => ({
    ...says(asked),
    summary: asked.user.includes("give summary") ? summary : null,
  });
  const room = await startRoom({ facilitator: "yes-and", model, budgetChars: 4_000 });
  await room.say(5, "Otter", "An app for allotments");
  await room.chat(20, 600, 20);
  const { user } = room.asked.at(-1);
  expect(user).not.toContain("An app for allotments");
  expect(user).toContain(summary);
});
