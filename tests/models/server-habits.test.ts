import { beforeAll, describe, expect, test } from "vitest";
import { createServices } from "@/server/actions/services";
import { ChatClient } from "@/server/models/chat-client";
import { chatModel } from "@/server/models/chat-model";
import { completeEndpoint } from "@/server/models/endpoint";
import { providerOf } from "@/server/models/providers";
import { systemClock } from "@/server/platform/clock";
import { replay } from "@/server/simulation/replay";
import { emptyDatabase, openServices } from "../support/databases";
import { treatmentOf } from "../support/story";
import { answerText, imitate, servers } from "./imitations";

const discussion = (earlier = []) => ({
  id: "saturday",
  topic: "What shall we do on Saturday?",
  durationSec: 30,
  participants: ["Otter", "Heron"],
  messages: [...earlier, { t: 10, speaker: "Otter", text: "Facilitator, is the museum open?" }],
});

/** Asks the facilitator a question in a room, and gives the post that answers it. */
async function answerInRoom(model, earlier, facilitator = "six-hats") {
  const treatment = { ...treatmentOf(facilitator, {}, true), temperature: 0.7 };
  const { result } = await replay(discussion(earlier), treatment, { model, latencyMs: 2_000 });
  return result.posts.find(({ trigger }) => trigger === "mention");
}

const modelWritten = { engine: "model", text: answerText };

/** As `milliner replay` connects: with no database, and no test beforehand. */
function unsaved({ form }) {
  const client = new ChatClient(completeEndpoint(form));
  return (clock) => chatModel(client, clock);
}

let services = null;
beforeAll(async () => {
  services = await openServices(await emptyDatabase("embedded"));
});

async function connect({ form }) {
  const id = `model-${form.baseUrl}`;
  expect(await services.endpoints.save({ ...form, id, name: id })).toMatchObject({ ok: true });
  return services.endpoints.choose(id);
}

describe.each(Object.entries(servers))("%s", (_name, habits) => {
  test("answers the first question that it is ever asked", async () => {
    expect(await answerInRoom(unsaved(await imitate(habits)))).toMatchObject(modelWritten);
  });

  test("passes the test of its connection, and after a restart answers at the first request", async () => {
    const server = await imitate(habits);
    const ref = await connect(server);
    expect(await services.endpoints.test(ref, systemClock)).toEqual({
      ok: true,
      value: expect.stringContaining(habits.context ? `holds ${habits.context}` : "are assumed"),
    });
    // The test has no temperature and a small cap, so rooms have those two left to find out.
    const inRoom = ({ endpoints }) =>
      answerInRoom((clock) => endpoints.model(ref, clock, { purpose: "preview" }));
    for (let room = 0; room < 3; room++) expect(await inRoom(services)).toMatchObject(modelWritten);

    server.requests.length = 0;
    const restarted = createServices(services.config, services.database);
    expect(await inRoom(restarted)).toMatchObject(modelWritten);
    // The opening, the answer and the rest of that room's turns: none was refused and sent again.
    const prompts = server.requests.map(({ messages }) => JSON.stringify(messages));
    expect(new Set(prompts).size).toBe(prompts.length);
    for (const sent of server.requests) expect(sent).toMatchObject(habits.keeps ?? {});
  });

  if (habits.pages) {
    test("lists its models", async () => {
      const { form } = await imitate(habits);
      expect((await services.endpoints.modelsAt(form)).value).toEqual(["other", "the-model"]);
    });
  }
});

test("a long discussion is sent whole to a server that says it has room", async () => {
  const earlier = Array.from({ length: 8 }, (_, t) => ({
    t,
    speaker: t % 2 ? "Otter" : "Heron",
    text: `Remark ${t} ${"and so on ".repeat(150)}`,
  }));
  const sendsFirstPost = async (habits) => {
    const server = await imitate(habits);
    await answerInRoom(unsaved(server), earlier);
    return server.requests.at(-1).messages[1].content.includes("Remark 0");
  };
  expect(await sendsFirstPost({ pages: servers["llama.cpp"].pages })).toBe(true);
  expect(await sendsFirstPost({})).toBe(false);
});

test("one stray refusal changes nothing for good", async () => {
  let calls = 0;
  const server = await imitate({ refuses: () => ++calls === 1 && { status: 400, body: "" } });
  const model = unsaved(server);
  for (let room = 0; room < 3; room++) await answerInRoom(model);
  const efforts = server.requests.map((sent) => sent.reasoning_effort);
  expect(efforts.join()).toMatch(/^none,low(,none){2,}$/);
});

test("a refusal that no option explains teaches nothing, and is shown as it came", async () => {
  const body = { object: "error", message: "Invalid model: the-model", code: "1500" };
  let broken = true;
  const server = await imitate({ refuses: () => broken && { status: 400, body } });
  const ref = await connect(server);
  const requestsOfTest = async () => {
    server.requests.length = 0;
    expect((await services.endpoints.test(ref, systemClock)).error).toBe(
      `The model's server rejected the request: ${body.message}.\n\nThe server sent:\n${JSON.stringify(body)}`,
    );
    return server.requests.length;
  };
  expect([await requestsOfTest(), await requestsOfTest()]).toEqual([8, 4]);

  broken = false;
  await services.endpoints.test(ref, systemClock);
  expect(server.requests.at(-1)).toMatchObject({ reasoning_effort: "none", store: false });
});

test("a fresh test finds that a server has been upgraded", async () => {
  let old = true;
  const server = await imitate({ refuses: (sent) => old && servers.Mistral.refuses(sent) });
  const ref = await connect(server);
  await services.endpoints.test(ref, systemClock);
  old = false;
  await services.endpoints.test(ref, systemClock);
  expect(server.requests.at(-1)).not.toHaveProperty("store");
  await services.endpoints.test(ref, systemClock, { afresh: true });
  expect(server.requests.at(-1).store).toBe(false);
});

test("a test says when a temperature is refused, and other temperatures are still sent", async () => {
  const tooHot = { status: 400, body: { error: { message: "temperature: range: 0..1" } } };
  const server = await imitate({ refuses: ({ temperature }) => temperature > 1 && tooHot });
  const ref = await connect(server);
  const at = (temperature) => services.endpoints.test(ref, systemClock, { temperature });
  expect((await at(1.5)).error).toBe("the-model does not accept a temperature of 1.5.");
  expect((await at(0)).ok).toBe(true);
  expect(server.requests.at(-1).temperature).toBe(0);
});

test.each([
  ["Anthropic", 1.5, /runs any temperature above 1 as 1/],
  ["Anthropic", 1, /answered/],
  ["OpenRouter, with a model that takes no temperature", 0.2, /does not accept a temperature/],
  ["OpenRouter", 0.2, /answered/],
])(
  "a test finds what %s would silently make of a temperature of %d",
  async (name, temperature, said) => {
    const ref = await connect(await imitate(servers[name]));
    const { value, error } = await services.endpoints.test(ref, systemClock, { temperature });
    expect(value ?? error).toMatch(said);
  },
);

test("a researcher's own prompt is answered by a server that refuses to give its reasoning", async () => {
  const model = unsaved(await imitate(servers.Anthropic));
  expect(await answerInRoom(model, [], "custom")).toMatchObject(modelWritten);
});

test("only Azure's own model services are taken for Azure", () => {
  const hosts = ["a.openai", "a.cognitiveservices", "a.services.ai", "lab.uksouth.cloudapp"];
  const found = hosts.map((host) => providerOf({ baseUrl: `https://${host}.azure.com/v1` }));
  expect(found).toEqual(["azure", "azure", "azure", undefined]);
});
