import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { participantCookie } from "@/core/contract/cookies";
import { resultsOf } from "@/server/analysis/results/results";
import { sha256 } from "@/server/platform/tokens";
import {
  actingAs,
  bestDatabase,
  emptyDatabase,
  freshServices,
  openServices,
  sharedServices,
} from "../support/databases";
import { dump, exported } from "../support/datasets";
import { scratchFolder } from "../support/image";
import { milliner, startServer, stopServers } from "../support/server";
import { plainDesign, runStudy } from "../support/study";

const given = sharedServices();

async function discussion({ services, owner } = given, changes = {}) {
  const conditions = [{ name: "hats", minutes: 30, engine: "rules" }];
  const run = await runStudy(services, owner, plainDesign({ conditions, ...changes }));
  const { ids, roomId } = await run.group();
  const act = async (by, command) =>
    (await Promise.all([run.rooms.submit(roomId, by, command), run.pass(4)]))[0].seq;
  return { run, ids, roomId, act };
}

test("the group's decision outlasts the withdrawal of whoever typed it, and their votes do not", async () => {
  const { run, ids, roomId, act } = await discussion();
  const [a, b, c] = ids;
  const post = await act(a, { type: "post", text: "a picnic would be nice" });
  const option = await act(a, { type: "add-option", text: "Picnic" });
  await act(a, { type: "react", post, emoji: "👍", on: true });
  for (const id of ids) await act(id, { type: "set-stance", option, stance: "back" });
  await act(a, { type: "move", options: [option] });
  const motion = run.rooms.cached(roomId).state.motion.id;
  for (const id of ids) await act(id, { type: "vote", motion, yes: true });
  await act("staff:a", { type: "end" });
  const [before] = (await exported(given.services, run.study.id)).table("discussions");
  expect(before.decision).toBe("Picnic");

  await run.withdrawals.withdraw(a);
  const data = await exported(given.services, run.study.id);
  expect(data.table("discussions")).toMatchObject([
    {
      decision: "Picnic",
      decision_confirmed: "3",
      decision_present: "3",
      decision_expected: "3",
      chosen_from_ai: before.chosen_from_ai,
      milliner_version: expect.stringMatching(/^\d/),
    },
  ]);
  expect(data.text("transcript.txt")).toMatch(/decided on “Picnic”/);
  expect(JSON.stringify(await resultsOf(given.services.database, run.study.id))).toContain(
    "Picnic",
  );
  expect(data.table("stances").map((row) => row.participant_id)).toEqual([b, c]);
  expect(data.table("reactions")).toEqual([]);
  const theirs = data.table("events").filter(({ actor, data }) => `${actor}${data}`.includes(a));
  expect(theirs.map(({ type }) => type).join()).not.toMatch(/stance|motion|decided|reacted/);
});

test("someone who wrote as much as a room allows is erased", async () => {
  const { run, ids, roomId } = await discussion();
  for (let n = 0; n < 150; n++) {
    const text = Array.from({ length: 440 }, (_, word) => `語w${n}x${word}`)
      .join(" ")
      .slice(0, 4_000);
    expect((await run.rooms.submit(roomId, ids[0], { type: "post", text })).ok).toBe(true);
    await run.clock.advanceTo(run.clock.now() + 5_000);
  }
  await run.withdrawals.withdraw(ids[0]);
  expect(await given.services.db.roomEvent.count({ where: { text: { contains: "語" } } })).toBe(0);
});

test("an erasure that fails keeps the dataset closed, stops no start, and is finished later", async () => {
  let { settings, services, owner } = await freshServices();
  const { run, ids, act } = await discussion({ services, owner });
  await act(ids[0], { type: "post", text: "My secret" });
  await services.database.pool.query(`
    CREATE FUNCTION refuse() RETURNS trigger AS $$ BEGIN RAISE 'no'; END $$ LANGUAGE plpgsql;
    CREATE TRIGGER refuse BEFORE UPDATE ON room_events FOR EACH ROW EXECUTE FUNCTION refuse()`);
  await expect(run.withdrawals.withdraw(ids[0])).rejects.toThrow();
  await expect(exported(services, run.study.id)).rejects.toThrow("has not been erased yet");
  await services.close();

  const server = await startServer(settings);
  expect((await fetch(`${server.url}/api/health`)).ok).toBe(true);
  await stopServers();
  services = await openServices(settings);
  await services.database.pool.query("DROP TRIGGER refuse ON room_events");
  await services.withdrawals.finish();
  expect((await exported(services, run.study.id)).everything()).not.toContain("My secret");
  expect(await services.db.roomEvent.count({ where: { text: "My secret" } })).toBe(0);
});

test("a restore erases whoever the list beside the backup names, and closes studies if the list cannot be relied on", async () => {
  const { services, owner } = given;
  const { run, ids, act } = await discussion();
  await act(ids[0], { type: "post", text: "My secret" });
  const [file, moved] = [0, 1].map(() => join(scratchFolder(), "study.jsonl.gz"));
  await services.perform("backUp", { file }, services.operator);
  for (const ending of ["", ".withdrawals"]) copyFileSync(file + ending, moved + ending);
  await run.withdrawals.withdraw(ids[0]);

  const restore = async (from) => {
    const settings = await emptyDatabase(bestDatabase);
    const { stdout } = await milliner(["restore", from], settings);
    return { stdout, restored: await openServices(settings) };
  };
  const listed = await restore(file);
  expect(listed.stdout).toContain("were erased: 1");
  expect((await exported(listed.restored, run.study.id)).everything()).not.toContain("My secret");
  expect(
    await listed.restored.db.participant.count({ where: { id: ids[0], status: "withdrawn" } }),
  ).toBe(1);

  const { stdout, restored } = await restore(moved);
  expect(stdout).toContain("No up-to-date list of withdrawals");
  await expect(exported(restored, run.study.id)).rejects.toThrow("who has withdrawn since");
  expect(
    await restored.conductor.enrolment.arrive(await restored.studies.find(run.study.id), {
      id: "a",
    }),
  ).toBe("paused");
  const key = await restored.db.participantKey.create({
    data: { tokenHash: sha256("key"), participantId: ids[1], approved: true },
  });
  const getsIn = () =>
    restored.seats.isParticipant(`${participantCookie(ids[1])}=key`, key.participantId);
  expect(await getsIn()).toBe(false);
  const ownerAct = await actingAs(restored, owner);
  await ownerAct("withdrawParticipant", { study: run.study.id, participant: ids[0] });
  await ownerAct("confirmWithdrawals", { study: run.study.id });
  expect(await getsIn()).toBe(true);
  expect((await exported(restored, run.study.id)).everything()).not.toContain("My secret");
});

test("one discussion's dataset has its own round's answers, signed scales and the stated licence", async () => {
  const { services, owner } = given;
  const questions = [{ name: "mood", type: "likert", title: "Mood", choices: ["-1", "0", "+1"] }];
  const { run, ids, roomId } = await discussion(given, {
    topics: ["First", "Second"],
    conditions: ["a", "b"].map((name) => ({ name, facilitator: "timed", minutes: 1 })),
    afterEachRound: [{ title: "After", questions }],
  });
  for (const choice of ["Ballot one", "Ballot two"]) {
    await run.pass(61);
    for (const id of ids)
      for (const input of [null, { ballot_decided: "Yes", ballot_choice: choice }, { mood: "+1" }])
        await run.submit(id, input);
    await run.pass();
  }
  const act = await actingAs(services, owner);
  expect((await act("setPublication", { dataset: roomId, license: "free" })).error).toContain(
    "SPDX",
  );
  await act("setPublication", {
    dataset: roomId,
    license: "cc by 4.0",
    authors: "The lab\n\n",
    citation: "The lab (2027)",
  });
  expect((await exported(services, run.study.id)).everything()).toContain("Ballot two");

  // A killed export has left its folder behind.
  const folder = scratchFolder();
  mkdirSync(join(folder, ".unfinished-x"));
  writeFileSync(join(folder, ".unfinished-x/posts.csv"), "");
  expect((await services.datasets.export(roomId, folder, {})).ok).toBe(true);

  const data = await exported(services, roomId);
  expect(data.everything()).not.toMatch(/Ballot two|\.r2/);
  expect(data.table("survey_responses_wide")[0]).toMatchObject({
    "mood.r1": "+1",
    "ballot_choice.r1": "Ballot one",
  });
  expect(JSON.parse(data.text("datapackage.json"))).toMatchObject({
    licenses: [{ name: "CC-BY-4.0" }],
    contributors: [{ title: "The lab" }],
    citation: "The lab (2027)",
  });
  expect(data.text("README.md")).toContain("Creative Commons Attribution 4.0");
});

test("an answer to a go-round is exported as a post, and is erased like one, even before it has appeared", async () => {
  const { services } = given;
  const { run, ids, roomId, act } = await discussion();
  const state = () => run.rooms.cached(roomId).state;
  const answer = (seat, text) =>
    act(seat, { type: "answer-go-round", goRound: state().goRounds[0].id, text });
  await run.pass(4);
  await answer(ids[0], "zq_leaver");
  await answer(ids[1], "zq_erased");
  expect((await exported(services, run.study.id)).everything()).not.toContain("zq_");
  await run.withdrawals.withdraw(ids[0]);
  await answer(ids[2], "zq_stays");
  const answers = (await exported(services, run.study.id))
    .table("posts")
    .filter(({ go_round }) => go_round);
  expect(answers).toMatchObject([
    { go_round: "white", text: "zq_erased" },
    { go_round: "white", text: "zq_stays" },
  ]);
  await services.reviews.settle(roomId, "staff:a", Number(answers[0].post_id), "erase");
  expect(JSON.stringify(await dump(services)).match(/zq_\w+/g)).toEqual(["zq_stays"]);
});

test("a transcript gives the wording of the option that an answer is about, until its author withdraws", async () => {
  const { run, ids, roomId, act } = await discussion();
  const answerAll = async (answer) => {
    const goRound = run.rooms.cached(roomId).state.goRounds.at(-1).id;
    for (const id of ids) await act(id, { type: "answer-go-round", goRound, ...answer });
  };
  const transcript = async () => (await given.services.datasets.transcript(roomId, false)).value;
  await run.pass(4);
  await answerAll({});
  const option = await act(ids[0], { type: "add-option", text: "Picnic" });
  await act(ids[1], { type: "ask-go-round", hat: "black" });
  await answerAll({ option, text: "Wasps" });
  expect(await transcript()).toMatch(/black,Picnic,.*Wasps/);
  await run.withdrawals.withdraw(ids[0]);
  expect(await transcript()).toMatch(/black,,.*Wasps/);
});
