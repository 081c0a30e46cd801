import { expect, test } from "vitest";
import { withOwnNames } from "@/core/room/own-names";
import { personAt, present } from "@/core/room/state";
import { parseDesign } from "@/server/studies/read-design";
import { runClass } from "../support/class";
import { sharedServices } from "../support/databases";
import { dump, exported } from "../support/datasets";
import { plainDesign, presetDesign } from "../support/study";
import { thorough } from "../support/thorough";

const given = sharedServices();
const open = (changes) => runClass(given.services, given.owner, { groupSize: 2, ...changes });
const post = (text) => ({ type: "post", text });
const nameless = (count) => Array(count).fill("");

/** Someone who is not in this person's group. */
async function stranger(run, ids, id) {
  for (const other of ids) if ((await run.groupOf(other)) !== (await run.groupOf(id))) return other;
}

test.runIf(thorough)(
  "a rehearsal of 61 seats them all for each question, and its report has every room",
  async () => {
    const { rehearsals, db } = given.services;
    const design = parseDesign(presetDesign("class")).value;
    design.conditions[0].minutes = 2;
    const options = { participants: 61, seed: 1, dropout: 0 };
    const { value } = await rehearsals.run(
      (await rehearsals.prepare(design, options)).value,
      options,
    );
    expect(value).toMatchObject({ endings: { completed: 61 } });
    const { study } = value;
    for (const round of [1, 2]) {
      const joins = await db.roomEvent.findMany({
        where: { type: "joined", room: { studyId: study, round } },
      });
      expect(joins.map(({ data }) => data.seat)).toHaveLength(61);
      expect(new Set(joins.map(({ data }) => data.seat)).size).toBe(61);
    }
    const html = (await given.act("downloadReport", { study })).value;
    const words = html.replace(/<[^>]+>/g, " ").replace(/\s+/g, " ");
    expect(words).toContain(`61 people ${value.groups} groups ${value.discussions} discussions`);
    for (let number = 1; number <= value.groups; number++)
      expect(words).toMatch(new RegExp(`Group ${number}\\b`));
    expect(await given.act("endClass", { study })).toMatchObject({ ok: false });
  },
);

test("the quick start launches with no model, says so, and asks for no consent", async () => {
  const questions = [{ question: "One?", material: "Read me" }, { question: "Two?" }];
  const { value: study } = await given.act("createClass", { questions, groupSize: "3 to 4" });
  expect((await given.act("readClass", { study })).value).toMatchObject({
    groupSize: "3-4",
    engine: { engine: "rules" },
    wall: { stage: "arriving", questions: 2 },
    link: { url: expect.stringContaining("/s/") },
  });
  const { plan } = await given.services.studies.find(study);
  expect(plan.steps[0].kind).toBe("lobby");
  expect((await given.act("startEveryone", { study })).error).toContain("Nobody is here");
  expect((await given.act("createClass", { questions: [] })).error).toContain("at least one");
});

test.each([
  [plainDesign({ groupSize: "4-5" }), "A range needs a host"],
  [plainDesign({ consent: "" }), "consent: Required"],
  [{ ...presetDesign("class"), groupSize: "5-4" }, "a range such as 4-5"],
  [
    { ...presetDesign("class"), groupSize: "2-3", topics: [{ question: "Q", briefs: [1, 2, 3] }] },
    "Give at most 2",
  ],
  [
    {
      ...presetDesign("class"),
      lobby: { hosted: true, seats: [{ question: "q", answers: ["a"] }] },
    },
    "cannot have seats",
  ],
  [{ ...presetDesign("class"), assignment: {} }, "same question at the same time"],
])("a design that cannot work is refused (%#)", (design, why) => {
  expect(parseDesign(design).error).toContain(why);
});

test("a name is one person's, never a hat's, and a form sent twice is one arrival", async () => {
  const run = await open();
  const ticket = "t".repeat(32);
  const [first, second] = await Promise.all([1, 2].map(() => run.knock("Sam", { ticket })));
  expect(second).toEqual(first);
  for (const [name, why] of [
    [" SAM\u200b ", "name-taken"],
    ["blue  hat", "name-reserved"],
    ["Host", "name-reserved"],
    ["123", "name-unfit"],
    ["J.", "name-unfit"],
    ["x".repeat(41), "name-unfit"],
  ])
    expect(await run.knock(name), name).toBe(why);
  for (const name of ["李", "J.R.", "민"]) await run.knock(name);
  expect((await run.wall()).people).toBe(4);
});

test("a long wait, a locked phone and two clicks on Start cost nobody a seat", async () => {
  const run = await open({ groupSize: "4-5" });
  const ids = await run.join(...nameless(7));
  await run.pass(3_600);
  run.here.delete(ids[0]);
  await run.pass(300);
  await Promise.all([run.start(), run.start()]);
  expect((await run.wall()).rooms.map(({ stage }) => stage)).toEqual(["divergent", "divergent"]);
  run.here.add(ids[0]);
  run.here.delete(ids[1]);
  const roomId = await run.roomId(ids[1]);
  await run.pass(300);
  expect(personAt(run.rooms.cached(roomId).state, ids[1]).attendance).toBe("left");
  run.here.add(ids[1]);
  await run.pass();
  expect(await run.roomId(ids[1])).toBe(roomId);
  const [late] = await run.join("");
  expect((await run.room(late)).status).toBe("running");
  expect((await run.wall()).rooms.map(({ people }) => people)).toEqual([4, 4]);
});

test.each([false, true])("nobody need press Continue (regroup: %s)", async (regroup) => {
  const topics = ["One?", { question: "Two?", material: "You chose {{question}}" }];
  const run = await open({ topics, lobby: { regroup } });
  const ids = await run.join(...nameless(4));
  await run.start();
  expect(await run.start(2)).toMatchObject({ code: "conflict" });
  const before = await run.groupOf(ids[0]);
  await run.advance(1, "ended");
  await run.submit(ids[0], null);
  expect(await run.screen(ids[0])).toMatchObject({ kind: "lobby", host: { begun: true } });
  expect(await run.submit(ids[0], {})).toMatchObject({ ok: false });
  await run.start(2);
  expect((await run.groupOf(ids[0])) !== before).toBe(regroup);
  // Everyone gets the reading page, and the clocks wait for them.
  for (const id of ids) {
    expect(await run.screen(id)).toMatchObject({ kind: "page", title: "Read this first" });
    expect((await run.wall()).rooms.map(({ stage }) => stage)).toContain("waiting");
    await run.submit(id, {});
    await run.pass();
  }
  for (const id of ids)
    expect(await run.room(id)).toMatchObject({ status: "running", setup: { question: "Two?" } });
  await run.advance(1, "ended");
  expect((await run.wall()).stage).toBe("discussing");
  await run.advance(2, "ended");
  expect((await run.wall()).stage).toBe("over");
  await run.pass(1_800);
  expect(await run.statuses(ids)).toEqual(Array(4).fill("completed"));
});

test("the host's orders reach every room, and the wall shows nothing hidden", async () => {
  const run = await open();
  const { study, hosting } = run;
  const ids = await run.join(...nameless(4));
  await run.start();
  const { endsAt, convergesAt } = (await run.room(ids[0])).schedule;
  await hosting.announce(study, "Nearly time", run.host);
  await hosting.extend(study, 2, run.host);
  for (const _click of [1, 2]) expect(await run.advance(1, "choosing")).toMatchObject({ ok: true });
  await hosting.extend(study, 1, run.host);
  for (const id of ids) {
    const { posts, schedule, phase } = await run.room(id);
    expect(posts.filter(({ kind }) => kind === "announcement")).toHaveLength(1);
    // Only the time that was added during the ideas went to them.
    expect(schedule).toMatchObject({
      endsAt: endsAt + 180_000,
      convergesAt: convergesAt + 120_000,
    });
    expect(phase).toBe("convergent");
  }
  const { seq: source } = await run.act(ids[0], post("Rudeword"));
  const { seq: option } = await run.act(ids[0], {
    type: "add-option",
    text: "Rudeword",
    post: source,
  });
  await run.act(ids[0], { type: "set-stance", option, stance: "back" });
  const roomId = await run.roomId(ids[0]);
  await hosting.end(study);
  await run.pass();
  expect(await run.wall()).toMatchObject({
    stage: "over",
    totals: [{ label: "Rudeword", leading: 1 }],
  });
  await run.rooms.submit(roomId, run.host, { type: "hide-post", post: source });
  expect(JSON.stringify(await run.wall())).not.toContain("Rudeword");
  await run.submit(ids[0], null);
  expect(await run.screen(ids[0])).toMatchObject({ ending: "completed" });
  const closed = await given.services.studies.find(study.id);
  expect(await run.conductor.enrolment.arrive(closed, {})).toBe("closed");
});

test("an order that a room refuses names the group, and says that the others have done it", async () => {
  const run = await open({ topics: [{ question: "One?", material: "Read me" }, "Two?"] });
  const ids = await run.join(...nameless(4));
  expect((await run.advance(1, "choosing")).error).toBe("No room is open just now.");
  await run.start();
  const slow = await run.groupOf(ids[0]);
  for (const id of ids) if ((await run.groupOf(id)) !== slow) await run.submit(id, {});
  await run.pass();
  const { number } = (await run.wall()).rooms.find(({ groupId }) => groupId === slow);
  const error = `Not done in Group ${number}: its clock has not started. It was done in every other group.`;
  expect(await run.hosting.extend(run.study, 2, run.host)).toMatchObject({ error });
  expect(await run.advance(1, "choosing")).toMatchObject({ error });
  expect((await run.wall()).rooms.map(({ stage }) => stage).sort()).toEqual([
    "convergent",
    "waiting",
  ]);
});

test("an announcement gives way to the next, to a question or to time, and a reply stays", async () => {
  const run = await open();
  const [id] = await run.join("", "");
  const { help } = run.conductor;
  const shown = async () =>
    (await help.messages(id)).flatMap(({ open, text }) => (open ? text : []));
  const announce = (text) => run.hosting.announce(run.study, text, run.host);
  await help.reply(run.study.id, id, "Just for you");
  await run.pass();
  await announce("Phones out");
  await announce("Soon");
  expect(await shown()).toEqual(["Just for you", "Soon"]);
  await run.start();
  expect(await shown()).toEqual(["Just for you"]);
  await run.advance(1, "ended");
  await announce("A break");
  expect(await shown()).toContain("A break");
  await run.pass(300);
  expect(await shown()).toEqual(["Just for you"]);
});

test("an order that is sent twice under one request id is carried out once", async () => {
  const { conductor, studies, db } = given.services;
  const { value: id } = await given.act("createClass", {
    questions: [{ question: "One?" }],
    groupSize: 2,
  });
  const study = await studies.find(id);
  const { participantId } = await conductor.enrolment.arrive(study, { ip: "one" });
  const twice = async (name, input) => {
    for (const _try of [1, 2])
      expect(
        await given.act(name, { study: id, ...input }, `${id} ${JSON.stringify(input)}`),
      ).toMatchObject({
        ok: true,
      });
  };
  await twice("announceToClass", { text: "Soon" });
  expect(await conductor.help.messages(participantId)).toMatchObject([{ text: "Soon" }]);
  await given.act("startEveryone", { study: id });
  await conductor.tick(study);
  await given.act("advanceRooms", { study: id, question: 1, to: "discussing" });
  await twice("announceToClass", { text: "Nearly time" });
  await twice("extendRooms", { minutes: 2 });
  const count = (where) => db.roomEvent.count({ where: { room: { studyId: id }, ...where } });
  expect([await count({ text: "Nearly time" }), await count({ type: "extended" })]).toEqual([1, 1]);
  await given.act("endClass", { study: id });
});

test("someone who is moved and regrouped is counted, quoted and erased in each of their rooms", async () => {
  const run = await open({
    skipBallot: false,
    afterEachRound: [{ title: "After", text: "You chose {{decision}}" }],
  });
  const ids = await run.join("Zorvath", "Quillon2 Brax", "Mirabeth", "Tandrel", "Ossian", "Ulfrid");
  const [leaver] = ids;
  await run.start();
  const sat = [await run.roomId(leaver)];
  await run.act(leaver, post("firstword"));
  const other = await stranger(run, ids, leaver);
  await run.hosting.move(run.study, leaver, await run.groupOf(other));
  await run.pass();
  sat.push(await run.roomId(leaver));
  expect(sat[1]).toBe(await run.roomId(other));
  expect(await run.rooms.submit(sat[0], leaver, post("no"))).toMatchObject({ ok: false });
  const { tiles } = await run.monitor.overview(run.study);
  expect(tiles.flatMap(({ alerts }) => alerts)).not.toContain("Dropout");
  await run.act(leaver, post("secondword"));
  for (const id of ids.slice(1)) await run.act(id, post("I am with Zorvath, and with Quillon"));
  const { seq: option } = await run.act(other, { type: "add-option", text: "Picnics" });
  const { seq: motion } = await run.act(other, { type: "move", options: [option] });
  for (const { seat } of present(await run.room(other)))
    await run.act(seat, { type: "vote", motion, yes: true });

  expect((await run.monitor.overview(run.study)).tiles.filter((t) => t.decided)).toHaveLength(1);
  const { names } = await run.screen(other);
  const shown = withOwnNames(names)(await run.room(other));
  expect(personAt(shown, leaver).name).toBe("Zorvath");

  await run.advance(1, "ended");
  await run.start(2);
  await run.submit(leaver, { ballot_decided: "No" });
  expect((await run.screen(leaver)).text).toBe("You chose Picnics");
  await run.submit(leaver, {});
  await run.pass();
  sat.push(await run.roomId(leaver));
  expect(new Set(sat).size).toBe(3);
  await run.act(leaver, post("thirdword"));
  await run.advance(2, "ended");

  const anyName = /Zorvath|Quillon|Brax|Mirabeth|Tandrel/i;
  const data = await exported(given.services, run.study.id);
  expect(data.everything()).not.toMatch(anyName);
  expect(data.everything()).toContain("I am with [name]");
  expect(data.table("survey_responses").find((row) => row.participant_id === leaver)).toMatchObject(
    {
      discussion_id: sat[1],
    },
  );
  const rows = data.table("discussions");
  expect(
    sat.slice(0, 2).map((id) => rows.find((row) => row.discussion_id === id).dropouts),
  ).toEqual(["0", "0"]);
  expect((await given.act("downloadReport", { study: run.study.id })).value).not.toMatch(anyName);
  expect(await given.act("readResults", { study: run.study.id })).toMatchObject({ ok: true });
  const { identities, ...rest } = await dump(given.services);
  expect(JSON.stringify(rest)).not.toMatch(/Mirabeth|Tandrel|Brax/);

  await run.withdrawals.withdraw(leaver);
  const stored = JSON.stringify(await dump(given.services));
  expect(stored).not.toMatch(/Zorvath|firstword|secondword|thirdword/i);
  expect(stored).toContain("I am with [name], and with Quillon");
  for (const id of sat)
    expect((await exported(given.services, id)).table("participants")).toContainEqual(
      expect.objectContaining({ participant_id: leaver, status: "withdrawn" }),
    );
});

test("own names go where a facilitator wrote a pseudonym, and not into people's words", () => {
  const room = {
    setup: {},
    people: [{ seat: "a", name: "Otter" }],
    notices: [],
    phrases: [{ seq: 1, text: "Otter day" }],
    posts: [
      { seq: 2, kind: "person", text: "Otter" },
      { seq: 3, kind: "facilitator", text: "", template: "@Otter, \uFFFC?", quotes: [{ of: 1 }] },
    ],
  };
  const { posts } = withOwnNames({ a: "*Jo*" })(room);
  expect(posts.map(({ text }) => text)).toEqual(["Otter", "@*Jo*, Otter day?"]);
});

test("once a class is over, whoever never pressed Continue is taken to the last page", async () => {
  const run = await runClass(given.services, given.owner);
  const ids = await run.join("Ada", "Bo");
  await run.start();
  await run.hosting.gatherAtEnd(await given.services.studies.find(run.study.id));
  expect(await run.statuses(ids)).toEqual(["active", "active"]);
  await run.hosting.end(run.study);
  await run.pass();
  await run.hosting.gatherAtEnd(await given.services.studies.find(run.study.id));
  expect(await run.statuses(ids)).toEqual(["completed", "completed"]);
});
