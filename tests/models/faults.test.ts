import { describe, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { ChatClient } from "@/server/models/chat-client";
import { chatModel } from "@/server/models/chat-model";
import { Consultation } from "@/server/models/consultation";
import { completeEndpoint } from "@/server/models/endpoint";
import { systemClock } from "@/server/platform/clock";
import { VirtualClock } from "@/server/simulation/virtual-clock";
import { completion, startModelServer } from "../support/model-server";

const schema = z.object({ text: z.string() });
const fine = { body: completion({ text: "Hello" }) };
const error = (status, fields, headers) => ({
  status,
  headers,
  body: { error: { message: "No", ...fields } },
});

async function serve(answer, clock, endpoint) {
  const server = await startModelServer(answer);
  onTestFinished(server.close);
  const client = new ChatClient(
    completeEndpoint({ baseUrl: server.url, apiKey: "secret-key", ...endpoint }),
  );
  return { requests: server.requests, model: chatModel(client, clock) };
}

/** Asks the real client once, with 20 virtual seconds to answer. Later requests get the last answer. */
async function ask(...answers) {
  const clock = new VirtualClock(0, 0);
  const { model, requests } = await serve((_, n) => answers[n - 1] ?? answers.at(-1), clock);
  const consultation = new Consultation(model, () => ({ deadline: 20_000 }));
  const prompt = (budget) => ({ system: "System", user: "x".repeat(Math.min(budget, 5_000)) });
  const result = consultation.askJson({ prompt, maxTokens: 100 }, schema).then(
    (value) => ({ value, at: clock.now() }),
    ({ message }) => ({ failure: message }),
  );
  await clock.advanceTo(30_000);
  return { ...(await result), requests, usage: consultation.usage };
}

test.each([
  ["exhausted credit", error(429, { type: "insufficient_quota" }), /no credit/, 1],
  ["no credit at OpenRouter", error(402), /no credit/, 1],
  ["a bad key", error(401, { message: "Bad key secret-key" }), /key was refused$/, 1],
  [
    "a wrong model",
    error(404, { message: "Nothing for secret-key" }),
    /name or address.*\[key\]/,
    1,
  ],
  ["a server error", error(503), /server reported/, 3],
  ["an error inside a 200", error(200, { code: 502 }), /server reported/, 3],
  [
    "a page of HTML",
    { headers: { "content-type": "text/html" }, body: "<html>" },
    /no completion/,
    3,
  ],
  ["a long Retry-After", error(429, {}, { "retry-after": "600" }), /rate limit/, 1],
  ["a refusal", { body: completion(null, { message: { refusal: "No" } }) }, /declined/, 1],
  ["null content", { body: completion(null) }, /empty/, 1],
  ["a cut-off", { body: completion('{"text": "Hel', { finish_reason: "length" }) }, /cut off/, 1],
  ["thinking that never ends", { body: completion("<think>Hm") }, /empty/, 1],
  ["invalid JSON", { body: completion("Certainly!") }, /form asked for/, 1],
  ["JSON of another shape", { body: completion({ other: 1 }) }, /form asked for/, 1],
])("%s fails with its cause", async (_name, answer, cause, attempts) => {
  const { failure, requests } = await ask(answer);
  expect(failure).toMatch(cause);
  expect(requests).toHaveLength(attempts);
});

describe("it recovers from", () => {
  test.each([
    '```json\n{"text":"Hello"}\n```',
    '<think>{"text":"No"}</think>{"text":"Hello"}',
    'Hm.</think>\n{"text":"Hel\\u0000lo"}',
  ])("%j", async (text) => {
    expect((await ask({ body: completion(text) })).value).toEqual({ text: "Hello" });
  });

  test("a rate limit, after the time that the server names", async () => {
    expect(await ask(error(429, {}, { "retry-after": "7" }), fine)).toMatchObject({
      value: { text: "Hello" },
      at: 7_000,
    });
  });

  test("rejected parameters", async () => {
    const refusals = ["reasoning_effort", "store", "max_tokens", "response_format"].map((param) =>
      error(400, { param }),
    );
    const { value, requests } = await ask(...refusals, fine);
    expect(value).toEqual({ text: "Hello" });
    expect(Object.keys(requests.at(-1)).sort()).toEqual([
      "authorization",
      "max_completion_tokens",
      "messages",
      "model",
      "response_format",
    ]);
    expect(requests.at(-1).response_format).toEqual({ type: "json_object" });
  });

  test("context overflow, with a shorter prompt", async () => {
    const { value, requests } = await ask(error(400, { type: "exceed_context_size_error" }), fine);
    expect(value).toBeDefined();
    expect(requests.map(({ messages }) => messages[1].content.length)).toEqual([5_000, 3_003]);
  });
});

test("the request is strict, and the cost follows the price", async () => {
  const { requests, usage } = await ask(fine);
  expect(requests[0].response_format.json_schema).toMatchObject({
    strict: true,
    schema: { required: ["text"], additionalProperties: false },
  });
  expect(usage).toEqual({ promptTokens: 1_000, completionTokens: 100, costUsd: 0.00015 });
});

const request = (user, more) => ({
  prompt: () => ({ system: "", user }),
  maxTokens: 10,
  deadline: Date.now() + 30_000,
  ...more,
});

test("the deadline ends a reply that stalls after its headers", async () => {
  const stall = (_sent, _n, response) =>
    new Promise(() => response.writeHead(200, { "content-type": "application/json" }).write("{"));
  const { model } = await serve(stall, systemClock);
  expect((await model.ask(request("", { deadline: Date.now() + 300 }))).fault).toBe("timeout");
});

test("calls are capped, and a direct question goes first", async () => {
  const { model, requests } = await serve(() => fine, systemClock, { concurrency: 1 });
  await Promise.all([
    model.ask(request("first")),
    model.ask(request("tick")),
    model.ask(request("question", { urgent: true })),
  ]);
  expect(requests.map(({ messages }) => messages[1].content)).toEqual([
    "first",
    "question",
    "tick",
  ]);
});
