import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { byClock } from "@/core/room/events";
import { Folder } from "@/server/export/folder";
import { readDesignFile } from "@/server/studies/read-design";
import { sharedServices } from "../support/databases";
import { exported } from "../support/datasets";
import { milliner } from "../support/server";
import { openRoom } from "../support/sockets";
import { plainDesign, runStudy } from "../support/study";

const given = sharedServices();

test("awkward posts come back exactly, run as no formula, and replay", async () => {
  const { services, owner } = given;
  const texts = [
    'a, "b"',
    "line one\r\nline two\nthree",
    "👩‍👩‍👧 emoji",
    "مرحبا بالعالم",
    "=SUM(A1:A9)",
    "＝wide",
    "@all",
    "-5",
    "-5+2",
    "odd\u2028 \\n",
  ];
  const { id } = await openRoom(services, owner);
  await services.rooms.submit(id, byClock, { type: "join", seat: "a", names: ["Otter"] });
  for (const text of texts) await services.rooms.submit(id, "a", { type: "post", text });
  const data = await exported(services, id);

  expect(data.lines("discussions.jsonl")[0].messages.map(({ text }) => text)).toEqual(texts);
  expect(data.lines("convokit/utterances.jsonl").map(({ text }) => text)).toEqual(texts);
  expect(data.text("convokit/utterances.jsonl")).toMatch(/^[\n -~]*$/);
  expect(
    data
      .table("posts")
      .slice(4, 9)
      .map(({ text }) => text),
  ).toEqual(["'=SUM(A1:A9)", "'＝wide", "'@all", "-5", "'-5+2"]);
  expect(data.text("posts.csv").charCodeAt(0)).toBe(0xfeff);
  for (const { path, hash, rows, name } of JSON.parse(data.text("datapackage.json")).resources) {
    expect(
      `sha256:${createHash("sha256")
        .update(readFileSync(join(data.folder, path)))
        .digest("hex")}`,
    ).toBe(hash);
    if (rows !== undefined) expect(data.table(name)).toHaveLength(rows);
  }
  expect(
    (await milliner(["replay", join(data.folder, "discussions.jsonl"), "--facilitator", "timed"]))
      .stdout,
  ).toMatch(/\(3 of 13\)/);
  expect((await services.datasets.export(id, data.folder, {})).error).toMatch(/not empty/);
});

test("what is written during an export is left out of all of it", async () => {
  const { services, owner } = given;
  const { id } = await openRoom(services, owner);
  await services.rooms.submit(id, byClock, { type: "join", seat: "a", names: ["Otter"] });
  const { known } = services.maskRules;
  services.maskRules.known = async (scope) => {
    await services.rooms.submit(id, "a", { type: "post", text: "After the cut-off" });
    return known.call(services.maskRules, scope);
  };
  const data = await exported(services, id);
  services.maskRules.known = known;
  expect(data.everything()).not.toContain("After the cut-off");
  expect((await exported(services, id)).everything()).toContain("After the cut-off");
});

test("between groups, the pages at the end carry the condition, and an earlier dropout still counts", async () => {
  const questions = [{ name: "liked", type: "likert", title: "Liked?", choices: ["No", "Yes"] }];
  const run = await runStudy(
    given.services,
    given.owner,
    plainDesign({
      assignment: { conditions: "between", rounds: 2 },
      atEnd: [{ title: "Last", questions }],
    }),
  );
  const {
    ids: [leaver, ...rest],
  } = await run.group();
  await run.interventions.remove(run.study, leaver, given.owner.id);
  for (const pages of [[], [{ liked: "Yes" }]]) {
    await run.pass(300);
    await run.pass();
    for (const id of rest)
      for (const input of [null, { ballot_decided: "No" }, ...pages]) await run.submit(id, input);
    await run.pass();
  }
  const data = await exported(given.services, run.study.id);
  expect(data.table("survey_responses").at(-1)).toMatchObject({
    question: "liked",
    condition: "arm-marker",
  });
  expect(data.table("discussions")).toMatchObject([
    { dropouts: "1", interventions: "1" },
    { dropouts: "1", interventions: "0" },
  ]);
  expect(readDesignFile(data.text("design.json")).value.conditions[0].settings).toHaveProperty(
    "posts",
  );
});

test.runIf(existsSync("/dev/full"))(
  "a full disk fails an export, even at its last write",
  async () => {
    const out = new Folder("/dev");
    await out.append("full", "The last row");
    await expect(out.finish()).rejects.toThrow("ENOSPC");
  },
);
