import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { byClock } from "@/core/room/events";
import { answersTo, evidenceFor, openGoRound } from "@/core/room/go-rounds";
import { replayLog } from "@/core/room/reduce";
import { view } from "@/core/room/view";
import { setupFor } from "@/server/facilitation/treatment";
import { seeded } from "@/server/platform/random";
import { AttendanceKeeper } from "@/server/rooms/attendance";
import { replay } from "@/server/simulation/replay";
import { play } from "@/server/simulation/simulated-person";
import { eager, hatReply } from "../support/replies";
import { startRoom, treatmentOf } from "../support/story";

const people = ["Otter", "Heron", "Lynx"];

async function goingRound(choices) {
  const room = await startRoom({ goRounds: true, ...choices });
  await room.until(5);
  const open = () => openGoRound(room.state);
  return Object.assign(room, {
    open,
    answer: (seat, text, option) =>
      room.act(seat, { type: "answer-go-round", goRound: open().id, text, option }),
    async ask(hat, ...labels) {
      for (const seat of open() ? people : []) await room.answer(seat);
      const ids = [];
      for (const text of labels)
        ids.push((await room.act("Otter", { type: "add-option", text })).seq);
      await room.act("Otter", { type: "ask-go-round", hat });
      return ids;
    },
    said: () =>
      room
        .posts()
        .filter(({ kind }) => kind === "person")
        .map(({ by, text }) => `${by}: ${text}`),
  });
}

test("asked for the facts, the rule engine says that it cannot sum them up, and points to White Hat's answers", async () => {
  const room = await goingRound();
  for (const seat of people) await room.answer(seat, `${seat} has a car`);
  await room.say(20, "Otter", "@facilitator what facts have we got so far?");
  await room.until(40);
  expect(room.own("mention")[0].text).toMatch(/can’t sum up facts. What you told White Hat/);
});

test("answers reach no browser and no model until all are in, and then appear in the order of the seats", async () => {
  const room = await goingRound({ model: eager });
  expect(room.own("go-round")).toMatchObject([{ agent: "white", engine: "model" }]);
  await room.answer("Lynx", "zq I am vegan");
  await room.answer("Otter", "zq first try");
  await room.answer("Otter", "zq No car");
  await room.say(10, "Heron", "Facilitator, what have the others written?");
  await room.until(20);
  const events = await room.events();
  const sent = ["participant", "staff"].map((viewer) =>
    events.map((event) => view(event, viewer, room.state)),
  );
  expect(JSON.stringify([sent, room.asked, room.posts()])).not.toContain("zq");
  expect(room.own("mention")).toHaveLength(1);

  await room.answer("Heron");
  expect(room.said().slice(1)).toEqual(["Otter: zq No car", "Lynx: zq I am vegan"]);
  await room.until(30);
  expect(room.asked.at(-1).user).toMatch(/I am vegan.*answers to your white go-round/s);
  expect(room.own().at(-1)).toMatchObject({ agent: "blue", trigger: "go-round", t: 25 });
});

describe("a go-round waits for nobody who is", () => {
  const twoAnswer = async (room) => {
    for (const seat of people.slice(0, 2)) await room.answer(seat, "Mine");
  };
  test("away", async () => {
    const room = await goingRound();
    await twoAnswer(room);
    await room.leave("Lynx");
    expect(room.said()).toHaveLength(2);
  });

  test("without a connection, for longer than a reload takes", async () => {
    const room = await goingRound();
    await twoAnswer(room);
    const keeper = new AttendanceKeeper(room.rooms, { here: () => people.slice(0, 2) });
    for (const posts of [0, 2]) {
      await keeper.check();
      await room.until(6);
      expect(room.said()).toHaveLength(posts);
    }
  });

  test("idle since the last one ran out, beyond half its time", async () => {
    const room = await goingRound();
    await twoAnswer(room);
    await room.until(81);
    expect(room.said()).toEqual([]);
    await room.until(83);
    await room.ask("green");
    await twoAnswer(room);
    await room.until(123);
    expect(room.said()).toHaveLength(4);
  });
});

test("a pause stops its clock, and an answer that comes too late is still posted", async () => {
  const room = await goingRound();
  const { id } = room.open();
  await room.staff({ type: "pause", paused: true });
  await room.until(105);
  await room.staff({ type: "pause", paused: false });
  await room.until(181);
  expect(room.open()).toBeDefined();
  await room.until(183);
  expect(room.state.goRounds[0].closed).toMatchObject({ reason: "time", tookMs: 80_000 });
  await room.act("Lynx", { type: "answer-go-round", goRound: id, text: "Sorry, slow phone" });
  expect(room.said()).toEqual(["Lynx: Sorry, slow phone"]);
});

test("a majority can skip one, and a group that skips twice is offered no more", async () => {
  const room = await goingRound();
  for (const until of [100, 1_000]) {
    for (const seat of people.slice(0, 2))
      await room.act(seat, { type: "skip-go-round", goRound: room.open().id });
    expect(room.open()).toBeUndefined();
    await room.chat(until / 10, until === 100 ? 60 : until, 20);
    await room.until(until);
  }
  expect(room.state.goRounds.map(({ closed }) => closed.reason)).toEqual(["skipped", "skipped"]);
});

test.each([
  [["Zoo", "Lake", "Park"], 3],
  [["Zoo", "Lake", "Park", "Cave"], 2],
])("of %j, with two supported, %i can be weighed", async (labels, count) => {
  const room = await goingRound();
  for (const seat of people) await room.answer(seat);
  for (const [index, text] of labels.entries()) {
    const { seq: option } = await room.act("Otter", { type: "add-option", text });
    const stance = index < 2 ? "back" : "none";
    await room.act("Otter", { type: "set-stance", option, stance });
  }
  await room.act("Otter", { type: "ask-go-round", hat: "yellow" });
  expect(room.open().options).toHaveLength(count);
});

test("what speaks against an option gathers under it, and is no vote", async () => {
  const room = await goingRound();
  const [zoo] = await room.ask("black", "Zoo", "Lake");
  for (const seat of people) await room.answer(seat, seat === "Lynx" ? undefined : "Too dear", zoo);
  expect(
    room.state.options.map((option) => [evidenceFor(room.state, option).length, option.stances]),
  ).toEqual([
    [2, {}],
    [0, {}],
  ]);
});

describe("before anyone confirms, each gives their gut choice", () => {
  async function allSupportZoo(lynxChooses) {
    const room = await goingRound();
    const ids = await room.ask("white", "Zoo", "Lake");
    for (const seat of people) await room.answer(seat, "It may rain");
    for (const seat of people)
      await room.act(seat, { type: "set-stance", option: ids[0], stance: "back" });
    await room.until(10);
    expect([room.open().hat, room.state.motion]).toEqual(["red", undefined]);
    for (const seat of people)
      await room.answer(seat, undefined, ids[seat === "Lynx" ? lynxChooses : 0]);
    await room.until(40);
    return [room, ids];
  }

  test("and if they agree, Blue asks them to confirm", async () => {
    const [room, [zoo]] = await allSupportZoo(0);
    expect(room.state.motion.options).toEqual([zoo]);
  });

  test("and Blue does not ask for a proposal just before, when the host moves them to choosing", async () => {
    const room = await goingRound({ rule: "majority" });
    const [zoo] = await room.ask("white", "Zoo", "Lake");
    for (const seat of people) await room.answer(seat, "It may rain");
    for (const seat of ["Otter", "Heron"])
      await room.act(seat, { type: "set-stance", option: zoo, stance: "back" });
    await room.until(20);
    await room.staff({ type: "converge" });
    await room.until(25);
    const [blue, red] = room.own().slice(-2);
    expect([blue.agent, red.agent, room.open().hat]).toEqual(["blue", "red", "red"]);
    expect(blue.text).toContain("has the support that it needs");
    expect(blue.text).not.toContain("propose");
  });

  test("and if one was only going along, it does not", async () => {
    const [room, [, lake]] = await allSupportZoo(1);
    expect(room.state.motion).toBeUndefined();
    expect(room.own().at(-1).text).toContain("Your gut choices differ: “Zoo” and “Lake”");
    expect(room.state.offers).toMatchObject([{ seat: "Lynx", option: lake }]);
    await room.staff({ type: "hide-phrase", phrase: lake });
    expect(room.said().at(-1)).toBe("Lynx: […]");
    const summary = () => room.own("go-round").at(-1);
    expect(summary().withheld).toBeUndefined();
    await room.act(byClock, { type: "erase-words", seat: "Lynx" });
    expect(summary().withheld).toEqual({ why: "review" });
  });
});

test.each([
  [[], "yellow"],
  [["Otter", "Heron"], "black"],
])("after the facts, with %j behind one option, the script asks in %s", async (backers, hat) => {
  const room = await goingRound({ options: ["Zoo", "Lake"] });
  for (const seat of people) await room.answer(seat, "It opens at ten");
  const option = room.state.options[0].id;
  for (const seat of backers) await room.act(seat, { type: "set-stance", option, stance: "back" });
  await room.chat(10, 200, 20);
  expect(room.state.goRounds[1].hat).toBe(hat);
});

test("a lone option that half the group supports is tested within a minute, in place of a call for ideas", async () => {
  const room = await goingRound({ minutes: 20 });
  for (const seat of people) await room.answer(seat, "It must be cheap");
  const { seq: option } = await room.act("Otter", { type: "add-option", text: "Zoo" });
  for (const seat of ["Otter", "Heron"])
    await room.act(seat, { type: "set-stance", option, stance: "back" });
  await room.chat(10, 65, 18);
  await room.until(65);
  expect(room.state.goRounds.map(({ hat }) => hat)).toEqual(["white", "black"]);
});

test("with no model, the script takes a group through all five hats to a decision", async () => {
  const room = await goingRound();
  for (const seat of people)
    void play({ rooms: room.rooms, roomId: "room", seat, random: seeded(seat), paceMs: 45_000 });
  await room.until("20:10");
  expect(room.state.goRounds.map(({ hat }) => hat)).toEqual([
    "white",
    "green",
    "yellow",
    "black",
    "red",
  ]);
  expect(room.state.goRounds.map((each) => answersTo(room.state, each).length)).toEqual([
    3, 3, 3, 3, 3,
  ]);
  expect(room.state.decision).toBeDefined();
});

test.each([
  ["can you help us?", "Start with the card"],
  ["which has most votes?", "It is a tie between “Zoo” and “Lake”, each with 1 of 3."],
  ["who has not voted?", "Still to answer: Otter, Heron, and Lynx."],
])("the script answers %j", async (question, answer) => {
  const room = await goingRound();
  for (const [seat, text] of [
    ["Otter", "Zoo"],
    ["Heron", "Lake"],
  ]) {
    const { seq: option } = await room.act(seat, { type: "add-option", text });
    await room.act(seat, { type: "set-stance", option, stance: "back" });
  }
  await room.say(6, "Lynx", `@facilitator ${question}`);
  expect(room.own("mention")[0].text).toContain(answer);
});

test("replay, the pilot, an arm that switches them off and a treatment that was frozen without them have none", async () => {
  const usual = treatmentOf("six-hats");
  const { goRounds: _, ...frozen } = usual.settings;
  const holds = (treatment) => setupFor(treatment, { question: "Q", expected: 3 }).goRounds;
  const without = [
    treatmentOf("six-hats-pilot"),
    treatmentOf("six-hats", { goRounds: false }),
    { ...usual, settings: frozen },
  ];
  expect([usual, ...without].map(holds)).toEqual([true, undefined, undefined, undefined]);
  const messages = people.map((speaker, t) => ({ t, speaker, text: "Hello" }));
  const { room } = await replay(
    { id: "a", topic: "Q", language: "en", durationSec: 600, participants: people, messages },
    usual,
  );
  expect(room.goRounds).toEqual([]);
});

const alwaysGoesRound = (request) => {
  const { properties = {} } = request.schema;
  const hat = ["white", "green", "yellow", "black", "red"][request.user.length % 5];
  return properties.move?.enum.includes("go-round")
    ? hatReply({ move: "go-round", hat, urgency: "urgent" })
    : eager(request);
};

test.each([
  ["a script", undefined],
  ["a model that always wants one", alwaysGoesRound],
  ["a model that hangs", "hangs"],
])(
  "with %s, go-rounds take a third of the time at most, never overlap a vote, and lose no answer",
  async (_, model) => {
    const step = fc.record({
      afterSec: fc.integer({ min: 1, max: 30 }),
      seat: fc.constantFrom(...people),
      does: fc.constantFrom(
        "post",
        "post",
        "answer",
        "answer",
        "answer",
        "ask",
        "add",
        "move",
        "decline",
        "attend",
      ),
      n: fc.nat(99),
    });
    let opened = 0;
    const holds = fc.asyncProperty(
      fc.constantFrom(2, 6, 20),
      fc.array(step, { minLength: 60, maxLength: 80 }),
      async (minutes, steps) => {
        const room = await goingRound({ model, minutes });
        const given = new Map();
        let t = 5;
        for (const { afterSec, seat, does, n } of steps) {
          t += afterSec;
          await room.until(t);
          const [{ options, motion }, goRound] = [room.state, room.open()?.id];
          const commands = {
            post: { type: "post", text: `Remark ${t}` },
            answer: { type: "answer-go-round", goRound, text: `Answer ${t}` },
            ask: { type: "ask-go-round", hat: ["white", "green", "yellow", "black", "red"][n % 5] },
            add: { type: "add-option", text: `Plan ${n}` },
            move: { type: "move", options: [options[0]?.id] },
            decline: { type: "vote", motion: motion?.id, yes: false },
          };
          const attend = { type: "attend", seat, attendance: n % 3 ? "in" : "left" };
          const { ok } = await (does === "attend"
            ? room.act(byClock, attend)
            : room.act(seat, commands[does]));
          if (ok && does === "answer") given.set(`${goRound} ${seat}`, `${seat}: Answer ${t}`);
          expect(room.open() && room.state.motion).toBeFalsy();
        }
        await room.until(Math.max(t, minutes * 60 + 20));
        const { goRounds } = room.state;
        opened += goRounds.length;
        expect(
          goRounds.reduce((sum, { openedAt, closed }) => sum + closed.at - openedAt, 0),
        ).toBeLessThanOrEqual(minutes * 20_000);
        expect(
          room
            .said()
            .filter((line) => line.includes("Answer"))
            .sort(),
        ).toEqual([...given.values()].sort());
        const seen = replayLog(
          (await room.events()).map((event) => view(event, "participant", room.state)),
        );
        expect(seen.goRounds).toEqual(goRounds);
      },
    );
    await fc.assert(holds, { seed: 31, numRuns: 15 });
    expect(opened).toBeGreaterThan(10);
  },
);
