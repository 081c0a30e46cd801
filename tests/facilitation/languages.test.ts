import { expect, test } from "vitest";
import { acceptance } from "@/core/room/offers";
import { languageCodes, languageOf } from "@/server/platform/language";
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
      (each) => new Map(leaves(languageOf(each).catalogue)),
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
