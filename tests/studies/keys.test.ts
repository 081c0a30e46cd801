import fc from "fast-check";
import { expect, test } from "vitest";
import { edited } from "@/components/editor/design/references";
import { comparable } from "@/core/basics/text";
import { valueAt } from "@/core/contract/form-paths";
import { keyNotes } from "@/core/study/key-checks";
import { scoreOf } from "@/core/study/scoring";
import { questionTypeFor } from "@/core/study/task";
import { differInWords } from "@/server/analysis/consensus";
import { impossibleIn } from "@/server/studies/design/impossible";
import { designForm, parseDesign, readDesignFile } from "@/server/studies/read-design";
import { asSaved } from "@/server/studies/screens/draft-preview";
import { plainDesign } from "../support/study";

test.each([
  ["twenty-one", "Twenty one", 1],
  ["Ohm's", "Ohms", 1],
  ["U.S.A.", "USA", 1],
  ["café", "“Cafe”", 1],
  ["B-12", "b12", 1],
  ["0.5", ".50", 1],
  ["1.5", "1,5", 1],
  ["1,000", "１０００.", 1],
  ["-5", "−5", 1],
  ["1, 2, 3", "1,2,3", 1],
  ["3-4", "3 – 4", 1],
  ["No. 5", "no.5", 1],
  ["5", ".5", 0],
  ["5", "-5", 0],
  ["£5", "£-5", 0],
  ["15", "1.5", 0],
  ["1 5", "1.5", 0],
  ["3:15", "3.15", 0],
  ["106", "10⁶", 0],
  ["11/2", "1½", 0],
  ["C", "C++", 0],
  ["O", "O-", 0],
  ["かき", "かぎ", 0],
  ["?", "!", 0],
])("against %s, %s scores %i, and two ballots agree likewise", (key, typed, score) => {
  expect(scoreOf({ type: "text", key: [key] }, typed)).toEqual({ score });
  expect(differInWords({ yes: 2, returned: 2, choices: [key, typed] })).toBe(score === 0);
});

test("a file's bare 007, 1.50 and True stay as written where words are wanted", () => {
  const { value } = readDesignFile(`title: 1.10
consent: Agreed?
topics: [{ question: Which?, options: [007, 1.50, True], key: 1.50, bonus: 0.50 }]
conditions: [{ name: a, minutes: 5.0 }]`);
  expect(value).toMatchObject({
    title: "1.10",
    topics: [{ options: ["007", "1.50", "True"], key: ["1.50"], bonus: 0.5 }],
    conditions: [{ minutes: 5 }],
  });
});

test("a board does not take .5 for 5", () => {
  expect(comparable(".5 kg")).not.toBe(comparable("5 kg"));
});

const [task, question] = ["topics › item 1", "beforeLobby › item 1 › questions › item 1"];
const [choices, key] = [
  ["1", "2", "3"],
  ["3", "1", "2"],
];
const start = parseDesign(
  plainDesign({
    conditions: [{ name: "a", facilitator: "none", skipDiscussion: true }],
    topics: [{ question: "Which?", options: choices, answer: "ranking", key }],
    beforeLobby: [
      { title: "Quiz", questions: [{ name: "q", title: "Which?", type: "ranking", choices, key }] },
    ],
  }),
).value;

test("no edits leave a key that accepts every answer, unless saving refuses it", () => {
  const some = fc.shuffledSubarray(choices, { minLength: 1 });
  const setting = (path, values) => fc.tuple(fc.constant(path), values);
  const edit = fc.oneof(
    setting(`${task} › answer`, fc.constantFrom("one", "several", "ranking")),
    setting(
      `${question} › type`,
      fc.constantFrom("single", "likert", "multiple", "number", "text"),
    ),
    ...[`${task} › options`, `${task} › key`, `${question} › choices`, `${question} › key`].map(
      (path) => setting(path, some),
    ),
    setting(`${question} › attention`, fc.boolean()),
    ...["min", "max"].map((field) => setting(`${question} › ${field}`, fc.constant(1))),
  );
  const answersTo = ({ type, choices: offered, min = 0, max = 9 }) =>
    ({
      number: [min, (min + 2 * max) / 3, max],
      text: [...choices, "other"],
      multiple: offered.map((each) => [each]),
      ranking: [offered, offered.toReversed()],
    })[type] ?? offered;
  let saved = 0;
  fc.assert(
    fc.property(fc.array(edit, { minLength: 1, maxLength: 8 }), (edits) => {
      const draft = edits.reduce(
        (design, [path, value]) => edited(designForm, design, path, value),
        start,
      );
      const { value: design } = parseDesign(asSaved(draft).value);
      if (!design || impossibleIn(design, new Map()).length > 0) return;
      saved++;
      const { answer, options, key } = valueAt(design, task);
      const asTask = { type: questionTypeFor[answer], choices: options, key };
      for (const keyed of [asTask, valueAt(design, question)])
        expect(answersTo(keyed).some((each) => scoreOf(keyed, each)?.score !== 1)).toBe(true);
    }),
    { seed: 1, numRuns: 200 },
  );
  expect(saved).toBeGreaterThan(20);
});

test("a key that nobody can meet is refused, and a set of every choice is pointed out", () => {
  const after = (...edits) =>
    edits.reduce(
      (design, [field, value]) => edited(designForm, design, `${question} › ${field}`, value),
      start,
    );
  expect(JSON.stringify(impossibleIn(after(["type", "number"], ["max", 2]), new Map()))).toMatch(
    /Nobody can answer 3/,
  );
  expect(JSON.stringify(keyNotes(after(["type", "multiple"])))).toMatch(/only choosing all/);
  expect(parseDesign(after(["type", "multiple"], ["exclusive", ["3"]])).error).toMatch(
    /rules out the others/,
  );
});
