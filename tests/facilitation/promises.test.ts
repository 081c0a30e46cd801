import fc from "fast-check";
import { expect, test } from "vitest";
import { phaseAt } from "@/server/analysis/measures";
import { brokenPromises } from "../support/promises";
import { alarmed, content, eager, rambling, repetitive, stubborn } from "../support/replies";
import { startRoom } from "../support/story";

const people = ["Otter", "Heron", "Lynx"];
const questions = ["@facilitator is it raining?", "facilitator, help us", "blue hat?"];

const step = fc.record({
  afterSec: fc.oneof(
    { weight: 6, arbitrary: fc.integer({ min: 1, max: 25 }) },
    fc.integer({ min: 26, max: 200 }),
  ),
  who: fc.constantFrom(...people),
  does: fc.constantFrom(
    "post",
    "post",
    "post",
    "post",
    "propose",
    "ask",
    "reply",
    "type",
    "back",
    "vote",
    "reopen",
  ),
  pick: fc.nat(100),
});

async function perform(room, t, { who, does, pick }) {
  const { options, motion, lastFacilitatorPost } = room.state;
  if (does === "type") room.typing(t + (pick % 40));
  else if (does === "reopen" && pick < 30) await room.act(who, { type: "reopen" });
  else if (does === "vote" && motion) {
    for (const seat of people)
      await room.act(seat, { type: "vote", motion: motion.id, yes: pick > 30 });
  } else if (does === "back" && options[0]) {
    for (const seat of people)
      await room.act(seat, { type: "set-stance", option: options[0].id, stance: "back" });
  } else if (does === "propose") {
    await room.act(who, {
      type: "add-option",
      text: `Plan ${pick}`,
      post: await room.say(t, who, `How about plan ${pick}?`),
    });
  } else {
    const text = does === "ask" ? questions[pick % 3] : `Remark ${pick}`;
    await room.say(t, who, text, does === "reply" ? lastFacilitatorPost.seq : undefined);
  }
}

const models = {
  eager,
  alarmed,
  stubborn,
  rambling,
  repetitive,
  content,
  down: "down",
  hanging: "hangs",
  absent: undefined,
};

test.each(Object.keys(models))(
  "every promise holds over 20 minutes, with go-rounds or without, when the model is %s",
  async (name) => {
    const property = fc.asyncProperty(
      fc.array(step, { maxLength: 90, size: "max" }),
      fc.constantFrom(0.2, 3, 12),
      fc.boolean(),
      async (steps, latencySec, goRounds) => {
        const room = await startRoom({ model: models[name], latencySec, goRounds });
        let t = 0;
        for (const each of steps) {
          t += each.afterSec;
          if (t > 1_200) break;
          await room.until(t);
          await perform(room, t, each);
        }
        await room.until("25:00");
        const broken = brokenPromises({
          people: room
            .posts()
            .filter((post) => !post.voice)
            .map((post) => ({ t: post.t, asks: Boolean(post.to) })),
          own: room.own().map((post) => ({ ...post, phase: phaseAt(room.state, post.seq) })),
          goRounds: room.state.goRounds.map(({ openedAt, closed }) =>
            [openedAt, closed.at].map((at) => (at - room.state.startedAt) / 1000),
          ),
          size: 3,
          durationSec: 1_200,
        });
        expect(broken).toEqual([]);
        expect(JSON.stringify(await room.events())).not.toMatch(/Private rea/);
      },
    );
    await fc.assert(property, { seed: 7, numRuns: Number(process.env.PROPERTY_RUNS ?? 40) });
  },
);

test("the checker notices a facilitator that breaks them", async () => {
  const room = await startRoom({ facilitator: "six-hats-pilot", model: eager });
  await room.chat(5, 300);
  await room.until("21:00");
  const own = room.own().map((post) => ({ ...post, phase: "divergent" }));
  const broken = brokenPromises({
    people: room.posts().filter((post) => !post.voice),
    own,
    size: 3,
    durationSec: 1_200,
  });
  expect(broken.join()).toMatch(/opens.*keeps its distance/);
});
