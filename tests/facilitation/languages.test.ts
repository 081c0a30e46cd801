import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { acceptance } from "@/core/room/offers";
import { filledIn, languageCodes, languageOf } from "@/server/platform/language";
import { hatReply } from "../support/replies";
import { startRoom } from "../support/story";

const leaves = (value, path = "") =>
  typeof value === "object" && !Array.isArray(value)
    ? Object.entries(value).flatMap(([key, inner]) => leaves(inner, `${path}.${key}`))
    : [[path, value]];

const argumentsOf = (text) =>
  new Set(
    [...String(text).matchAll(/(?<!(?:yes|one|other|=0) )\{([a-z]\w+)[,}]/g)].map(
      ([, name]) => name,
    ),
  );

test.each(languageCodes.filter((code) => code !== "en"))(
  "%s has every message, and asks for no value that English lacks",
  (code) => {
    const [english, other] = ["en", code].map(
      (each) => new Map(leaves(JSON.parse(readFileSync(`messages/${each}.json`, "utf8")))),
    );
    expect([...other.keys()].sort()).toEqual([...english.keys()].sort());
    const unknown = [...other].flatMap(([key, text]) =>
      [...argumentsOf(text)]
        .filter((name) => !String(english.get(key)).includes(`{${name}`))
        .map((name) => `${key} ${name}`),
    );
    expect(unknown).toEqual([]);
    expect(new Set(other.get(".pseudonyms")).size).toBeGreaterThanOrEqual(40);
  },
);

test("a translation that lacks a message, or has it in another shape, gets the English one", () => {
  const english = {
    room: { send: "Send", phase: { final: "Final call" } },
    names: ["Otter"],
    added: "New",
  };
  expect(filledIn({ room: { send: "Senden", phase: "Phase" }, names: ["Dachs"] }, english)).toEqual(
    {
      room: { send: "Senden", phase: { final: "Final call" } },
      names: ["Dachs"],
      added: "New",
    },
  );
});

test("a time is rounded to minutes only where that is near enough", () => {
  expect([150, 170, 590].map((seconds) => languageOf("en").duration(seconds * 1000))).toEqual([
    "2 minutes 30 seconds",
    "3 minutes",
    "10 minutes",
  ]);
});

test.each([
  ["en", "@facilitator what should we do next?", "Add options to the board"],
  ["en", "Facilitator, what now?", "Add options to the board"],
  ["en", "@facilitator what should we do about the rain?", "I can’t answer that"],
  ["en", "@facilitator what facts have we got so far?", "can’t sum up facts. Could one of you"],
  ["en", "@facilitator summarise what we know", "can’t sum up facts"],
  ["ja", "ファシリテーターさん、ここまでの事実をまとめて", "事実はまとめられません"],
  ["ja", "ファシリテーターさん、次は何をすればいいですか？", "案を一覧に追加"],
])("in %s the rule engine answers %s", async (language, question, answer) => {
  const room = await startRoom({ language, people: ["Otter", "Heron"] });
  await room.say(12, "Otter", question);
  await room.until("1:00");
  expect(room.own("mention")[0].text).toContain(answer);
});

test("in Japanese the rule engine offers options and answers, with no spaces to go by", async () => {
  const room = await startRoom({ language: "ja", people: ["タヌキ", "キツネ"] });
  await room.say(5, "タヌキ", "こんにちは。ボウリングはどうですか？");
  await room.say(9, "キツネ", "それはどうかな。温泉とかどう？");
  for (const offer of room.state.offers)
    await room.act(offer.seat, acceptance(room.state, offer).command);
  await room.say(12, "タヌキ", "ねえファシリテーターさん、まとめてください");
  await room.until("21:00");
  expect(room.own("mention")[0].text).toBe(
    "ボードの案は「ボウリング」、「温泉」です。抜けはありませんか？",
  );
  expect(
    room
      .own()
      .map(({ text }) => text)
      .join(),
  ).not.toMatch(/[a-z]{3}/);
});

test("the word limit holds in text without spaces", async () => {
  const posted = async (repeats) => {
    const room = await startRoom({
      language: "ja",
      model: () => hatReply({ text: "雨が降ったら困ることを考えましょう。".repeat(repeats) }),
    });
    await room.chat(5, 130);
    return room.own("tick").length;
  };
  expect([await posted(1), await posted(6)]).toEqual([1, 0]);
});
