import { beforeAll, expect, test } from "vitest";
import { environmentEndpoint } from "@/server/models/endpoint";
import { readConfig } from "@/server/platform/config";
import { freshServices } from "../support/databases";
import { apiKey, imitate, servers } from "./imitations";

let [services, admin] = [null, null];
beforeAll(async () => {
  ({ services, act: admin } = await freshServices({}, "embedded"));
});

const saved = async (id) => (await services.endpoints.list()).find((each) => each.id === id);

test("a saved key is neither dropped in silence nor sent to a new address", async () => {
  const [first, second] = [await imitate({ given: "" }), await imitate({})];
  const form = { id: "moving", name: "Moving", model: "the-model" };
  await admin("saveModel", { ...form, baseUrl: first.form.baseUrl, apiKey });

  expect((await admin("saveModel", { ...form, baseUrl: `${first.url}/` })).ok).toBe(true);
  expect((await admin("testModel", { endpoint: "moving" })).ok).toBe(true);

  const moved = { ...form, baseUrl: second.url };
  expect((await admin("saveModel", moved)).error).toMatch(/Enter the key again/);
  expect((await admin("listServerModels", moved)).error).toMatch(/Enter the key again/);
  expect(await saved("moving")).toMatchObject({ baseUrl: `${first.url}/`, hasKey: true });

  await admin("saveModel", { ...moved, removeKey: "on" });
  expect((await admin("testModel", { endpoint: "moving" })).error).toMatch(/key was refused/);
  expect(second.requests).toMatchObject([{ authorization: "Bearer none" }]);
});

test("a saved key lists its own server's models", async () => {
  const { form } = await imitate(servers.Anthropic);
  await admin("saveModel", { ...form, id: "listed", name: "Listed" });
  const listed = await admin("listServerModels", { ...form, id: "listed", apiKey: undefined });
  expect(listed.value).toEqual(["other", "the-model"]);
});

test.each([
  [{}, /Enter an API key/],
  [{ provider: "gemini", model: "m" }, /Enter an API key/],
  [{ provider: "ollama" }, /Enter the model's name/],
  [{ baseUrl: "https://YOUR-RESOURCE.openai.azure.com/openai/v1" }, /your resource's name/],
  [{ baseUrl: "http://me:secret@127.0.0.1/v1" }, /leave out any password/],
  [{ apiKey: "sk-…abcd" }, /character that no key has/],
])("%j is not saved", async (form, reason) => {
  expect((await admin("saveModel", { name: "Wrong", ...form })).error).toMatch(reason);
});

test("a wrong address is explained without its page", async () => {
  const { form } = await imitate({ ...servers["a server with a website at its root"], path: "/x" });
  await admin("saveModel", { ...form, id: "site", name: "Site" });
  const expected =
    "The model's name or address is wrong: it sent a web page, with status 200. Check the address, which usually ends in /v1.";
  expect((await admin("testModel", { endpoint: "site" })).error).toBe(expected);
  expect((await admin("listServerModels", form)).error).toBe(expected);
});

test("a model saved by 0.1.0 keeps its context size, and is recognised by its address", async () => {
  const baseUrl = "https://api.anthropic.com/v1/";
  const limits = { contextTokens: 8_000, concurrency: 16, inputPrice: 0, outputPrice: 0 };
  await services.db.endpoint.create({
    data: { id: "old", name: "Old", model: "m", baseUrl, ...limits },
  });
  expect(await saved("old")).toMatchObject({ provider: "anthropic", priced: false, ...limits });
});

test("prices of cached tokens come from the form and from the environment", async () => {
  const { form } = await imitate({});
  const prices = { inputPrice: 2, outputPrice: 8, cacheReadPrice: 0.2, cacheWritePrice: 2.5 };
  await admin("saveModel", { ...form, ...prices, id: "priced", name: "Priced" });
  expect(await saved("priced")).toMatchObject({ ...prices, priced: true });

  const settings = { MODEL_CACHE_READ_PRICE: "0.2", MODEL_CACHE_WRITE_PRICE: "2.5" };
  expect(
    environmentEndpoint(readConfig({ OPENAI_BASE_URL: form.baseUrl, ...settings })),
  ).toMatchObject({
    cacheReadPrice: 0.2,
    cacheWritePrice: 2.5,
  });
});

test("a preview says when the model wrote none of it, or only a part", async () => {
  const engineWith = async (id, refuses) => {
    const { form } = await imitate({ refuses });
    await admin("saveModel", { ...form, id, name: id });
    const draft = { name: "Mine", preset: "six-hats", settings: {}, endpointId: id };
    return (await services.previews.compare(draft, "timed", "sample")).value[0].engine;
  };
  const noCredit = { status: 402, body: {} };
  let calls = 0;
  expect(await engineWith("none", () => noCredit)).toBe(
    "Every call to the-model failed, so it wrote none of this. The model account has no credit left",
  );
  expect(await engineWith("part", () => ++calls === 1 && noCredit)).toMatch(
    /^Written in part by the-model: 1 of \d+ calls failed/,
  );
});
