import { expect, test } from "vitest";
import { present } from "@/core/room/state";
import { SeatMoves } from "@/server/studies/class/seat-moves";
import { runClass } from "../support/class";
import { actingAs, addAccount, sharedServices } from "../support/databases";
import { exported } from "../support/datasets";

const given = sharedServices();

test("the shared report masks a doubtful word until it is settled, and the host's copy masks nothing", async () => {
  const { services, owner, act } = given;
  const run = await runClass(services, owner, { groupSize: 5 });
  const ids = await run.join("Mark", "Will", "Art", "田中太郎", "Priya");
  await run.start();
  const { seq: option } = await run.act(ids[0], { type: "add-option", text: "Art gallery" });
  const reasons = [
    "Mark you said it best",
    "will can teach us",
    "田中さんに賛成",
    "We love art",
    "art for Priya",
  ];
  for (const [n, reason] of reasons.entries())
    expect(
      await run.act(ids[n], { type: "set-stance", option, stance: "back", text: reason }),
    ).toMatchObject({ ok: true });
  const { seq: motion } = await run.act(ids[0], { type: "move", options: [option] });
  for (const { seat } of present(await run.room(ids[0])))
    await run.act(seat, { type: "vote", motion, yes: true });
  await run.advance(1, "ended");

  const study = run.study.id;
  await act("setAutomaticApproval", { study, on: true });
  const shared = async () => (await services.sharedReports.of(study)).value;
  const doubts = async () => (await act("readNameDoubts", { study })).value;
  const anyName = /Mark you|will can|田中|Priya/;
  expect(await shared()).not.toMatch(anyName);
  expect(await shared()).toMatch(/Art gallery.*We love \[name\]/s);
  expect(
    (await doubts()).map(({ before, word, after }) => `${before}<${word}>${after}`).sort(),
  ).toEqual(["<Mark> you said it best", "<art> for Priya", "<will> can teach us", "We love <art>"]);

  const { context } = (await doubts()).find(({ before }) => before === "We love ");
  await act("settleNameDoubt", { study, context, isName: false });
  expect(await shared()).toContain("We love art");
  expect(await shared()).toContain("[name] for [name]");
  const dataset = (await exported(services, study)).everything();
  expect(dataset).toContain("We love art");
  expect(dataset).not.toMatch(anyName);
  expect(await doubts()).toContainEqual(expect.objectContaining({ context, isName: false }));
  await act("settleNameDoubt", { study, context, isName: true });
  expect(await shared()).toContain("We love [name]");

  const own = [
    (await act("readReport", { study })).value.html,
    (await act("downloadReport", { study })).value,
  ];
  for (const copy of own) for (const reason of reasons) expect(copy).toContain(reason);
  const { value: token } = await services.apiTokens.create(owner.id, {
    name: "A script",
    readOnly: false,
    days: 1,
  });
  const scripted = await services.perform("downloadReport", { study }, { origin: "", token });
  expect(scripted.value).toContain("[name] you said it best");
  const colleague = await addAccount(services, "Viewer", "researcher");
  await services.sharing.share(study, colleague.email, "view");
  const asViewer = await actingAs(services, colleague);
  expect((await asViewer("readReport", { study })).value.html).not.toMatch(anyName);
  expect((await asViewer("downloadReport", { study })).value).not.toMatch(anyName);
});

/** A class whose people come through the actions, each browser with its own cookies. */
async function classOfBrowsers(changes) {
  const { services, owner } = given;
  const run = await runClass(services, owner, changes);
  const parts = {
    db: services.db,
    rooms: run.rooms,
    isHere: (id) => run.here.has(id),
    notify() {},
  };
  services.seatMoves = new SeatMoves(parts, () => {});
  const browser = () => {
    const caller = { origin: "" };
    const call = (name, input) => services.perform(name, input, caller);
    const keep = (participant, token) => {
      caller.cookies = `milliner-p-${participant}=${token}`;
      return participant;
    };
    return {
      call,
      async join(name, more) {
        const { result } = (await call("arrive", { code: run.study.code, name, ...more })).value;
        return result.token ? keep(result.participantId, result.token) : result;
      },
      claim: async (participant) =>
        keep(participant, (await call("claimSeat", { participant })).value),
      isIn: async (participant) => (await call("readOwnStep", { participant })).ok,
      others: async (participant) =>
        (await call("readOwnStep", { participant })).value.page.otherBrowsers,
    };
  };
  return { run, browser };
}

test("an unused seat moves at once, also in a full class, and its first browser can undo that", async () => {
  const { run, browser } = await classOfBrowsers({ groupSize: 1, recruit: { places: 1 } });
  const [app, real, third] = [browser(), browser(), browser()];
  const participant = await app.join("Priya");
  expect(await real.join("priya")).toBe("name-taken");
  expect(await real.join("priya", { ask: true })).toBe(participant);
  expect(await real.isIn(participant)).toBe(true);
  expect((await run.wall()).people).toBe(1);

  const [{ key, entered }] = await app.others(participant);
  expect(entered).toBe(true);
  run.here.add(participant);
  await third.claim(participant);
  await real.call("answerOtherBrowser", { participant, key, mine: true });
  expect([await real.others(participant), (await app.others(participant)).length]).toEqual([[], 2]);
  await app.call("answerOtherBrowser", { participant, key, mine: false });
  expect(await Promise.all([app, real, third].map((each) => each.isIn(participant)))).toEqual([
    true,
    false,
    false,
  ]);
  expect((await real.call("readSeatClaim", { participant })).value.keptOut).toBe(true);
});

test("a seat that is open, or has words in it, moves only when its holder or the host says so", async () => {
  const { run, browser } = await classOfBrowsers();
  const [app, real, spare, classmate] = [browser(), browser(), browser(), browser()];
  const [participant, other] = [await app.join("Priya"), await classmate.join("Sam")];
  for (const id of [participant, other]) run.here.add(id);
  expect(await classmate.call("claimSeat", { participant })).toMatchObject({ ok: false });

  const ticket = "t".repeat(32);
  await Promise.all([1, 2].map(() => real.join("Priya", { ask: true, ticket })));
  expect(await real.isIn(participant)).toBe(false);
  const { code } = (await real.call("readSeatClaim", { participant })).value;
  const asking = await app.others(participant);
  expect(asking).toMatchObject([{ code, entered: false }]);
  await app.call("answerOtherBrowser", { participant, key: asking[0].key, mine: true });
  expect([await app.isIn(participant), await real.isIn(participant)]).toEqual([true, true]);

  await run.pass();
  await run.start();
  await run.act(participant, { type: "post", text: "Mine" });
  run.here.delete(participant);
  await spare.claim(participant);
  expect(await spare.isIn(participant)).toBe(false);
  const study = run.study.id;
  const [request] = (await given.act("listNeeds")).value.find(({ id }) => id === study).requests;
  expect(request.person.known).toBe("Priya");
  await given.act("answerAccessRequest", { study, key: request.key, approved: true });
  expect(await Promise.all([app, real, spare].map((each) => each.isIn(participant)))).toEqual([
    false,
    false,
    true,
  ]);
  expect(present(await run.room(other))).toHaveLength(2);
});

test("a group's page gives own names to a class's editors, and not to its viewers", async () => {
  const { services, owner, act } = given;
  const run = await runClass(services, owner, { groupSize: 2 });
  const [priya, nameless] = await run.join("Priya", "");
  await run.start();
  const here = { discussion: await run.roomId(priya) };
  const animal = (await run.room(priya)).people.find(({ seat }) => seat === nameless).name;
  expect((await act("readDiscussion", here)).value).toMatchObject({
    inClass: true,
    names: { [priya]: "Priya", [nameless]: animal },
  });
  const viewer = await addAccount(services, "Onlooker", "researcher");
  await act("shareStudy", { study: run.study.id, email: viewer.email, access: "view" });
  const seen = await (await actingAs(services, viewer))("readDiscussion", here);
  expect(seen.ok).toBe(true);
  expect(JSON.stringify(seen)).not.toContain("Priya");
});
