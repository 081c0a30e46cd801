import { expect, test } from "vitest";
import { textProblems } from "@/core/study/design-texts";
import { parseDesign } from "@/server/studies/read-design";
import { plainDesign } from "../support/study";

const task = (more) => ({ topics: [{ question: "Which?", options: ["A", "B", "C"], ...more }] });
const question = (more) => ({
  name: "q",
  type: "single",
  title: "Q",
  choices: ["A", "B"],
  ...more,
});
const page = (more) => ({ title: "P", ...more });
const asked = page({ questions: [question()] });

test.each([
  [task({ key: "D" }), 'topics › item 1 › key: "D" is not among the choices'],
  [task({ question: undefined }), "topics › item 1 › question: Required"],
  [task({ answer: "ranking", key: ["B", "A"] }), "key: Put all 3 in order"],
  [task({ answer: "ranking", key: ["A", "B", "C"] }), "gives the key away"],
  [task({ options: ["A", "a!"] }), "options: Each must be different"],
  [task({ options: [], key: "A" }), "needs fixed options"],
  [task({ bonus: 1 }), "bonus: A bonus needs an answer key"],
  [task({ briefs: ["one"] }), "topics › item 1 › briefs: Give one for each of the 3"],
  [task({ facilitatorBrief: "{{answer.q}}" }), "write {{group.q}}"],
  [{ ...task({ key: "A", bonus: 1 }), conditions: [{ name: "x", board: false }] }, "no board"],
  [
    { atEnd: [page({ questions: [question({ key: "A", correct: "A" })] })] },
    "cannot also be scored",
  ],
  [
    { atEnd: [page({ questions: [question({ type: "task" })] })] },
    "before or after each discussion",
  ],
  [{ atEnd: [page({ groupStep: { name: "g" } })] }, "groupStep: It belongs"],
  [{ atEnd: [page({ text: "{{answer.nope}}" })] }, "No question on an earlier page is named nope"],
  [{ beforeEachRound: [page({ text: "{{decision}}" })] }, "No discussion comes before this"],
  [
    { afterEachRound: [asked, page({ text: "{{group.q}}" })] },
    "afterEachRound › item 2 › text: {{group.q}}: The others may not",
  ],
  [
    {
      afterEachRound: [
        page({ groupStep: { name: "g", prompt: "Write", count: 2 }, text: "{{winner.g}}" }),
      ],
    },
    "No question on an earlier page",
  ],
  [
    {
      beforeLobby: [asked],
      atEnd: [page({ questions: [question({ name: "r", pairedWith: "q", choices: ["A", "C"] })] })],
    },
    "same kind, choices and key",
  ],
  [
    { beforeLobby: [asked], lobby: { seats: [{ question: "q", answers: ["Z"] }] } },
    '"Z" is not an answer to q',
  ],
])("refuses %j", (changes, message) => {
  expect(parseDesign(plainDesign(changes)).error).toContain(message);
});

test("a picture needs a description, and a quote a place where it is filled in", () => {
  const design = plainDesign({
    title: "{{decision}}",
    consent: `![ ](/pictures/${"a".repeat(32)})`,
  });
  expect(textProblems(design)).toEqual([
    {
      path: ["title"],
      message: "{{decision}} cannot be used here",
      params: { quote: "{{decision}}" },
    },
    { path: ["consent"], message: expect.stringMatching(/^Describe each picture/) },
  ]);
});
