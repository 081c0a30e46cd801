import fc from "fast-check";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { TypedText } from "@/components/room/chat/typed-text";
import Markdown from "@/components/ui/markdown";

const html = (text, more) =>
  renderToStaticMarkup(
    createElement(TypedText, { text, mentionable: ["Otter", "Blue Hat"], ...more }),
  );
const entities = { "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#x27;": "'", "&amp;": "&" };
const onScreen = (markup) =>
  markup.replace(/<[^>]*>/g, "").replace(/&[#\w]+;/g, (entity) => entities[entity]);

test("any typed text keeps its characters on screen, but for the marks that became bold or code", () => {
  const marks = "* ** ` _ __ ~~ # > - + 1. 7) [ ] ( ) ]: ![ \\ < <b> &amp; | @ @Otter".split(" ");
  const piece = fc.oneof(
    fc.constantFrom(...marks, "**", "`", " ", " ", "\n", "    ", "https://a.example/", "。"),
    fc.constantFrom("word", "12", "川", "שלום", "👩‍👩‍👧"),
    fc.string({ unit: "grapheme", maxLength: 3 }),
  );
  let formatted = 0;
  const keepsAll = fc.property(fc.array(piece, { maxLength: 40, size: "max" }), (pieces) => {
    const markup = html(pieces.join(""));
    formatted += Number(/<(strong|code)>/.test(markup));
    const withMarks = markup.replace(/<\/?strong>/g, "**").replace(/<\/?code>/g, "`");
    expect(onScreen(withMarks)).toBe(pieces.join(""));
  });
  fc.assert(keepsAll, { seed: 15, numRuns: 3_000 });
  expect(formatted).toBeGreaterThan(10);
});

test.each([
  "6*7=42 and 2*4=8",
  "2**8 is less than 3**6",
  "(a+b)**2 and (a-b)**2",
  "2 ** 3 ** 4",
  "f**k this s**t",
  "I don`t think we can`t",
  ">9 people\n- 3 below zero\n+ 2 more\n# 1 choice",
  "2. lake\n9. zoo\n1. cinema",
  "[note]: bring water",
  "awww.so cute, www.www and me@www.a.example",
  "3*4*5, 2 *ab* 3 and *x*\n# of people",
  "__init__ and snake_case_name and ~~no~~",
  "C:\\new\\*.txt &amp; <b>",
])("%j is not formatting", (text) => {
  expect(html(text)).toMatch(/^<p [^>]*>[^<]*<\/p>$/);
  expect(onScreen(html(text))).toBe(text);
  expect(html(text, { byFacilitator: true })).toBe(html(text));
});

test.each([
  ["a **firm yes**.", "a <strong>firm yes</strong>."],
  ["やはり**『山』**ですね", "やはり<strong>『山』</strong>ですね"],
  ["try `a_b*c*`", "try <code>a_b*c*</code>"],
  ["(at https://a.example/_x_/y).", ">https://a.example/_x_/y</a>)."],
  ["https://a.example/Park_(city)を見て", ">https://a.example/Park_(city)</a>を見て"],
  ["see www.a.example/1.", 'href="https://www.a.example/1"'],
  ["**ask @blue hat**", ">@blue hat</span></strong>"],
])("%j is formatted", (text, part) => {
  expect(html(text)).toContain(part);
});

const markdown = (text) => renderToStaticMarkup(createElement(Markdown, { text }));

test("Markdown that nests without end is shown as it is", () => {
  for (const mark of [">", "- ", ">1. ", "> * "]) {
    const text = `Intro\n${mark.repeat(1_000)}end`;
    expect(onScreen(markdown(text))).toBe(text);
  }
});

test("a facilitator's italics, headings and citations are read", () => {
  const markup = html("## Where you are\nA *firm* no to [1, 2] or 3 [2, 7]", {
    byFacilitator: true,
    cited: 2,
  });
  expect(markup.replace(/ (?:class|type)="[^"]*"/g, "")).toBe(
    "<p><strong>Where you are</strong>\nA <em>firm</em> no to [1, 2] or 3 [<button>2</button>, 7]</p>",
  );
});
