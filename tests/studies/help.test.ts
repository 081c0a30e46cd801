import { expect, test } from "vitest";
import { limits } from "@/core/basics/limits";
import { printedCode } from "@/core/basics/text";
import { byStaff } from "@/core/room/events";
import { actingAs, addAccount, sharedServices } from "../support/databases";
import { plainDesign, prolificId, runStudy } from "../support/study";

const given = sharedServices();
const start = (changes, before) =>
  runStudy(given.services, given.owner, plainDesign(changes), before);

test("a call is a private conversation, in which editors see who is calling", async () => {
  const { act, services } = given;
  const run = await start();
  const {
    ids: [caller, other],
    roomId,
  } = await run.group();
  const here = { study: run.study.id, participant: caller, discussion: roomId };
  const { help, journey } = run.conductor;
  await help.call(caller, "No sound", await journey.roomOf(caller));
  await act("answerHelpCall", { ...here, text: "It is text only" });
  const pseudonym = run.rooms.cached(roomId).state.people.find(({ seat }) => seat === caller).name;
  const [conversation] = (await act("listHelpCalls", here)).value;
  expect(conversation.person).toMatchObject({ pseudonym, group: 1, known: prolificId(1) });
  expect((await help.messages(caller)).map(({ text }) => text).sort()).toEqual([
    "It is text only",
    "No sound",
  ]);
  expect(await help.messages(other)).toEqual([]);

  const viewer = await addAccount(services, "Viewer", "researcher");
  await services.sharing.share(here.study, viewer.email, "view");
  const seen = JSON.stringify(await (await actingAs(services, viewer))("readMonitor", here));
  expect(seen).toContain("No sound");
  expect(seen).not.toContain(prolificId(1));

  await run.pass(5);
  await help.call(caller, "One more thing");
  await act("closeHelpCall", {
    ...here,
    call: conversation.messages.find(({ byResearcher }) => !byResearcher).id,
  });
  expect((await act("readMonitor", here)).value.conversations).toHaveLength(1);
});

test("the console lists who is waiting in every study that a researcher may watch, and in no other", async () => {
  const { services } = given;
  const colleague = await addAccount(services, "Colleague", "researcher");
  const needs = async () => (await (await actingAs(services, colleague))("listNeeds")).value;
  const [watched, edited, unshared] = [await start(), await start(), await start()];
  await services.sharing.share(watched.study.id, colleague.email, "view");
  await services.sharing.share(edited.study.id, colleague.email, "edit");
  expect(await needs()).toEqual([]);
  for (const run of [watched, edited, unshared]) {
    const id = await run.arrive();
    if (run !== edited) await run.conductor.help.call(id, "Stuck");
    await run.conductor.enrolment.requestAccess(run.study, prolificId(1));
  }
  const listed = await needs();
  expect(listed).toMatchObject([
    { id: edited.study.id, edits: true, requests: [{ person: { known: prolificId(1) } }] },
    { id: watched.study.id, edits: false, conversations: [{ messages: [{ text: "Stuck" }] }] },
  ]);
  expect(JSON.stringify(listed[1])).not.toContain(prolificId(1));
});

test("no call is thrown away: past the limit, the caller is told", async () => {
  const run = await start();
  const id = await run.arrive();
  const results = [];
  for (let n = 0; n <= limits.callsPerWindow; n++)
    results.push(await run.conductor.help.call(id, `Call ${n}`));
  expect(results.slice(-2)).toEqual([undefined, "tooMany"]);
  expect(await run.conductor.help.messages(id)).toHaveLength(limits.callsPerWindow);
  await run.pass(limits.callWindowMs / 1000);
  expect(await run.conductor.help.call(id, "Later")).toBeUndefined();
});

test("a draft that is approved twice is posted once, and no longer waits", async () => {
  const run = await start({ conditions: [{ name: "human", facilitator: "human" }] });
  const { roomId } = await run.group();
  const alerts = async () => (await run.monitor.overview(run.study)).tiles[0].alerts;
  expect(await alerts()).toContain("Draft waiting");
  await run.pass(2);
  const approve = {
    type: "speak",
    agent: "facilitator",
    text: "Welcome",
    fromDraft: true,
    after: 0,
  };
  await Promise.all(
    ["one", "two"].map((id) => run.rooms.submit(roomId, byStaff("host"), approve, id)),
  );
  expect(run.rooms.cached(roomId).state.posts).toHaveLength(1);
  expect(await alerts()).not.toContain("Draft waiting");
});

test("a roster can be corrected, namesakes are told apart, and whoever withdrew gets no new seat", async () => {
  const { act, services } = given;
  const upload = async (study, text) =>
    (await act("addSeats", { study, file: new File([text], "roster.csv") })).value;
  const roster = "name,id,year\nAna Silva,,1\nAna Silva,,2\nLi Wu,,1\nBen Okoro,s1,1\nCleo,s2,1\n";
  const run = await start({ recruit: { source: "lab" } }, ({ id }) => upload(id, roster));
  const study = run.study.id;
  const seats = () => services.labSeats.list(study);
  const before = await seats();
  expect(new Set(before.slice(0, 2).map(({ note }) => note.slice(0, 7)))).toEqual(
    new Set(["Year: 1", "Year: 2"]),
  );

  for (const { seatCode } of before.filter(({ name }) => /Wu|Cleo/.test(name)))
    await run.withdrawals.withdraw(await run.arrive(seatCode));
  expect(await upload(study, roster.replace("Okoro", "Okafor"))).toBe(
    "Seats added: 0. Corrected: 1. Left out because they withdrew: 2.",
  );
  const [ana, , ben] = await seats();
  expect(ben).toMatchObject({ name: "Ben Okafor", seatCode: before[2].seatCode });

  expect(
    await act("correctSeat", { study, seat: ana.id, name: "Ana", outsideId: "S1" }),
  ).toMatchObject({ code: "conflict" });
  await run.arrive(ben.seatCode);
  expect(await act("removeSeats", { study, seat: ben.id })).toMatchObject({ code: "conflict" });
  await act("removeSeats", { study, seat: ana.id });
  expect(await run.conductor.enrolment.arrive(run.study, { id: ana.seatCode })).toBe("unknown");
});

async function labWith(roster) {
  const send = async (action, study, text, more) =>
    (await given.act(action, { study, file: new File([text], "roster.csv"), ...more })).value;
  const run = await start({ recruit: { source: "lab" } }, ({ id }) => send("addSeats", id, roster));
  const seats = () => given.services.labSeats.list(run.study.id);
  return { run, seats, send: (action, ...rest) => send(action, run.study.id, ...rest) };
}

test.each([
  ["keep", ["Cleo Park", "John Smith", "Jon Smith", "Li Wu"]],
  ["replace", ["John Smith", "Li Wu"]],
  ["remove", ["John Smith", "Li Wu"]],
])("seats that a roster no longer lists are named first, to %s", async (ifMissing, names) => {
  const { run, seats, send } = await labWith("name\nJon Smith\nCleo Park\nLi Wu\n");
  const [, jon, li] = await seats();
  await run.arrive(li.seatCode);
  const { verdict } = await send("previewRoster", "name\nJohn Smith\n");
  expect(verdict.value).toContain("Jon Smith (to be replaced by John Smith?)");
  expect(verdict.value).toContain("Cleo Park");
  expect(verdict.value).not.toContain("Li Wu");
  await send("addSeats", "name\nJohn Smith\n", { ifMissing });
  const after = await seats();
  expect(after.map(({ name }) => name)).toEqual(names);
  const john = after.find(({ name }) => name === "John Smith");
  expect(john.seatCode === jon.seatCode).toBe(ifMissing === "replace");
});

test("an id is found in any letter case, and the pay file has it as written, with a name", async () => {
  const { run, seats, send } = await labWith("name,id\nAna,ab_1\nBen,abx1\nCleo,c\n");
  expect(await send("addSeats", "name,id\nAna,AB_1\n")).toBe("Seats added: 0. Corrected: 1.");
  const [ana, ben] = await seats();
  await run.arrive(ben.seatCode);
  const id = await run.arrive(ana.seatCode);
  expect(await run.monitor.people(run.study, "Ab_1", true)).toMatchObject([{ id }]);
  const { ledger, db } = given.services;
  await db.participant.update({ where: { id }, data: { status: "completed" } });
  await ledger.adjust(run.study.id, "aB_1", 150);
  const study = run.study.id;
  const { value: batch } = await given.act("makeBatch", { study });
  expect((await given.act("downloadBatch", { study, batch })).value).toContain("AB_1,1.50,Ana");
});

test("namesakes are told apart by seat in the monitor, in the links and on their own pages", async () => {
  const { run, seats } = await labWith(`name\n${"Ana Silva\n".repeat(3)}`);
  for (const { seatCode } of await seats()) {
    const [id, code] = [await run.arrive(seatCode), printedCode(seatCode)];
    const { seat } = await run.conductor.journey.currentStep(id);
    expect(seat).toEqual({ code, holder: "Ana Silva" });
    expect(await run.monitor.people(run.study, id, true)).toMatchObject([
      { known: `Ana Silva, seat ${code}` },
    ]);
    expect(await given.services.identities.linkFile(run.study)).toContain(
      `${id},,,Ana Silva,active,,0,${code}`,
    );
  }
});

test("someone who has withdrawn can still ask and be answered, and can erase that too", async () => {
  const run = await start();
  const id = await run.arrive();
  const { help } = run.conductor;
  const said = async () => (await help.messages(id)).map(({ text }) => text);
  await help.call(id, "Before");
  await given.services.withdrawals.withdraw(id);
  expect(await help.reply(run.study.id, id, "Unasked")).toMatchObject({ ok: false });
  await help.call(id, "When am I paid?");
  expect(await help.waiting({ studyId: run.study.id }, true)).toHaveLength(1);
  await help.reply(run.study.id, id, "On Friday");
  expect(await said()).toEqual(["When am I paid?", "On Friday"]);
  await given.services.withdrawals.withdraw(id);
  expect(await said()).toEqual([]);
});
