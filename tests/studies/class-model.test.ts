import { expect, test } from "vitest";
import { freshServices } from "../support/databases";
import { serveReplies } from "../support/model-server";

test("the quick start uses a connected model, and can do without one that is down", async () => {
  const model = await serveReplies(() => ({ ready: true }));
  const { services, act } = await freshServices({
    OPENAI_BASE_URL: model.url,
    OPENAI_MODEL: "stand-in",
  });
  const create = (more) => act("createClass", { questions: [{ question: "One?" }], ...more });
  const engineOf = async ({ value: study }) => (await act("readClass", { study })).value.engine;
  expect(await engineOf(await create())).toEqual({ engine: "model", model: "stand-in" });
  await model.close();
  expect((await create()).error).toMatch(/failed a test call[\s\S]*built-in rules/);
  expect(await services.db.study.count()).toBe(1);
  expect(await engineOf(await create({ withoutModel: true }))).toEqual({ engine: "rules" });
});
