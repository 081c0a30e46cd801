import { expect, test } from "vitest";
import { forget } from "@/server/privacy/masks/forgotten-terms";
import { Masker } from "@/server/privacy/masks/masker";
import { nameParts } from "@/server/privacy/masks/name-parts";
import { possibleNames } from "@/server/privacy/masks/names";
import { simple } from "@/server/privacy/masks/simplify";
import { prolificId } from "../support/study";

const known = {
  ids: ["s1234", "12"],
  names: ["Zoë de Müller", "山田 太郎", "Will Young", "Li Wei", "Sean O’Neil"],
  added: ["Al", "sam_k99", "Dan O'Brien", "Jose", "ward 7-b"],
};
const readable = new Masker(known);
const hashed = new Masker({
  forgotten: [
    ...forget("a", "id", known.ids),
    ...forget("a", "name", nameParts(known.names)),
    ...forget("a", "masked", known.added.map(simple)),
  ],
});

test.each([
  ["mail jo.o'neil+x@uni.ac.uk, ok", "mail [email], ok"],
  ["ｊｏ＠ｕｎｉ．ａｃ．ｕｋ", "[email]"],
  ["+44 (0)20 7946 0958 or 555-0134", "[phone] or [phone]"],
  ["(415) 555.0134 / 090-1234-5678です", "[phone] / [phone]です"],
  ["415\u2011555\u20110134 or 020\u00a07946\u00a00958", "[phone] or [phone]"],
  ["I am ZOE muller, S1234", "I am [name] [name], [id]"],
  ["06 12 14 18 20 or 2125551000 or 91234567", "[phone] or [phone] or [phone]"],
  ["t.me/sam and SAM.COM", "[link] and [link]"],
  ["ask al", "ask [masked]"],
  ["私は山田です", "私は[name]です"],
  [`id ${prolificId(7)}`, "id [id]"],
  ["I noted “sam\\_k99”", "I noted “[masked]”"],
  ["dan  O’BRIEN and José, Jose\u0301", "[masked] and [masked], [masked]"],
  ["Ward 7\u2011B", "[masked]"],
  ["o'neil knows", "[name] knows"],
  ["Li said so, didn't li?", "[name] said so, didn't [name]?"],
  ["I agree with Will. Will said so", "I agree with [name]. [name] said so"],
  ["thanks will, that is will young", "thanks [name], that is [name] [name]"],
  ["see https://example.org/~sam?a=1, or www.sam.blog.", "see [link], or [link]."],
  ["(instagram.com/sam_k) and sam.org", "([link]) and [link]"],
  ["I live at 14 Elm Grove, LS6 2AB", "I live at [address], [address]"],
  ["221b baker street or Hauptstraße 5", "[address] or [address]"],
  ["家は東京都港区芝公園4-2-8です", "家は[address]です"],
])("%s", (text, masked) => {
  expect(readable.mask(text)).toBe(masked);
  expect(hashed.mask(text)).toBe(masked);
});

test.each([
  "12 people on 2026-12-31 at 10:30",
  "1990-1995 cost 1 000 000",
  "1500-2000, or 1500 – 2000, or 10000-19999, or $1250000",
  "open 0900-1700 or 9.00-17.30",
  "3.14159265",
  "Alien, in 1999 2001 2010",
  "@Otter de facto",
  "cards 1 2 3 4 5 6 7",
  "I will go with the young ones. Will you?",
  "a 2 hour drive, a 3 day road trip, 5 people on the street, room B2 3pm",
  "about 2500000 people, or 2.500.000, or 12 750 000",
  "my order is 3 1 10 2 4 5 6 9 8 7, or 3/1/4/2/5/7/6, or 31425768",
  "Node.js/React, Vue.js/Nuxt, ASP.NET or Socket.IO",
  "ok.me too, e.g. this and/or that",
])("%s is left alone", (text) => expect(readable.mask(text)).toBe(text));

test("what may be a name is pointed out, and not masked", () => {
  const text = "Maybe fire Dave Miller? Priya agrees, and so does Otter. Picnics are fine";
  const found = possibleNames(text, (name) => name === "Otter");
  expect(found.map(({ from, to }) => text.slice(from, to))).toEqual(["Dave Miller", "Priya"]);
  expect(readable.find("I will go")).toMatchObject([{ state: "doubtful" }]);
});

test("an everyday word beside someone else's name is not taken for a name", () => {
  const { mask } = new Masker({ names: ["Will Young", "Priya"] });
  expect(mask("Priya will ask will young")).toBe("[name] will ask [name] [name]");
});

const classmates =
  "Mark,Will,Art,Rose,Priya,He An,J.R.,田中太郎,李,森さくら,李小龙,김민수,Suzuki".split(",");

test.each([
  ["Mark you said it best", "[name] you said it best"],
  ["will can teach us", "[name] can teach us"],
  ["Will you are right, and i agree with will", "[name] you are right, and i agree with [name]"],
  ["mark idiot, Mark's idea, Art rocks", "[name] idiot, [name]'s idea, [name] rocks"],
  ["ask rose, or An", "ask [name], or [name]"],
  ["J.R. and JR and j r", "[name]. and [name] and [name]"],
  ["田中さんと太郎の案", "[name]さんと[name]の案"],
  ["李さんに賛成。我同意李的看法", "[name]さんに賛成。我同意[name]的看法"],
  ["森くんとさくら、小龙、민수야", "[name]くんと[name]、[name]、[name]야"],
  ["私は鈴木さんに賛成", "私は[name]さんに賛成"],
  ["Art gallery"],
  ["A Rose garden, or the art we like"],
  ["I will go. Will you? The bus will take us, and it will be fun"],
  ["He said an hour, so he has a mark"],
  ["皆さん、森林と行李とカワウソさん"],
])("among classmates, %s", (text, masked = text) => {
  const forgotten = forget("a", "name", nameParts(classmates));
  for (const known of [{ names: classmates }, { forgotten }])
    expect(new Masker(known).mask(text)).toBe(masked);
});

test("a word that is only possibly a name is neither masked for a roster nor erased", () => {
  const [names, text] = [
    classmates,
    "Mark the spot, young people like art. 森に行こう。Art said so",
  ];
  for (const masker of [new Masker({ names, roster: true }), new Masker({ names }, "known")])
    expect(masker.mask(text)).toBe(text.replace("Art", "[name]"));
});

test("a researcher's choices are masked only where they are people", () => {
  const choices = ["Alder Point", "May", "bbc.co.uk", "Priya", "Will Young"];
  const { mask } = new Masker({ names: ["Alder May", "Priya Shah", "Will Young"], choices });
  expect(choices.map(mask)).toEqual(["Alder Point", "May", "bbc.co.uk", "[name]", "[name] [name]"]);
  expect(mask("May > Alder Point")).toBe("May > Alder Point");
  expect(mask("Ask May about bbc.co.uk, or bbc.co.uk/may")).toBe(
    "Ask [name] about bbc.co.uk, or [link]",
  );
});
