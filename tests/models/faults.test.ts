import { getEventListeners, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { describe, expect, onTestFinished, test, vi } from "vitest";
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
  return { ...(await result), requests, usage: consultation.usage, calls: consultation.calls };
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
    /address is wrong: it sent a web page, with status 200\. Check the address/,
    1,
  ],
  ["a proxy's error page", { status: 502, body: "<html>" }, /web page, with status 502$/, 3],
  ["JSON that is no completion", { body: "null" }, /no completion/, 3],
  ["moderation at OpenRouter", error(403, { message: "Your input was flagged" }), /declined/, 1],
  ["a region that is shut out", error(403, { message: "Not here" }), /not allow.*Not here/, 1],
  [
    "a bad key at Gemini",
    { status: 400, body: [{ error: { message: "Please pass a valid API key" } }] },
    /key was refused$/,
    1,
  ],
  [
    "no credit at Anthropic",
    error(400, { message: "Your credit balance is too low" }),
    /no credit/,
    1,
  ],
  ["a filtered prompt at Azure", error(400, { code: "content_filter" }), /declined/, 1],
  ["a reply of 10 MB", { body: completion({ text: "x".repeat(1e7) }) }, /far longer/, 1],
  ["a reply of 100 kB", { body: completion({ text: "x".repeat(1e5) }) }, /far longer/, 1],
  ["a reply made of braces", { body: completion('{"'.repeat(9_000)) }, /form asked for/, 1],
  [
    "thinking that fills any cap",
    { body: completion("", { finish_reason: "length" }) },
    /cut off/,
    3,
  ],
  ["a long Retry-After", error(429, {}, { "retry-after": "600" }), /rate limit/, 1],
  ["a refusal", { body: completion(null, { message: { refusal: "No" } }) }, /declined/, 1],
  ["null content", { body: completion(null) }, /empty/, 1],
  [
    "a cut-off",
    { body: completion(`{"text": "${"la ".repeat(99)}`, { finish_reason: "length" }) },
    /cut off/,
    1,
  ],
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
    'The form is {text}, or "{", so: {"text":"Hello"} Is that {fine}?',
    'You want {"text": "…"}, so here it is: {"text":"Hello"}',
    '{"reply": {"text":"Hello", "aside":"a } and a \\" too"}}',
    '[THINK]Hm.[/THINK]{"text":"Hello"}',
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

  test("a rate limit, after the time that Gemini names in its body", async () => {
    const body = [{ error: { code: 429, message: "Quota", details: [{ retryDelay: "7.5s" }] } }];
    expect(await ask({ status: 429, body }, fine)).toMatchObject({ at: 7_500 });
  });

  test.each([
    error(400, { type: "exceed_context_size_error" }),
    error(400, { code: "context_length_exceeded" }),
    error(400, { message: "prompt is too long: 210000 tokens > 200000 maximum" }),
    error(400, { message: "Provider returned error", metadata: { raw: "Input is too long" } }),
    { status: 400, body: { object: "error", message: "The maximum context length is 4096" } },
    {
      status: 400,
      body: [{ error: { message: "The input token count (9) exceeds the maximum" } }],
    },
    { status: 413, body: "<html><title>413 Request Entity Too Large</title></html>" },
  ])("context overflow, with a shorter prompt: $body", async (overflow) => {
    const { value, requests } = await ask(overflow, fine);
    expect(value).toBeDefined();
    const [first, second] = requests.map(({ messages }) => messages[1].content.length);
    expect(second / first).toBeCloseTo(0.6, 1);
  });
});

test("an error is kept as the server sent it, without any part of the key", async () => {
  const said = { detail: [{ loc: ["body", "model"], msg: "Not for secret-key or secr***-key" }] };
  const { failure, calls } = await ask({ status: 422, body: said });
  expect(failure).toBe("The model's server rejected the request: model: Not for [key] or [key]");
  expect(calls[0].fault).toContain(
    '{"detail":[{"loc":["body","model"],"msg":"Not for [key] or [key]"}]}',
  );
});

test.each([3e9, -5, "many", undefined])(
  "a token count of %s is replaced by an estimate",
  async (n) => {
    const { usage } = await ask({
      body: { ...fine.body, usage: { prompt_tokens: n, completion_tokens: n } },
    });
    expect(usage.promptTokens).toBeGreaterThan(1_200);
    expect(usage.promptTokens).toBeLessThan(1_400);
    expect(usage.completionTokens).toBe(4);
  },
);

test("cached tokens have their own prices, and thinking that is only in the total is counted", async () => {
  const prompt_tokens_details = { cached_tokens: 600, cache_write_tokens: 300 };
  const counts = { ...fine.body.usage, total_tokens: 1_500, prompt_tokens_details };
  const { usage } = await ask({ body: { ...fine.body, usage: counts } });
  expect(usage).toMatchObject({
    cacheReadTokens: 600,
    cacheWriteTokens: 300,
    completionTokens: 500,
  });
  expect(usage.costUsd * 1e6).toBeCloseTo(100 * 0.1 + 600 * 0.01 + 300 * 0.125 + 500 * 0.5);
});

test("a model without prices is told apart from one that cost nothing", async () => {
  const { model } = await serve(() => fine, systemClock, { model: "another" });
  expect((await model.ask(request("Hello"))).usage).toMatchObject({ costUsd: 0, unpriced: true });
});

test("a reply that was spent on thinking is asked for again, and both are paid for", async () => {
  const { value, usage } = await ask({ body: completion("", { finish_reason: "length" }) }, fine);
  expect(value).toEqual({ text: "Hello" });
  expect(usage.promptTokens).toBe(2_000);
});

test("the request is strict, and the cost follows the price", async () => {
  const { requests, usage } = await ask(fine);
  expect(requests[0].response_format.json_schema).toMatchObject({
    strict: true,
    schema: { required: ["text"], additionalProperties: false },
  });
  expect(usage).toMatchObject({
    promptTokens: 1_000,
    completionTokens: 100,
    costUsd: 0.00015,
    unpriced: false,
  });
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

test("a call that is cancelled hangs up on the server", async () => {
  const cancel = new AbortController();
  let hungUp: Promise<unknown> | undefined;
  const { model } = await serve((_sent, _n, response) => {
    hungUp = once(response, "close");
    cancel.abort();
    return new Promise(() => undefined);
  }, systemClock);
  expect((await model.ask(request("", { signal: cancel.signal }))).fault).toBe("cancelled");
  await hungUp;
});

test("many calls can share a signal, and leave nothing on it", async () => {
  const warned = vi.spyOn(process, "emitWarning");
  onTestFinished(() => warned.mockRestore());
  const { model } = await serve(() => fine, systemClock);
  const { signal } = new AbortController();
  await Promise.all(Array.from({ length: 12 }, () => model.ask(request("", { signal }))));
  expect(getEventListeners(signal, "abort")).toEqual([]);
  expect(warned).not.toHaveBeenCalled();
});

test("two connections to one server each send their own key", async () => {
  const { url, requests, close } = await startModelServer(() => fine);
  onTestFinished(close);
  for (const apiKey of ["first", "second"]) {
    const client = new ChatClient(completeEndpoint({ baseUrl: url, apiKey }));
    await chatModel(client, systemClock).ask(request(""));
  }
  expect(requests.map((sent) => sent.authorization)).toEqual(["Bearer first", "Bearer second"]);
});

test("a call outlasts a crash of the thread that makes it", async () => {
  const sent = vi.spyOn(Worker.prototype, "postMessage");
  onTestFinished(() => sent.mockRestore());
  const { model, requests } = await serve(async (_sent, n) => {
    const errand = sent.mock.calls.findIndex(([message]) => message.errand);
    if (n === 1) await sent.mock.contexts[errand].terminate();
    return fine;
  }, systemClock);
  expect(await model.ask(request(""))).toMatchObject({
    text: '{"text":"Hello"}',
    fault: undefined,
  });
  expect(requests).toHaveLength(2);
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

test("a server that asks for a day's wait is tried again after a minute", async () => {
  const clock = new VirtualClock(0, 0);
  const aDay = error(429, {}, { "retry-after": "86400" });
  const { model, requests } = await serve((_, count) => (count === 1 ? aDay : fine), clock);
  const prompt = () => ({ system: "System", user: "Hello" });
  const faults = [];
  for (const at of [0, 30_000, 60_000]) {
    const reply = model.ask({ prompt, maxTokens: 10, deadline: at + 20_000 });
    await clock.advanceTo(at + 30_000);
    faults.push((await reply).fault);
  }
  expect(faults).toEqual(["rate-limit", "rate-limit", undefined]);
  expect(requests).toHaveLength(2);
});

test("calls that fill llama.cpp's shared context together take turns, and lose none of their prompts", async () => {
  const [contextTokens, user] = [8_192, "x".repeat(9_000)];
  const slots = { used: 0, most: 0 };
  const sharing = async ({ messages }) => {
    const tokens = messages[1].content.length / 3;
    slots.used += tokens;
    slots.most = Math.max(slots.most, slots.used);
    await sleep(40);
    const fits = slots.used <= contextTokens;
    slots.used -= tokens;
    return fits ? fine : error(500, { message: "Context size has been exceeded." });
  };
  const { model, requests } = await serve(sharing, systemClock, { contextTokens });
  const prompt = (budget) => ({ system: "System", user: user.slice(0, budget) });
  const burst = async () => {
    requests.length = 0;
    slots.most = 0;
    const asked = { prompt, maxTokens: 100, deadline: Date.now() + 10_000 };
    const replies = await Promise.all([1, 2, 3, 4].map(() => model.ask(asked)));
    expect(replies.map(({ fault, sent }) => fault ?? sent.user.length)).toEqual(
      Array(4).fill(9_000),
    );
    return requests.length;
  };
  expect(await burst()).toBeGreaterThan(4);
  expect([await burst(), slots.most]).toEqual([4, 6_000]);
});
