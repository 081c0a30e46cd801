import { beforeAll, expect, test } from "vitest";
import { byStaff } from "@/core/room/events";
import { actingAs, addAccount, freshServices } from "../support/databases";
import { exported } from "../support/datasets";
import { plainDesign, runStudy } from "../support/study";

const given = {};
beforeAll(async () => {
  const { services, owner } = await freshServices();
  const conditions = [{ name: "arm-marker", facilitator: "six-hats", engine: "rules", minutes: 2 }];
  const run = await runStudy(services, owner, plainDesign({ groupSize: 2, conditions }));
  const { ids, roomId } = await run.group();
  const send = async (by, command) => (await run.rooms.submit(roomId, by, command)).seq;
  const names = (await run.rooms.open(roomId)).state.people.map(({ name }) => name);
  const rude = await send(ids[0], { type: "post", text: "hidden-marker" });
  await send(byStaff(owner.id), { type: "hide-post", post: rude });
  await send(ids[0], { type: "post", text: `Green Hat, tell ${names[1]} at ann@example.org` });
  await run.pass(20);
  const act = await actingAs(services, owner);
  const study = run.study.id;
  const read = async (number, as = act) => (await as("readLabelling", { study, number })).value;
  const whileRunning = await read();
  await run.pass(110);
  Object.assign(given, { services, run, study, roomId, ids, names, act, read, whileRunning });
});

test("each intervention of an ended discussion is shown blind, with publishable text", async () => {
  const { read, services, study, roomId, ids, names } = given;
  expect(given.whileRunning.total).toBe(0);
  const { total } = await read();
  const posts = (await exported(services, study)).table("posts");
  expect(total).toBe(posts.filter(({ role, text }) => role === "facilitator" && text).length);
  expect(total).toBeGreaterThan(2);

  const shown = [];
  for (let number = 1; number <= total; number++) shown.push((await read(number)).current);
  const keys = shown.map(({ key }) => key);
  expect(keys).toEqual([...new Set(keys)].sort());
  const telling = ["marker", " Hat", "six-hats", "example.org", roomId, ...ids, ...names];
  expect(JSON.stringify(shown)).not.toMatch(new RegExp(telling.join("|")));
  expect(shown[0].lines.filter(({ judged }) => judged)).toMatchObject([{ speaker: "Facilitator" }]);
  expect(shown[0].lines.map(({ text }) => text)).toContain("Facilitator, tell Person 2 at [email]");
});

test("researchers label apart, change their minds, and are named in the dataset", async () => {
  const { read, services, study, roomId, act } = given;
  const rae = await actingAs(services, await addAccount(services, "Rae", "researcher"));
  await services.sharing.share(study, "rae@example.org", "edit");
  const label = (as, intervention, effect, timing, pattern) =>
    as("labelIntervention", { study, intervention, effect, timing, pattern });
  const { key } = (await read()).current;
  expect((await label(act, key, "helpful", "good", "facts")).value.next).toBe(2);
  expect((await read(0, rae)).current).toMatchObject({ number: 1, label: undefined });
  await label(rae, key, "neutral", "good", "wrong-phase");
  await label(act, key, "harmful", "bad");
  expect((await label(act, key, "great", "bad")).code).toBe("invalid");
  expect((await label(act, "missing", "helpful", "bad")).code).toBe("not-found");
  expect(await read()).toMatchObject({
    current: { number: 2 },
    progress: [
      { name: "Host", done: 1 },
      { name: "Rae", done: 1 },
    ],
    recent: [{ number: 1, effect: "harmful", timing: "bad" }],
  });

  const rows = (await exported(services, study)).table("intervention_labels");
  expect(rows.map(({ author, effect, timing }) => `${author} ${effect} ${timing}`).sort()).toEqual([
    "Host harmful bad",
    "Rae neutral good",
  ]);

  // A second label replaces the first's pattern too.
  expect(rows.map(({ pattern }) => pattern).sort()).toEqual(["", "wrong-phase"]);

  expect((await act("readResults", { study })).value.raters).toMatchObject([
    { label: "effect", raters: 2, posts: 1, agreement: 0 },
    { label: "timing", raters: 2, posts: 1, agreement: 0 },
  ]);
  // Someone who is still labelling must not learn what the others chose.
  expect((await read()).agreement).toEqual([]);

  const { total } = await read();
  await given.run.rooms.submit(roomId, byStaff("a"), { type: "hide-post", post: +rows[0].post_id });
  expect(await read()).toMatchObject({ total: total - 1, recent: [] });
});
