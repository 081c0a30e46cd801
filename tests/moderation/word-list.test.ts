import { expect, test } from "vitest";
import { looksAbusive } from "@/server/moderation/word-list";

test.each([
  "Priya is a stupid loser",
  "LOSERS",
  "what a l0ser",
  "looooser",
  "l o s e r",
  "ｌｏｓｅｒ",
  "lo\u200bser",
  "*idiot*",
  "stüpid",
  "fuuuck this",
  "sh1t",
  "Sam is so ugly",
  "nobody likes you",
  "kys",
  "田中はバカだ",
  "田中はﾊﾞｶ",
  "お前なんか死ね",
  "佐藤きもい",
  "やりまん",
])("%s is flagged, each time", (text) => {
  expect([looksAbusive(text), looksAbusive(text)]).toEqual([true, true]);
});

test.each([
  "Let us assess the class trip to Scunthorpe",
  "Animal welfare, and the slave trade",
  "Shiitake in the cockpit",
  "Fukuda, Yamashita, Analisa, Tang and Ho",
  "That would kill two birds with one stone",
  "It costs 455, or $55",
  "I disagree, that is wrong",
  "バカンスに行きたい",
  "カステラとマグロが嫌いな女の子",
  "ファンタジー映画ばかり見る",
  "高いしね",
])("%s is not", (text) => {
  expect(looksAbusive(text)).toBe(false);
});

test("a word of the question is no abuse in its own discussion, but others still are", () => {
  const question = "When should sex education begin?";
  expect(looksAbusive("Sex education from ten")).toBe(true);
  expect(looksAbusive("Sex education from ten", question)).toBe(false);
  expect(looksAbusive("Sex education from ten, you idiot", question)).toBe(true);
});
