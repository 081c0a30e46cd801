import { expect, test } from "vitest";
import { nameOf, present } from "@/core/room/state";
import { wordsOf } from "../report/town";
import { runClass } from "../support/class";
import { sharedServices } from "../support/databases";

const given = sharedServices();

/** A class on its first question, in pairs. Each group has its `id`, `number` and `people`. */
async function inPairs(count, changes) {
  const run = await runClass(given.services, given.owner, { groupSize: 2, ...changes });
  await run.join(...["Adaeze", "Boris", "Cyrus", "Dalia", "Emeka", "Farah"].slice(0, 2 * count));
  await run.start();
  const members = await run.members(1);
  const groups = (await run.wall()).rooms.map(({ groupId, number }) => ({
    id: groupId,
    number,
    people: members.filter((each) => each.groupId === groupId).map(({ id }) => id),
  }));
  return { run, groups };
}

async function decide(run, id, text, reason) {
  const { seq: option } = await run.act(id, { type: "add-option", text });
  await run.act(id, { type: "set-stance", option, stance: "back", text: reason });
  const { seq: motion } = await run.act(id, { type: "move", options: [option] });
  for (const { seat } of present(await run.room(id)))
    await run.act(seat, { type: "vote", motion, yes: true });
}

const told = async (run, id) => (await run.conductor.journey.currentStep(id)).inClass;
const report = async ({ study }) =>
  wordsOf((await given.act("downloadReport", { study: study.id })).value);

test("someone who is moved is told, keeps their reason in the report, and has the right animal back", async () => {
  const {
    run,
    groups: [first, second],
  } = await inPairs(2);
  const [mover] = first.people;
  const listed = async () => (await run.members(1)).find(({ id }) => id === mover).pseudonym;
  const animal = await listed();
  await decide(run, mover, "The zoo", "It has a group rate");
  expect(await told(run, mover)).toEqual({ group: first.number, moved: false });

  await run.move(mover, second.id);
  expect(await told(run, mover)).toEqual({ group: second.number, moved: true });
  expect(await listed()).toBe(nameOf(await run.room(mover), mover));
  await run.move(mover, first.id);
  expect(await listed()).toBe(animal);
  expect((await given.services.db.participant.findUnique({ where: { id: mover } })).pseudonym).toBe(
    animal,
  );

  await run.move(mover, second.id);
  await run.advance(1, "ended");
  expect(await report(run)).toContain(`It has a group rate ${animal}, Group ${first.number}`);
  await run.start(2);
  expect((await told(run, mover)).moved).toBe(false);
  const rows = await given.services.db.membership.findMany({
    where: { participantId: mover },
    orderBy: { number: "asc" },
  });
  expect(rows.map(({ round, groupId }) => [round, groupId])).toEqual([
    ...[first, second, first, second].map(({ id }) => [1, id]),
    [2, await run.groupOf(mover)],
  ]);
});

test.each([
  ["waits for the next question", 2, "", "discussion"],
  ["has finished the class", 1, "", "discussion"],
  ["has read the debrief", 1, "It was the zoo.", "end"],
])("a move of someone who pressed Continue and %s", async (_, rounds, debrief, kind) => {
  const assignment = { conditions: "between", rounds, topicOrder: "fixed" };
  const {
    run,
    groups: [quick, slow],
  } = await inPairs(2, { assignment, debrief });
  const [mover] = quick.people;
  await decide(run, mover, "The zoo");
  await run.rooms.submit(await run.roomId(mover), run.host, { type: "end" });
  await run.pass();
  await run.submit(mover, null);
  expect((await run.members(1)).find(({ id }) => id === mover).movable).toBe(!debrief);
  expect((await run.move(mover, slow.id)).ok).toBe(!debrief);
  expect((await run.screen(mover)).kind).toBe(kind);
  if (debrief) return;
  expect(await run.act(mover, { type: "post", text: "Hello" })).toMatchObject({ ok: true });
  await run.advance(1, "ended");
  // The group that had finished keeps its decision and its size.
  expect(await report(run)).toContain(`Group ${quick.number} 2 people The zoo`);
});

test("between groups that have finished, a move is for the next question", async () => {
  const {
    run,
    groups: [first, second, third],
  } = await inPairs(3, { lobby: { regroup: false } });
  for (const { people } of [first, second])
    await run.rooms.submit(await run.roomId(people[0]), run.host, { type: "end" });
  await run.pass();
  const [mover] = first.people;
  const sat = await run.roomId(mover);
  expect((await run.move(third.people[0], first.id)).error).toContain("has finished");
  await run.move(mover, second.id);
  expect(await run.roomId(mover)).toBe(sat);
  await run.advance(1, "ended");
  await run.start(2);
  expect(await run.roomId(mover)).toBe(await run.roomId(second.people[0]));
  expect(await told(run, mover)).toEqual({ group: second.number, moved: true });
});

test("an emptied group counts nowhere, and its decision is not on the last ballot", async () => {
  const {
    run,
    groups: [emptied, ...others],
  } = await inPairs(3);
  const study = run.study.id;
  await decide(run, emptied.people[0], "Stay at school", "It costs nothing");
  for (const [index, id] of emptied.people.entries()) await run.move(id, others[index].id);
  await decide(run, others[0].people[0], "The zoo");
  await decide(run, others[1].people[0], "The beach");
  await run.hosting.end(run.study);
  await run.pass(10);

  expect((await run.wall()).rooms).toHaveLength(2);
  const words = await report(run);
  expect(words).toContain("6 people 2 groups 2 discussions 2 reached a decision");
  expect(words).toMatch(/Other options Stay at school.*It costs nothing/);
  expect((await given.act("readResults", { study })).value.discussions).toHaveLength(2);
  const { waiting } = (await given.services.reports.gather(study, "shared")).value;
  await given.act("letWordsThrough", {
    study,
    rooms: waiting.map(({ discussion, words }) => ({
      discussion,
      items: words.map(({ item }) => item),
    })),
  });
  expect(await given.act("startLastRound", { study })).toMatchObject({ ok: true });
  const choices = await given.services.db.lastRoundChoice.findMany({ where: { studyId: study } });
  const rooms = (await run.wall()).rooms.map(({ id }) => id);
  expect(choices.map(({ roomId }) => roomId).sort()).toEqual(rooms.sort());
});

test("a group that is emptied while it reads counts nowhere either", async () => {
  const topics = [{ question: "One?", material: "Read me" }, "Two?"];
  const {
    run,
    groups: [emptied, other],
  } = await inPairs(2, { topics });
  for (const id of emptied.people) await run.move(id, other.id);
  for (const id of [...emptied.people, ...other.people]) await run.submit(id, {});
  await run.pass();
  expect((await run.wall()).rooms).toMatchObject([{ number: other.number, people: 4 }]);
  expect(await report(run)).toContain("4 people 1 group 1 discussion");
});

test("a decision whose reasons were given in the chat quotes them, and one with none says so", async () => {
  const {
    run,
    groups: [talkers, silent],
  } = await inPairs(2);
  const [one, two] = talkers.people;
  const say = (id, text) => run.act(id, { type: "post", text });
  await say(one, "Sorry, I am late because of the bus");
  await run.act(two, { type: "add-option", text: "A museum" });
  await say(two, "I like it because it is indoors");
  await decide(run, one, "The zoo");
  await say(two, "Fine by me, since it has a group rate");
  await say(one, "Not the museum, because we went last year");
  await say(one, "And the zoo is cheaper");
  const { seq } = await say(two, "The zoo, because Rudeword");
  await run.rooms.submit(await run.roomId(one), run.host, { type: "hide-post", post: seq });
  await decide(run, silent.people[0], "The beach");
  await run.advance(1, "ended");

  const words = await report(run);
  expect(words).toMatch(
    /Said about it in the chat Fine by me, since it has a group rate.*And the zoo is cheaper/,
  );
  expect(words).not.toMatch(/the bus|indoors|last year|Rudeword/);
  expect(words).toMatch(/The beach An option in 1 discussion · [^.]* No reason is on record/);
});
