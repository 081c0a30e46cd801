import { nanoid } from "nanoid";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { actions, performer } from "@/server/actions";
import { playEveryAction } from "../../bench/actions";
import { addAccount, bestDatabase, emptyDatabase, openServices } from "../support/databases";
import { dump } from "../support/datasets";
import { doomedNode } from "../support/doomed";
import { postgresBin } from "../support/postgres";

test("every action that changes something, sent twice with one id, acts once", async () => {
  const untried = new Set(Object.keys(actions).filter((name) => actions[name].changes));
  const twice = (services) => async (name, input, caller) => {
    const send = (asker) => performer(services)(name, input, { ...asker });
    if (!untried.delete(name)) return send(caller);
    const run = vi.spyOn(actions[name], "run");
    const asker = { ...caller, requestId: nanoid() };
    const [first, second] = await Promise.all([send(asker), send(asker)]);
    expect(second, name).toEqual(first);
    expect(run, name).toHaveBeenCalledOnce();
    run.mockRestore();
    return first;
  };
  await playEveryAction(await emptyDatabase(bestDatabase), 9, twice);
  expect([...untried]).toEqual([]);
}, 180_000);

describe.runIf(postgresBin)("a request's id", () => {
  const given = {};
  beforeAll(async () => {
    given.settings = await emptyDatabase("postgres");
    given.nodes = [await openServices(given.settings), await openServices(given.settings)];
    const [node] = given.nodes;
    const { id } = await addAccount(node);
    const choices = { name: "A script", readOnly: false, days: 1 };
    const tokens = [
      await node.apiTokens.create(id, choices),
      await node.apiTokens.create(id, choices),
    ];
    given.create = (on, requestId, input = { preset: "yes-and" }, token = 0) =>
      on.perform("createStudy", input, { token: tokens[token].value, requestId, origin: "" });
    given.studies = () => node.db.study.count();
  });

  test("holds across nodes, belongs to one token and one request, and is freed by a refusal", async () => {
    const { nodes, create, studies } = given;
    const [node] = nodes;
    expect((await create(node, "one", { preset: "none such" })).ok).toBe(false);
    const [first, second] = await Promise.all(nodes.map((each) => create(each, "one")));
    expect(second).toEqual(first);
    expect(await studies()).toBe(1);
    expect((await create(node, "one", { preset: "class" })).error).toMatch(/another request/);
    expect((await create(node, "one", undefined, 1)).value).not.toBe(first.value);
    expect(JSON.stringify((await dump(node)).receipts)).not.toContain(first.value);
    await node.receipts.expire(Date.now() + 25 * 3_600_000);
    expect((await create(node, "one")).value).not.toBe(first.value);
  });

  test("is not acted on again after a kill that came between the work and its answer", async () => {
    const { nodes, create, studies } = given;
    const before = await studies();
    await expect(create(await doomedNode(given.settings, 3), "cut off")).rejects.toThrow();
    expect((await create(nodes[0], "cut off")).error).toMatch(/may have been done/);
    expect(await studies()).toBe(before + 1);
  });
});
