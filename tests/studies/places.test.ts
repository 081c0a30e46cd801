import { expect, test } from "vitest";
import { byStaff } from "@/core/room/events";
import { sharedServices } from "../support/databases";
import { codes, plainDesign, prolificId, runStudy } from "../support/study";

const given = sharedServices();
const start = (changes, before) =>
  runStudy(given.services, given.owner, plainDesign(changes), before);

const rounds = (count, minutes) => ({
  conditions: ["a", "b"].slice(0, count).map((name) => ({ name, facilitator: "none", minutes })),
});
const ballot = { ballot_decided: "No" };
const active = (ids) => ids.map(() => "active");
async function through(run, id, ...inputs) {
  for (const input of inputs) expect(await run.submit(id, input)).toMatchObject({ ok: true });
}

test.each([5, 32])(
  "someone offline for %i s as a long round ends gets the ballot",
  async (seconds) => {
    const run = await start(rounds(1, 30));
    const {
      ids: [blip],
    } = await run.group();
    await run.pass(1_798);
    run.here.delete(blip);
    await run.pass(seconds);
    await run.pass(0);
    run.here.add(blip);
    await through(run, blip, null);
    expect(await run.screen(blip)).toMatchObject({ title: "How did it end?" });
  },
);

test.each([11, 31, 40])(
  "after the server is down for %i minutes, everyone goes on",
  async (minutes) => {
    const run = await start({ ...rounds(2, 60), atEnd: [{ title: "Last" }] });
    const finishing = (await run.group()).ids;
    const gathering = (await run.group()).ids;
    await run.pass(3_600);
    for (const id of [...finishing, gathering[0]]) await through(run, id, null, ballot);
    for (const id of gathering.slice(1)) await through(run, id, null);
    await run.pass(1);
    await run.rooms.submit((await run.screen(finishing[0])).roomId, byStaff("host"), {
      type: "end",
    });
    for (const id of finishing) await through(run, id, null, ballot);
    const talking = (await run.group()).ids;
    const waiting = await run.toLobby(2);

    await run.outage(minutes * 60);
    await run.pass(60);
    const everyone = [...finishing, ...gathering, ...talking, ...waiting];
    expect(await run.statuses(everyone)).toEqual(active(everyone));
    for (const id of gathering.slice(1)) await through(run, id, ballot);
    await run.pass(1);
    expect(run.rooms.cached((await run.screen(gathering[1])).roomId).state.people).toHaveLength(3);
  },
);

test("someone slow sees their group waiting, and if left behind finishes their pages and is paid", async () => {
  const note = { title: "Note", questions: [{ name: "note", type: "text", title: "Note" }] };
  const run = await start({ ...rounds(2, 1), afterEachRound: [note], atEnd: [{ title: "Last" }] });
  const {
    ids: [slow, ...quick],
  } = await run.group();
  await run.pass(60);
  await through(run, slow, null, ballot);
  for (const id of quick) await through(run, id, null, ballot, { note: "Done" });
  await run.pass(240);
  const seen = () => run.conductor.journey.currentStep(slow);
  expect((await seen()).groupWaitsUntil - run.clock.now()).toBe(360_000);
  await run.pass(360);
  expect(await seen()).toMatchObject({
    leftBehind: true,
    groupWaitsUntil: undefined,
    screen: { title: "Note" },
  });
  expect(run.rooms.cached((await run.screen(quick[0])).roomId).state.status).toBe("running");
  await through(run, slow, { note: "A long answer" }, {});
  expect(await run.screen(slow)).toMatchObject({ ending: "left-behind", code: codes.completed });
});

test("ending a room that was started empty drops nobody who was on their way", async () => {
  const run = await start({ beforeEachRound: [{ title: "Get ready" }] });
  const { ids } = await run.group();
  const { id: discussion } = await given.services.db.room.findFirst({
    where: { studyId: run.study.id },
  });
  for (const type of ["start", "end"])
    await run.rooms.submit(discussion, byStaff("host"), { type });
  await run.pass();
  for (const id of ids) {
    await through(run, id, {});
    expect(await run.screen(id)).toMatchObject({ code: codes.completed });
  }
});

test("someone who was dropped before they had a group comes back by asking, and not by a preview of their link", async () => {
  const run = await start();
  const { participantId: id, token } = await run.conductor.enrolment.arrive(run.study, {
    id: prolificId(1),
  });
  await run.submit(id, true);
  await run.pass(31 * 60);
  expect(await run.screen(id)).toMatchObject({
    ending: "dropped",
    mayComeBack: true,
    returnSubmission: true,
  });
  await given.services.perform("resume", { token }, { origin: "" });
  expect(await run.statuses([id])).toEqual(["dropped"]);
  const cookies = `milliner-p-${id}=${token}`;
  await given.services.perform("comeBack", { participant: id }, { cookies, origin: "" });
  expect(await run.screen(id)).toMatchObject({ kind: "lobby" });
});

test("people who left for good get neither the completed code nor the no-group code", async () => {
  const run = await start(rounds(1, 60));
  const { ids } = await run.group();
  const [glimpse] = await run.toLobby(1);
  await run.pass(9);
  run.here.delete(glimpse);
  await run.pass(60);
  run.here.delete(ids[0]);
  await run.pass(60);
  run.here.delete(ids[1]);
  for (const seconds of [60, 60, 3_600]) await run.pass(seconds);
  expect(await run.statuses([...ids, glimpse])).toEqual([
    "dropped",
    "dropped",
    "group-ended",
    "dropped",
  ]);
});

test("someone who is offline as their group fails gets their code on return", async () => {
  const run = await start({ ...rounds(1, 60), dropout: { rule: "end" } });
  const { ids } = await run.group();
  run.here.delete(ids[0]);
  await run.pass(100);
  run.here.delete(ids[1]);
  await run.pass(20);
  await run.pass(600);
  expect(await run.statuses(ids)).toEqual(["dropped", "active", "group-ended"]);
  run.here.add(ids[1]);
  await run.pass();
  expect(await run.screen(ids[1])).toMatchObject({ ending: "group-ended", code: codes.completed });
});

test("a researcher can reinstate someone and set an ending, and both are logged", async () => {
  const run = await start({ ...rounds(2, 30), dropout: { minimum: 1 } });
  const { study } = run;
  const {
    ids: [dropped, removed, other],
    roomId,
  } = await run.group();
  await run.leave(dropped);
  await run.interventions.remove(study, removed, given.owner.id);
  await run.pass();
  run.here.add(dropped);
  for (const id of [dropped, removed]) await run.interventions.reinstate(study, id);
  await run.pass();
  for (const id of [dropped, removed]) {
    expect(await run.screen(id)).toMatchObject({ roomId });
    expect(await run.rooms.submit(roomId, id, { type: "post", text: "Back" })).toMatchObject({
      ok: true,
    });
  }

  const { act } = given;
  const someone = { study: study.id, participant: other };
  expect(await act("reinstateParticipant", someone)).toMatchObject({ code: "conflict" });
  await act("setEnding", { ...someone, ending: "completed" });
  expect(await run.screen(other)).toMatchObject({ code: codes.completed });
  await act("reinstateParticipant", someone);
  expect((await act("readMonitor", someone)).value.log.map(({ what }) => what)).toEqual(
    expect.arrayContaining([
      `Set the ending of participant ${other} to "completed"`,
      `Reinstated participant ${other}`,
    ]),
  );
  await run.withdrawals.withdraw(other);
  expect(await act("setEnding", { ...someone, ending: "completed" })).toMatchObject({
    code: "conflict",
  });
});

test("a removal from the room's own page holds in the study", async () => {
  const run = await start(rounds(1, 30));
  const { ids, roomId: discussion } = await run.group();
  await given.act("commandDiscussion", { discussion, command: { type: "remove", seat: ids[0] } });
  await run.rooms.refresh(discussion);
  await run.pass();
  expect(await run.statuses(ids)).toEqual(["removed", "active", "active"]);
  expect(
    run.rooms.cached(discussion).state.people.find(({ seat }) => seat === ids[0]).attendance,
  ).toBe("removed");
});

test("a typed id may be in its e-mail form, and words are refused", async () => {
  const { conductor, study } = await start();
  const typed = (id) => conductor.enrolment.arrive(study, { id, typed: true });
  for (const words of ["I dont know", "me@example.org", "12345", " "])
    expect(await typed(words)).toBe("not-an-id");
  expect(await typed(` ${prolificId(1).toUpperCase()}@email.prolific.com`)).toHaveProperty("token");
  expect(await typed(prolificId(1))).toBe("elsewhere");
});
