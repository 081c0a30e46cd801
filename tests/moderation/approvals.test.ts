import { expect, test } from "vitest";
import { sha256 } from "@/server/platform/tokens";
import { quotablePosts, stampOf } from "@/server/report/findings";
import { wordsOf } from "../report/town";
import { runClass } from "../support/class";
import { sharedServices } from "../support/databases";

const given = sharedServices();

/** A started class, and what its host can do about its words. */
async function start(people, changes) {
  const { services, owner, act } = given;
  const run = await runClass(services, owner, { groupSize: 2, ...changes });
  const study = run.study.id;
  const ids = await run.join(...Array(people).fill(""));
  await run.start();
  const waiting = async (forReport = false) => {
    await run.pass();
    return (await act("readApprovals", { study, forReport })).value.rooms;
  };
  const add = async (id, text, post) => (await run.act(id, { type: "add-option", text, post })).seq;
  return {
    ...run,
    id: study,
    ids,
    waiting,
    add,
    support: (id, option, text) =>
      run.act(id, { type: "set-stance", option, stance: "back", text }),
    /** Only for someone who is alone in their group. */
    decide: async (id, text) => run.act(id, { type: "move", options: [await add(id, text)] }),
    letThrough: (rooms) =>
      act("letWordsThrough", {
        study,
        rooms: rooms.map(({ discussion, words }) => ({
          discussion,
          items: words.map(({ item }) => item),
        })),
      }),
    tile: async () => (await run.projected()).rooms[0],
    shared: async () => wordsOf((await services.sharedReports.of(study)).value),
    async end() {
      await run.hosting.end(run.study);
      await run.pass();
    },
  };
}
const textsOf = (rooms) => rooms.flatMap(({ words }) => words.map(({ text }) => text));
async function dismissAll() {
  for (const { id: flag, dataset } of (await given.act("listFlags")).value)
    await given.act("settleFlag", { dataset, flag, status: "dismissed" });
}

test("an approval covers the words that the host saw, and no later or flagged ones", async () => {
  const run = await start(2);
  const [ann, ben] = run.ids;
  const zoo = await run.add(ann, "The zoo");
  await run.support(ann, zoo);
  expect(await run.tile()).toMatchObject({ options: 1, leading: { options: 1, backers: 1 } });
  expect(JSON.stringify(await run.projected())).not.toContain("zoo");

  const seen = await run.waiting();
  await run.act(ann, { type: "rename-option", option: zoo, text: "Ben's cage" });
  await run.letThrough(seen);
  expect((await run.tile()).answer).toBeUndefined();
  await run.letThrough(await run.waiting());
  expect((await run.projected()).totals).toMatchObject([{ label: "Ben's cage", leading: 1 }]);

  const { seq: post } = await run.act(ben, { type: "post", text: "Ann the loser can stay home" });
  await run.support(ben, await run.add(ben, "Ann can stay home", post));
  const flagged = await run.waiting();
  expect(flagged[0].words).toMatchObject([{ text: "Ann can stay home", flagged: true }]);
  expect((await run.letThrough(flagged)).value).toBe(0);
  expect(await run.tile()).toMatchObject({ answer: undefined, leading: { options: 2 } });

  await dismissAll();
  await run.letThrough(flagged);
  expect(await run.projected()).toMatchObject({
    rooms: [{ answer: "Ben's cage / Ann can stay home" }],
    totals: [],
  });
  const elsewhere = await start(1);
  await run.add(ben, "The beach");
  expect((await elsewhere.letThrough(await run.waiting())).value).toBe(0);
});

test("fixed options need no approval, and a decision says who confirmed it", async () => {
  const topics = ["Where?", "When?"].map((question) => ({ question, options: ["Here", "There"] }));
  const run = await start(2, { topics });
  const [{ id: option }] = (await run.room(run.ids[0])).options;
  const { seq: motion } = await run.act(run.ids[0], { type: "move", options: [option] });
  await run.act(run.ids[1], { type: "vote", motion, yes: true });
  const counts = { confirmed: 2, there: 2, expected: 2 };
  expect(await run.projected()).toMatchObject({
    rooms: [{ answer: "Here", decided: counts }],
    totals: [{ label: "Here", decided: 1, counts }],
  });
  await run.end();
  expect(await run.waiting(true)).toEqual([]);
  expect(await run.shared()).toContain("Here 1 of 1");
});

test("words that are let through as they come still wait while they are flagged", async () => {
  const run = await start(1);
  await given.act("setAutomaticApproval", { study: run.id, on: true });
  const option = await run.add(run.ids[0], "The zoo");
  await run.support(run.ids[0], option);
  expect((await run.tile()).answer).toBe("The zoo");
  await run.act(run.ids[0], { type: "rename-option", option, text: "Dumb and Dumber" });
  expect((await run.tile()).answer).toBeUndefined();
  expect(textsOf(await run.waiting())).toEqual(["Dumb and Dumber"]);
  await dismissAll();
  expect((await run.tile()).answer).toBe("Dumb and Dumber");
});

test("the shared report has only the options, reasons, posts and claims that were let through", async () => {
  const run = await start(2);
  const [ann, ben] = run.ids;
  const say = async (id, text) => (await run.act(id, { type: "post", text })).seq;
  const posts = [await say(ann, "Lions are grand"), await say(ben, "Lions, yes")];
  await say(ben, "Chatter that no report quotes");
  const zoo = await run.add(ann, "The zoo");
  await run.support(ann, zoo, "It is near");
  await run.support(ben, zoo, "Ann is a loser");
  const beach = await run.add(ben, "The beach");
  await run.act(ann, { type: "set-stance", option: beach, stance: "object", text: "Sand" });
  const { seq: motion } = await run.act(ann, { type: "move", options: [zoo] });
  await run.act(ben, { type: "vote", motion, yes: true });
  const [roomId, room] = [await run.roomId(ann), await run.room(ann)];
  await run.end();
  const evidence = posts.map((post) => ({ roomId, post, quote: "Lions", against: false }));
  await given.services.db.reportFindings.create({
    data: {
      studyId: run.id,
      questionHash: sha256(room.setup.question),
      read: { [roomId]: stampOf(quotablePosts(room)) },
      claims: [{ text: "Big cats appeal", evidence }],
    },
  });

  expect(await run.shared()).toContain("Wording withheld or erased 1 of 1");
  expect(await run.shared()).not.toMatch(/zoo|beach|near|loser|Lions|cats|Sand/);
  expect(await run.shared()).toContain("left out until the host lets it through");
  const waiting = await run.waiting(true);
  expect(textsOf(waiting).sort()).toEqual([
    "Ann is a loser",
    "It is near",
    "Lions are grand",
    "Lions, yes",
    "Sand",
    "The beach",
    "The zoo",
  ]);
  const options = waiting[0].words.filter(({ text }) => text.startsWith("The "));
  await run.letThrough([{ ...waiting[0], words: options }]);
  expect(await run.shared()).toMatch(
    /support it Reasons are waiting.*Objections that stand Reasons are waiting/,
  );
  expect(await run.shared()).not.toMatch(/No reason|found none|near|Sand/);
  await run.letThrough(waiting);
  expect(await run.shared()).toMatch(/The zoo 1 of 1.*Big cats appeal.*It is near.*The beach/);
  expect(await run.shared()).not.toContain("loser");
});

test("a post that became an option is no reason for it, and needs no approval of its own", async () => {
  const run = await start(1, { groupSize: 1 });
  const [[ann], text] = [run.ids, "The zoo because it is near"];
  const { seq } = await run.act(ann, { type: "post", text: `${text}!` });
  await run.act(ann, { type: "move", options: [await run.add(ann, text, seq)] });
  await run.end();
  const waiting = await run.waiting(true);
  expect(textsOf(waiting)).toEqual([text]);
  await run.letThrough(waiting);
  expect(await run.shared()).not.toMatch(/in the chat|until the host|are waiting/);
});

test("a class's last round waits for its end and its approvals, keeps ties, and names each option once", async () => {
  const { act, services } = given;
  const run = await start(8, { groupSize: 1, topics: ["Where?", "What?"] });
  const study = run.id;
  for (const [n, id] of run.ids.entries()) await run.decide(id, `Place ${n}`);
  await run.advance(1, "ended");
  expect((await act("startLastRound", { study })).error).toMatch(/end the class first/);
  await run.start(2);
  const meals = ["Pie", "Pie", "A pastry", "Soup", "Soup", "Rice", "Rice", "Figs"];
  for (const [n, id] of run.ids.entries()) await run.decide(id, meals[n]);
  await run.end();
  expect((await act("startLastRound", { study })).error).toMatch(/words to let through/);
  await run.letThrough(await run.waiting(true));

  const { options } = (await act("readReport", { study })).value.tools.groupings[1];
  const refOf = (text) => options.flat().find(({ label }) => label === text).ref;
  await act("regroupOption", { study, wording: refOf("A pastry"), sameAs: refOf("Pie") });
  await act("startLastRound", { study });
  const read = async () => (await act("readLastRound", { study })).value.round;
  const [places, foods] = (await read()).questions;
  expect(places).toMatchObject({ choices: { length: 8 }, leftOff: 0 });
  expect(foods.choices.map(({ text }) => text).sort()).toEqual(["Figs", "Pie", "Rice", "Soup"]);

  await services.lastRounds.vote(run.ids[0], places.choices[0].id);
  await services.lastRounds.vote(run.ids[1], foods.choices.find(({ text }) => text === "Pie").id);
  expect((await read()).voters).toBe(2);
  await act("closeLastRound", { study });
  expect(await run.shared()).toMatch(/voted\. Pie 1 of 1/);
  await services.db.approval.deleteMany({ where: { room: { studyId: study } } });
  expect(JSON.stringify(await read())).not.toMatch(/Place|Pie/);
});
