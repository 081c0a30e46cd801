import { expect, test } from "vitest";
import { parseDesign } from "@/server/studies/read-design";
import { sharedServices } from "../support/databases";
import { exported } from "../support/datasets";
import { serveReplies } from "../support/model-server";
import { plainDesign } from "../support/study";

const given = sharedServices(async () => {
  given.model = await serveReplies((asked) => given.reply(asked));
  return { OPENAI_BASE_URL: given.model.url };
});

async function rehearsed(reply, changes) {
  given.reply = reply;
  const { value: design } = parseDesign(
    plainDesign({
      groupSize: 2,
      personas: ["persona-one", "persona-two"],
      conditions: [{ name: "arm", facilitator: "none", minutes: 3 }],
      topics: [
        {
          question: "Which?",
          briefs: ["secret-Oak", "secret-Elm"],
          options: ["Oak", "Elm", "Yew"],
          key: "Yew",
        },
      ],
      beforeEachRound: [
        {
          title: "Alone",
          questions: [
            { name: "first", type: "task", title: "Which?" },
            { name: "order", type: "ranking", title: "Order", choices: ["Red", "Green", "Blue"] },
          ],
        },
      ],
      ...changes,
    }),
  );
  const { rehearsals } = given.services;
  const options = { participants: 2, seed: 1, dropout: 0 };
  const { value: report } = await rehearsals.run(
    (await rehearsals.prepare(design, options)).value,
    options,
  );
  return { report, data: await exported(given.services, report.study) };
}

/** Answers from its own brief, tells the other, and turns to Yew once it has heard both secrets. */
const reasoner =
  (agrees, prompts = []) =>
  ({ system, user, schema: { properties } }) => {
    prompts.push(system);
    const [, own] = /"yourOwnBrief":"secret-(\w+)"/.exec(system);
    if (properties.first) {
      const { items } = JSON.parse(user.split("\n").find((line) => line.includes('"order"')));
      const order = Object.fromEntries(
        Object.entries(items).map(([key, item]) => [key, item.length]),
      );
      return { first: own, order };
    }
    if (properties.ballot_decided)
      return {
        ballot_decided: system.includes('"groupConfirmed":["Yew"]') ? "Yes" : "No",
        ballot_choice: "Yew",
      };
    const informed = user.includes("Not Oak") && user.includes("Not Elm");
    return {
      text: user.includes(`Not ${own}`) ? null : `Not ${own}`,
      back: informed ? ["Yew"] : [],
      propose: informed ? ["Yew"] : [],
      vote: agrees ? "yes" : "no",
      readyToFinish: user.includes("has decided"),
    };
  };

test("people whom a model plays read their own briefs, and post, vote and answer by the model", async () => {
  const prompts = [];
  const { data } = await rehearsed(reasoner(true, prompts));
  const seen = prompts.map((system) => system.match(/persona-\w+|secret-\w+/g).join());
  expect(new Set(seen).size).toBe(2);
  expect(new Set(seen.flatMap((each) => each.split(","))).size).toBe(4);
  const answers = (name) =>
    data.table("survey_responses").filter(({ question }) => question === name);
  expect(
    answers("first")
      .map(({ value }) => value)
      .sort(),
  ).toEqual(["Elm", "Oak"]);
  expect(
    answers("order")
      .slice(0, 3)
      .map(({ item }) => item),
  ).toEqual(["Red", "Blue", "Green"]);
  expect(data.table("discussions")).toMatchObject([
    {
      decision: "Yew",
      decision_score: "1",
      consensus: "true",
      close_reason: "finished",
      simulated: "true",
    },
  ]);
});

test("someone who adds an option can support it in the same turn", async () => {
  const proposer = ({ user, schema: { properties } }) =>
    properties.text && user.includes("Board: []")
      ? { text: "A picnic", newOption: "Picnic", back: ["Picnic"] }
      : "Good";
  const { data } = await rehearsed(proposer, { topics: ["Where to?"], beforeEachRound: [] });
  expect(data.table("stances")).toMatchObject([{ stance: "back" }]);
});

test("people who name each other in every post still take time to answer", async () => {
  const chatty = ({ user, schema: { properties } }) =>
    properties.text
      ? {
          text: `${user
            .match(/(?<="name":")\w+/g)
            .map((name) => `@${name}`)
            .join(" ")} and you?`,
        }
      : "Good";
  const { data } = await rehearsed(chatty, {
    conditions: [{ name: "arm", facilitator: "none", minutes: 10 }],
    topics: ["Where to?"],
    beforeEachRound: [],
  });
  const postsAMinute = data.table("posts").length / 10;
  expect(postsAMinute).toBeGreaterThan(2);
  expect(postsAMinute).toBeLessThan(4);
});

test("a model's no is a no", async () => {
  const stubborn = (asked) => {
    const said = reasoner(false)(asked);
    return asked.user.includes("asked to vote") ? { ...said, propose: [] } : said;
  };
  const { data } = await rehearsed(stubborn);
  expect(data.table("events").map(({ type }) => type)).toContain("motion-dropped");
  expect(data.table("discussions")).toMatchObject([{ decision: "", consensus: "false" }]);
});

test("gibberish leads to no post, no answer and no consensus, and the rehearsal says why", async () => {
  const { data, report } = await rehearsed(() => "zxq vvb");
  expect(report.endings).toEqual({ completed: 2 });
  expect([data.table("posts"), data.table("survey_responses")]).toEqual([[], []]);
  expect(data.table("discussions")).toMatchObject([{ decision: "", consensus_state: "no-ballot" }]);
  expect(report.notes.join()).toMatch(/their answers are missing/);
});
