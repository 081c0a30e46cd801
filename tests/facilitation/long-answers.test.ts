import { expect, test } from "vitest";
import { words } from "@/core/basics/text";
import { eager, fresh } from "../support/replies";
import { startRoom } from "../support/story";

const isRewrite = ({ user }) => user.startsWith("Rewrite");

/** A model that answers with `long`, and with `shorter` when it is asked to rewrite that. */
async function answer(long, shorter, { to = "Facilitator", ...choices } = {}) {
  const model = (asked) =>
    isRewrite(asked) ? { text: shorter } : { ...eager(asked), text: long, reply: long };
  const room = await startRoom({ model, ...choices });
  await room.say(10, "Otter", `${to}, is the museum open?`);
  await room.until(25);
  return { post: room.own("mention")[0], rewrites: room.asked.filter(isRewrite).length };
}

test.each([
  ["six-hats", "Facilitator"],
  ["koala-reactive", "Koala"],
  ["yes-and", "Engineer"],
])("%s asks once for a shorter answer", async (facilitator, to) => {
  expect(await answer(fresh(500), "Until five.", { facilitator, to })).toMatchObject({
    post: { engine: "model", text: "Until five." },
    rewrites: 1,
  });
});

test("an answer that fits is not rewritten", async () => {
  expect(await answer("Yes.", "No.")).toMatchObject({ post: { text: "Yes." }, rewrites: 0 });
});

test.each([
  ["is no shorter", fresh(200), 1],
  ["is a pass", "Good", 1],
  ["would come too late", "Until five.", 9],
])(
  "if the second try %s, the first ends after a whole sentence",
  async (_, shorter, latencySec) => {
    const { post } = await answer(`It is open. Until five. And ${fresh(200)}.`, shorter, {
      latencySec,
    });
    expect(post).toMatchObject({ engine: "model", text: "It is open. Until five. …" });
  },
);

test("one endless sentence is cut at the limit", async () => {
  const settings = { gate: { answerWords: 40 } };
  const { post } = await answer(fresh(45), fresh(45), { settings });
  expect(words(post.text)).toHaveLength(40);
  expect(post.text).toMatch(/…$/);
});

test("a long post that nobody asked for is dropped without a second call", async () => {
  const room = await startRoom({ model: (asked) => ({ ...eager(asked), text: fresh(50) }) });
  await room.chat(5, 95);
  expect(room.turns).toContainEqual(expect.objectContaining({ detail: "word-limit" }));
  expect(room.asked.filter(isRewrite)).toEqual([]);
});
