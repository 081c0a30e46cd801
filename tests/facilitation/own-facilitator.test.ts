import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { byStaff } from "@/core/room/events";
import { testRequest } from "@/server/models/program-protocol";
import { systemClock } from "@/server/platform/clock";
import { fingerprint } from "@/server/platform/tokens";
import { sample } from "@/server/simulation/sample";
import { actingAs, addAccount, sharedServices } from "../support/databases";
import { dump, exported } from "../support/datasets";
import { serveReplies } from "../support/model-server";
import { secretIn, startProgramServer } from "../support/program-server";
import { draft, plainDesign, runStudy } from "../support/study";

const settings = { name: "Ada", address: "Lab bot", intervalSec: 30 };
const design = plainDesign({
  groupSize: 2,
  conditions: [{ name: "arm-marker", facilitator: "custom", settings, minutes: 1 }],
});

const given = sharedServices(async () => {
  given.model = await serveReplies(() => given.personas);
  given.program = await startProgramServer();
  return { OPENAI_BASE_URL: given.model.url };
});
beforeAll(async () => {
  const added = await given.act("addProgram", { name: "Lab bot", url: given.program.url });
  given.program.secret = secretIn(added.value);
});
beforeEach(() => {
  given.program.answer = ({ trigger }) => ({ body: { text: `On ${trigger}`, reasoning: "Why" } });
});
afterAll(() => {
  given.program.close();
  given.model.close();
});

test("a program is sent what a model may see, and nothing of it reaches a dataset", async () => {
  const { services, program, owner } = given;
  const run = await runStudy(services, owner, design);
  expect(program.requests.at(-1)).toEqual({ discussion: null, ...testRequest });
  const { ids, roomId } = await run.group();
  const send = async (by, command) => (await run.rooms.submit(roomId, by, command)).seq;
  const rude = await send(ids[0], { type: "post", text: "hidden-marker" });
  await send(ids[0], { type: "add-option", text: "hidden-marker", post: rude });
  await send(byStaff(owner.id), { type: "hide-post", post: rude });
  await send(ids[1], { type: "add-option", text: "Bowling" });
  const asked = await send(ids[1], { type: "post", text: "Ada, what now?" });
  await run.pass(5);
  expect(program.requests.at(-1)).toMatchObject({
    discussion: roomId,
    trigger: "mention",
    mustPost: true,
    answering: [asked],
    posts: [{ id: asked, role: "participant", text: "Ada, what now?" }],
    options: [{ label: "Bowling" }],
  });
  expect(Object.keys(program.requests.at(-1))).toEqual(["discussion", ...Object.keys(testRequest)]);
  expect(JSON.stringify(program.requests)).not.toMatch(new RegExp(["marker", ...ids].join("|")));

  program.answer = () => ({ status: 500, body: `Cannot POST ${program.url}` });
  await run.pass(60);
  const data = await exported(services, run.study.id);
  expect(data.table("posts").at(-1)).toMatchObject({ speaker: "Ada", text: "On mention" });
  expect((await services.discussions.turns(roomId, 0)).slice(0, 2)).toMatchObject([
    { outcome: "posted", model: "Lab bot", reasoning: "Why" },
    { outcome: "failed", fault: "server", detail: expect.stringContaining("status 500") },
  ]);
  const { addresses, ...tables } = await dump(services);
  const files = data.everything() + (await services.studies.file(run.study, "yaml"));
  expect(files + JSON.stringify(tables)).not.toMatch(/path-marker|whsec_/);
  expect(JSON.stringify(addresses)).not.toContain(program.secret);
  expect(given.model.requests).toEqual([]);
});

test.each([
  ["silence", { status: 204 }, { text: '{"text":null}', fault: undefined }],
  ["a redirect", { status: 307, headers: { location: "/elsewhere" } }, { fault: "rejected" }],
  ["a huge reply", { body: { text: "a".repeat(70_000) } }, { fault: "too-large" }],
  ["a page", { body: "<html>" }, { text: "", fault: "invalid" }],
  ["no reply", undefined, { fault: "timeout" }],
])("%s from a program", async (_, reply, wanted) => {
  const { services, program } = given;
  program.answer = () => reply;
  const { value: ref } = await services.endpoints.chooseProgram("Lab bot");
  const answer = await services.endpoints.model(ref, systemClock, { purpose: "test" }).ask({
    prompt: () => ({ system: "", user: "{}" }),
    deadline: Date.now() + (reply ? 10_000 : 200),
  });
  expect(answer).toMatchObject(wanted);
  expect(program.paths).not.toContain("/elsewhere");
});

test("it speaks in a preview, in a replay and in a rehearsal", async () => {
  const { services, act } = given;
  const mine = { name: "Mine", preset: "custom", settings };
  const { value } = await act("previewFacilitator", { draft: mine, other: "none" });
  expect(value[0].engine).toBe("Written by Lab bot");
  expect(JSON.stringify(value[0].timeline)).toContain("On tick");

  const saved = await act("saveFacilitator", { ...mine, name: "Pooler" });
  for (const facilitator of [saved.value, mine]) {
    const input = { facilitator, recording: { ...sample, durationSec: 40, messages: [] } };
    const replayed = await services.perform("replayRecording", input, { operator: true });
    expect(replayed.value.result.posts).toContainEqual(
      expect.objectContaining({ text: "On tick" }),
    );
  }

  const options = { participants: 2, seed: 1, dropout: 0, scripted: true };
  const { design: parsed } = await draft(services, given.owner, design);
  const { value: study } = await services.rehearsals.prepare(parsed, options);
  await services.rehearsals.run(study, options);
  const where = { room: { studyId: study.id }, outcome: "posted", model: "Lab bot" };
  expect(await services.db.turn.count({ where })).toBeGreaterThan(0);
});

test("a launched study calls its program only at the URL that it had", async () => {
  const { services, act, program, owner } = given;
  const elsewhere = await startProgramServer();
  onTestFinished(elsewhere.close);
  await services.db.study.deleteMany();
  const run = await runStudy(services, owner, design);
  const move = (url) => act("moveProgram", { name: "Lab bot", url });
  expect((await move(elsewhere.url)).code).toBe("conflict");
  expect((await act("removeProgram", { name: "Lab bot" })).code).toBe("conflict");

  const study = run.study.id;
  await act("setStudyOpen", { study, open: false });
  expect((await move(elsewhere.url)).ok).toBe(true);
  expect((await act("setStudyOpen", { study, open: true })).error).toMatch(/moved to another URL/);
  const { value: ref } = await services.endpoints.chooseProgram("Lab bot");
  const model = services.endpoints.model(ref, systemClock, { purpose: "turn", studyId: study });
  const prompt = () => ({ system: "", user: "{}" });
  expect((await model.ask({ prompt, deadline: Date.now() + 5_000 })).fault).toBe("unreachable");
  expect(elsewhere.paths).toEqual([]);
  await move(program.url);
  expect((await act("setStudyOpen", { study, open: true })).ok).toBe(true);
});

test("researchers know a program only by name, and pre-flight finds a wrong secret", async () => {
  const { services, act, program } = given;
  const researcher = await actingAs(services, await addAccount(services, "Rae", "researcher"));
  expect((await researcher("listModels")).value.programs).toEqual([{ name: "Lab bot" }]);
  const save = (address) =>
    researcher("saveFacilitator", { name: "Mine", preset: "custom", settings: { address } });
  expect((await save(program.url)).error).toMatch(/not a URL/);
  expect((await save("Other")).error).toMatch(/No program is named "Other"/);
  expect((await act("addProgram", { name: "Lab bot", url: program.url })).code).toBe("conflict");

  const { id: study } = await draft(services, given.owner, design);
  const renewed = await act("renewProgramSecret", { name: "Lab bot" });
  expect((await act("checkStudy", { study })).error).toMatch(/failed a test call.*status 401/);
  program.secret = secretIn(renewed.value);
  expect((await act("checkStudy", { study })).value.notes.join()).toMatch(
    /to the program "Lab bot"/,
  );
});

test("timed reminders that 0.1.0 stored open, run and export as they were", async () => {
  const { services, owner } = given;
  const old = {
    opening: "Hello",
    halfway: "Half",
    finalCall: "End",
    halfwayPercent: 40,
    finalCallPercent: 80,
  };
  const saved = { id: "old", name: "Old", version: 1, preset: "timed", authorId: owner.id };
  await services.db.facilitator.create({ data: { ...saved, settings: old } });
  expect((await services.editor.open("Old@1")).settings.posts).toMatchObject([
    { atPercent: 0, text: "Hello" },
    { atPercent: 40, text: "Half" },
    { atPercent: 80, text: "End" },
  ]);

  const treatment = { name: "timed", preset: "timed", settings: old };
  const hash = await services.library.freeze(treatment);
  const conditions = [{ name: "arm", facilitator: "timed", minutes: 1 }];
  const run = await runStudy(services, owner, plainDesign({ groupSize: 2, conditions }));
  run.study.treatments.arm = hash;
  const { treatments } = run.study;
  await services.db.study.update({ where: { id: run.study.id }, data: { treatments } });
  const { roomId } = await run.group();
  await run.pass(61);
  const data = await exported(services, run.study.id);
  expect(data.table("posts").map(({ text }) => text)).toEqual(["Hello", "Half", "End"]);
  expect(JSON.parse(data.text("facilitators.json"))).toEqual({
    [hash]: { ...treatment, modelVersions: [], instructions: [] },
  });
  const turn = await services.db.turn.findFirst({ where: { roomId } });
  expect(turn.settingsHash).toBe(fingerprint(treatment));
});

test("a host's own problem gets personas, or else no discussion", async () => {
  const { act, services, model } = given;
  const form = { question: "How do we keep bees alive?", facilitator: "yes-and", tailor: true };
  const cast = (...names) => ({ personas: names.map((name) => ({ name, expertise: "You are." })) });
  const rooms = await services.db.room.count();
  for (const unusable of ["Sorry", cast("Vet", "Vet")]) {
    given.personas = unusable;
    expect(await act("createDiscussion", form)).toMatchObject({
      code: "model-failed",
      error: expect.stringMatching(/^No personas could be chosen/),
    });
  }
  expect(await services.db.room.count()).toBe(rooms);

  given.personas = cast("Beekeeper", "Botanist", "Vet");
  const { value: discussion } = await act("createDiscussion", form);
  expect(model.requests.at(-1).messages[1].content).toContain("keep bees alive");
  expect((await act("readDiscussion", { discussion })).value.facilitator).toBe(
    "YES AND, with Beekeeper, Botanist, Vet, and Sage",
  );
});
