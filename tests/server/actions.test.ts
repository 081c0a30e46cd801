import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { byStaff } from "@/core/room/events";
import { actions } from "@/server/actions";
import { sharedServices } from "../support/databases";
import { dump } from "../support/datasets";
import { openRoom } from "../support/sockets";
import { plainDesign, runStudy } from "../support/study";

const given = sharedServices();

async function finishedDiscussion() {
  const run = await runStudy(given.services, given.owner, plainDesign());
  const { ids, roomId } = await run.group();
  const { seq } = await run.rooms.submit(roomId, ids[0], { type: "post", text: "Rude" });
  await run.rooms.submit(roomId, byStaff(given.owner.id), { type: "hide-post", post: seq });
  await run.pass(301);
  return { study: run.study.id, discussion: roomId, postSeq: seq };
}

const said = (log) => log.map(({ who, what }) => `${who}: ${what}`);

test("erasing a post, recoding an idea and downloading an unmasked transcript are logged", async () => {
  const { act } = given;
  const { study, discussion, postSeq } = await finishedDiscussion();
  await act("correctIdea", { discussion, postSeq, label: "An idea" });
  await act("downloadTranscript", { discussion });
  await act("reviewText", { discussion, target: postSeq, verdict: "erase" });
  expect(said((await act("readMonitor", { study })).value.log)).toEqual(
    expect.arrayContaining([
      "Host: Group 1, round 1: Added an idea",
      "Host: Group 1, round 1: Downloaded the unmasked transcript",
      `Host: Group 1, round 1: Erased text ${postSeq}`,
      "Host: Group 1, round 1: post hidden",
    ]),
  );
});

test("a single discussion has its own log, and a deletion outlives what it deleted", async () => {
  const { act, services, owner } = given;
  const { id: discussion } = await openRoom(services, owner);
  await act("downloadTranscript", { discussion });
  expect(said((await act("readDiscussion", { discussion })).value.log)).toEqual([
    "Host: Downloaded the unmasked transcript",
  ]);
  const { value: study } = await act("createStudy", { preset: "yes-and" });
  await act("deleteDiscussion", { discussion });
  await act("deleteStudy", { study });
  expect(said((await act("listAccounts")).value.log)).toEqual(
    expect.arrayContaining([
      `Host: Deleted the study ${study}`,
      `Host: Deleted the discussion ${discussion}`,
    ]),
  );
});

test("an action that says that it only reads leaves the database as it was", async () => {
  const ids = await finishedDiscussion();
  const before = await dump(given.services);
  const readers = Object.keys(actions).filter((name) => actions[name].audit === "only-reads");
  const answered = [];
  for (const name of readers)
    if ((await given.act(name, { ...ids, dataset: ids.study, from: "six-hats" })).ok)
      answered.push(name);
  expect(await dump(given.services)).toEqual(before);
  expect(answered).toEqual(expect.arrayContaining(["readMonitor", "readResults", "readTexts"]));
});

test("no page or route calls an action that changes something, unless it answers only a POST", () => {
  const called = readdirSync("app", { recursive: true })
    // next-auth signs in and out only on a POST.
    .filter((file) => /(page|layout|route)\.tsx?$/.test(file) && !file.includes("nextauth"))
    .map((file) => readFileSync(`app/${file}`, "utf8"))
    .filter((source) => /export default|\bGET\b/.test(source))
    .flatMap((source) => [...source.matchAll(/\b(?:attempt|request|load)\(\s*"(\w+)"/g)])
    .map(([, name]) => name);
  expect(called).toEqual(expect.arrayContaining(["resume", "readStudyEntrance", "readInvite"]));
  expect(called.filter((name) => actions[name].changes)).toEqual([]);
});

test("a refusal has a code and words, and leaves no line in the log", async () => {
  const { act, services } = given;
  const { study } = await finishedDiscussion();
  const lines = await services.db.act.count();
  const refusals = [
    await services.perform("listStudies", {}, { origin: "" }),
    await act("readStudy", { study: "missing" }),
    await act("constructor"),
    await act("setStudyOpen", { study, open: "perhaps" }),
    await act("saveDesign", { study, design: plainDesign() }),
    await act("shareStudy", { study, email: "nobody@example.org", access: "view" }),
    await act("startModelRun", { study, work: "ideas" }),
  ];
  expect(refusals.map(({ code }) => code)).toEqual([
    "signed-out",
    "no-access",
    "no-access",
    "invalid",
    "conflict",
    "not-found",
    "needs-model",
  ]);
  expect(refusals[3].error).toMatch(/^open: /);
  expect(await services.db.act.count()).toBe(lines);
});

test.each([
  ["\n", /100,000 lines at most/],
  [",", /600,000 cells or items at most/],
  ["{}", /600,000 cells or items at most/],
])("a file of millions of %j is refused before it is parsed", async (filler, message) => {
  const file = new File([`speaker,text,time${filler.repeat(2e6)}`], "posts.csv");
  expect((await given.act("previewTranscript", { file })).error).toMatch(message);
});
