import { expect, test } from "vitest";
import { byStaff } from "@/core/room/events";
import { sharedServices } from "../support/databases";
import { exported } from "../support/datasets";
import { plainDesign, prolificId, runStudy } from "../support/study";

const given = sharedServices();
const conditions = [{ name: "a", facilitator: "none", minutes: 120 }];
const start = (changes) =>
  runStudy(given.services, given.owner, plainDesign({ conditions, ...changes }));
const active = (ids) => ids.map(() => "active");
const showsOutage = async (run) => (await run.monitor.overview(run.study)).outage;

test.each(["goodbye", "vanished"])(
  "three visitors who leave the consent page (%s) stop nobody's wait",
  async (parting) => {
    const run = await start({ lobby: { waitMinutes: 0.6 } });
    const waiter = await run.toLobby(1);
    const visitors = [await run.arrive(), await run.arrive(), await run.arrive()];
    await run.pass(5);
    run.part(parting, ...visitors);
    await run.pass(31);
    expect(await run.statuses(waiter)).toEqual(["no-group"]);
    expect(await showsOutage(run)).toBe(false);
  },
);

test("a whole group that closes its pages at once was not cut off", async () => {
  const run = await start();
  const { ids } = await run.group();
  await run.leave(...ids);
  expect(await run.statuses(ids)).toEqual(["dropped", "dropped", "dropped"]);
});

test.each([
  ["a node", "cut-off"],
  ["the proxy", "vanished"],
])(
  "when %s fails, each is excused until they are back, or for half an hour",
  async (_, parting) => {
    const run = await start({ dropout: { minimum: 1 } });
    const { ids } = await run.group();
    run.part(parting, ...ids);
    await run.pass(10);
    run.here.add(ids[0]);
    await run.pass(900);
    expect(await showsOutage(run)).toBe(true);
    run.here.add(ids[1]);
    await run.pass(890 + 119);
    expect([await run.statuses(ids), await showsOutage(run)]).toEqual([active(ids), false]);
    await run.pass(1);
    expect(await run.statuses(ids)).toEqual(["active", "active", "dropped"]);
  },
);

test("someone whose page does not find its way back after a crash is excused too", async () => {
  const run = await start();
  const { ids } = await run.group();
  await run.outage(20);
  run.here.delete(ids[0]);
  await run.pass(600);
  expect(await run.statuses(ids)).toEqual(active(ids));
});

test("an excuse stops no other clock, and is an outage only in its own room", async () => {
  const run = await start({ lobby: { waitMinutes: 2 } });
  const [struck, spared] = [await run.group(), await run.group()];
  const waiter = await run.toLobby(1);
  run.part("cut-off", struck.ids[0], struck.ids[1]);
  await run.leave(spared.ids[0]);
  expect(await run.statuses([...waiter, spared.ids[0]])).toEqual(["no-group", "dropped"]);
  run.here.add(struck.ids[0]);
  await run.pass(30);
  run.here.add(struck.ids[1]);
  await run.pass(30);
  for (const { roomId } of [struck, spared])
    await run.rooms.submit(roomId, byStaff("host"), { type: "end" });

  const { table } = await exported(given.services, run.study.id);
  expect(table("outages")).toMatchObject([{ discussion_id: struck.roomId, duration_sec: "150" }]);
  expect(table("discussions").map((row) => row.outage_sec)).toEqual(["150", "0"]);
});

test("a group's countdown stands still for a slow member who is cut off, and not for one who is ready", async () => {
  const run = await start({ beforeEachRound: [{ title: "Get ready" }] });
  const {
    ids: [slow, ready, other],
  } = await run.group();
  for (const id of [ready, other]) await run.submit(id, {});
  const secondsLeft = async () =>
    ((await run.conductor.journey.currentStep(slow)).groupWaitsUntil - run.clock.now()) / 1000;
  run.part("cut-off", ready);
  await run.pass(100);
  expect(await secondsLeft()).toBe(500);
  run.part("cut-off", slow);
  await run.pass(900);
  run.here.add(slow);
  await run.pass(20);
  expect(await secondsLeft()).toBe(480);
});

test("a missed ready check is not held against someone who was cut off, and only them", async () => {
  const run = await start({ groupSize: 2 });
  const [cut, idle] = await run.toLobby(2);
  await run.pass(5);
  run.part("cut-off", cut);
  await run.pass(25);
  expect([(await run.screen(cut)).state, (await run.screen(idle)).state]).toEqual([
    "waiting",
    "away",
  ]);
});

test("someone who changes device keeps their place while their request waits", async () => {
  const run = await start();
  const { ids } = await run.group();
  run.part("goodbye", ids[0]);
  await run.pass(115);
  await run.conductor.enrolment.requestAccess(run.study, prolificId(1));
  await run.pass(600);
  expect([await run.statuses(ids), await showsOutage(run)]).toEqual([active(ids), false]);

  const [{ key }] = await run.monitor.requests(run.study.id);
  await run.monitor.answerAccessRequest(run.study.id, key, true);
  await run.pass(119);
  expect(await run.statuses(ids)).toEqual(active(ids));
  await run.pass(1);
  expect(await run.statuses(ids)).toEqual(["dropped", "active", "active"]);
});

test("a request that nobody answers keeps a place for half an hour", async () => {
  const run = await start();
  const { ids } = await run.group();
  run.part("goodbye", ids[0]);
  await run.conductor.enrolment.requestAccess(run.study, prolificId(1));
  await run.pass(1_800);
  await run.pass(120);
  expect(await run.statuses(ids)).toEqual(["dropped", "active", "active"]);
});

test.each([
  ["goodbye", 15],
  ["vanished", 60],
])("whoever leaves before consent (%s) frees their place in %i s", async (parting, seconds) => {
  const run = await start({ groupSize: 1, recruit: { places: 1 } });
  const { enrolment } = run.conductor;
  const first = await run.arrive();
  await run.pass();
  run.part(parting, first);
  await run.pass(seconds - 1);
  expect(await enrolment.shut(run.study)).toBe("full");
  await run.pass(1);
  const replacement = await run.arrive();
  expect(await enrolment.comeBack(first)).toBe("full");
  await run.submit(replacement, false);
  await enrolment.comeBack(first);
  expect(await run.screen(first)).toMatchObject({ kind: "consent" });
});
