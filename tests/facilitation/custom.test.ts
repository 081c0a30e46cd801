import { expect, test } from "vitest";
import { startRoom } from "../support/story";

const start = (settings, model) =>
  startRoom({ facilitator: "custom", settings: { name: "Ada", ...settings }, model });
const counting = () => {
  let calls = 0;
  return () => ({ note: "Why", text: `Post ${++calls}` });
};

test("it follows its prompt at its interval, and answers to its name", async () => {
  const room = await start({ prompt: "PROMPT-MARKER", intervalSec: 90 }, counting());
  const question = await room.say(100, "Otter", "Ada, what next?");
  await room.until(200);
  expect(room.own()).toMatchObject([
    { t: 91, trigger: "tick", text: "Post 1" },
    { t: 101, trigger: "mention", replyTo: question },
    { t: 181, trigger: "tick" },
  ]);
  expect(room.asked[0].system).toMatch(/^PROMPT-MARKER/);
  expect(room.turns[0]).toMatchObject({ outcome: "posted", reasoning: "Why" });
});

test("one that does not answer is not held up by a question", async () => {
  const room = await start({ answers: false }, counting());
  await room.say(10, "Otter", "Ada, what next?");
  await room.until(70);
  expect(room.own()).toMatchObject([{ t: 61, trigger: "tick" }]);
});

test.each([
  [true, "silent"],
  [false, "failed"],
])("with mayStaySilent %s, silence is logged as %s", async (mayStaySilent, outcome) => {
  const room = await start({ mayStaySilent }, () => ({ text: null }));
  await room.until(70);
  expect(room.turns).toMatchObject([{ outcome }]);
  expect(room.asked[0].user.includes("you must post")).toBe(!mayStaySilent);
  expect(JSON.stringify(room.asked[0].schema).includes("null")).toBe(mayStaySilent);
});

test("a question is answered even when the model hangs", async () => {
  const room = await start({}, "hangs");
  await room.say(10, "Otter", "Ada, what next?");
  await room.until(25);
  expect(room.own()).toMatchObject([{ trigger: "mention", engine: "script" }]);
});
