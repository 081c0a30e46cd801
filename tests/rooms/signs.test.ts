import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { NextIntlClientProvider } from "next-intl";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { MissedPost } from "@/components/room/chat/missed-post";
import { PostRow } from "@/components/room/chat/post-row";
import { ActionsContext } from "@/components/room/parts/context";
import { wordingIn } from "@/server/platform/language";
import { openTown, wordsOf } from "../report/town";
import { freshServices } from "../support/databases";
import { exported } from "../support/datasets";
import { eager, hatReply, koalaReply } from "../support/replies";
import { startRoom } from "../support/story";

const operand = fc.oneof(
  fc.nat(99).map(String),
  fc.constantFrom("x", "co_op", "(a+b)", "2.5", "£7", "40%", "_n_", "[3]", "<i>", "&lt;", "\\"),
);
const operator = fc.constantFrom(..."* ** _ __ - + = < > / ^ ~ ~~ # | & \\ \\* ]: .".split(" "));
const lineStart = fc.constantFrom(
  "",
  ">",
  "> ",
  "- ",
  "+ ",
  "* ",
  "# ",
  "## ",
  "7. ",
  "3) ",
  "[1]: ",
);
const step = fc
  .tuple(operator, fc.constantFrom("", " "), operand)
  .map(([sign, gap, next]) => `${gap}${sign}${gap}${next}`);
/** Sums and comparisons, under the marks that begin a list, a quotation or a heading in Markdown. */
const sum = fc
  .tuple(lineStart, fc.nat(999), fc.array(step, { minLength: 1, maxLength: 4 }))
  .map(([start, first, steps]) => `${start}${first}${steps.join("")}`);
const sums = fc.array(sum, { minLength: 1, maxLength: 3 }).map((lines) => lines.join("\n"));

const entities = { "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#x27;": "'", "&amp;": "&" };
const decoded = (text) => text.replace(/&[#\w]+;/g, (entity) => entities[entity] ?? entity);
const names = { of: (id) => id, list: String, simulated: () => false, all: [] };

function onScreen(Part, props) {
  const part = createElement(
    ActionsContext,
    { value: {} },
    createElement(Part, { names, ...props }),
  );
  const { messages } = wordingIn();
  const page = createElement(
    NextIntlClientProvider,
    { locale: "en", timeZone: "UTC", messages },
    part,
  );
  return decoded(renderToStaticMarkup(page).replace(/<[^>]*>/g, ""));
}

/** As a post, above a reply to it, and in the bar that tells of a post on another tab. */
function expectShown(post, text) {
  const reply = { seq: 999, at: 0, by: "Otter", kind: "person", text: "Yes" };
  expect(onScreen(PostRow, { post })).toContain(text);
  if (post.text.length > 120) return;
  expect(onScreen(PostRow, { post: reply, parent: post })).toContain(text);
  expect(onScreen(MissedPost, { post })).toContain(text);
}

const holds = (arbitrary, check, numRuns) =>
  fc.assert(fc.asyncProperty(arbitrary, check), { seed: 31, numRuns });

test("an announcement and a model's answer lose no sign or digit, in the room or in a preview", () =>
  holds(
    sums,
    async (text) => {
      const room = await startRoom({
        facilitator: "koala-reactive",
        model: () => koalaReply({ reply: text }),
      });
      await room.staff({ type: "announce", text });
      await room.say(1, "Otter", "@facilitator what does that come to?");
      await room.until(10);
      const [announcement, , answer] = room.state.posts;
      expect([announcement.kind, answer.voice.engine]).toEqual(["announcement", "model"]);
      for (const post of [announcement, answer]) expectShown(post, text);
    },
    100,
  ));

test("nor does an option that a script reads out, or a model's closing summary", () =>
  holds(
    sum,
    async (text) => {
      const model = (request) =>
        request.schema?.properties.standing
          ? { ...eager(request), standing: { ...eager(request).standing, text } }
          : hatReply({ move: "pass" });
      const room = await startRoom({ model, minutes: 1 });
      await room.say(1, "Otter", "Some figures");
      await room.act("Otter", { type: "add-option", text });
      await room.until(90);
      const quoting = room.own().filter((post) => post.quotes || post.move === "close");
      expect(quoting.at(-1).engine).toBe("model");
      for (const post of quoting) expectShown(post, text);
    },
    25,
  ));

test("nor do the transcript, the dataset and the report", async () => {
  const { services, owner, act } = await freshServices();
  const town = await openTown({ services, owner });
  const room = await town.meet();
  const texts = fc.sample(sum, { seed: 31, numRuns: 12 });
  for (const [index, text] of texts.entries()) {
    await room.act("host", { type: "announce", text });
    const voice = { agent: "blue", engine: "model" };
    const post = { text, voice, cause: { trigger: "tick", move: "compare" } };
    await services.rooms.submit(room.id, "facilitator", { type: "facilitate", post });
    await room.back(index % 3, await room.raise(index % 3, text), `Since ${text}`);
  }
  await room.end();

  const twice = texts.flatMap((text) => [text, text]);
  const unguarded = (rows) => rows.map(({ text }) => text.replace(/^'/, ""));
  const { file } = (await act("downloadTranscript", { discussion: room.id })).value;
  expect(unguarded(parse(file, { bom: true, columns: true })).slice(0, -1)).toEqual(twice);
  const data = await exported(services, town.study);
  expect(unguarded(data.table("posts"))).toEqual(twice);
  const report = decoded(wordsOf((await act("downloadReport", { study: town.study })).value));
  for (const text of texts) {
    expect(data.text("transcript.txt")).toContain(`(model): ${text}\n`);
    expect(report).toContain(`Since ${text}`);
  }
});
