import { describe, expect, test } from "vitest";
import { spokenTo } from "@/core/room/mentions";
import { replayLog } from "@/core/room/reduce";
import { view } from "@/core/room/view";
import { pseudonyms } from "@/server/rooms/create";
import { startRoom } from "../support/story";

async function withOptions(choices, ...labels) {
  const room = await startRoom({ facilitator: "none", ...choices });
  const ids = [];
  for (const text of labels) ids.push((await room.act("Otter", { type: "add-option", text })).seq);
  room.vote = (seat, yes = true) =>
    room.act(seat, { type: "vote", motion: room.state.motion.id, yes });
  return [room, ...ids];
}

describe("deciding", () => {
  test("unanimity needs everyone, and one no drops the motion", async () => {
    const [room, picnic] = await withOptions({}, "Picnic");
    await room.act("Otter", { type: "move", options: [picnic] });
    await room.vote("Heron");
    expect(room.state.decision).toBeUndefined();
    await room.vote("Lynx", false);
    expect(room.state).toMatchObject({ motion: undefined, phase: "divergent" });
  });

  test("a majority decides, and who was there is recorded", async () => {
    const [room, picnic] = await withOptions({ rule: "majority" }, "Picnic");
    await room.act("Otter", { type: "move", options: [picnic] });
    await room.vote("Heron");
    expect(room.state.decision).toMatchObject({
      among: ["Otter", "Heron", "Lynx"],
      confirmedBy: ["Otter", "Heron"],
    });
  });

  test("the top N needs N options", async () => {
    const [room, a, b] = await withOptions({ rule: "top-n", topN: 2 }, "A", "B", "C");
    expect(await room.act("Otter", { type: "move", options: [a] })).toMatchObject({
      refusal: "wrong-count",
    });
    await room.act("Otter", { type: "move", options: [a, b] });
    await room.vote("Lynx");
    expect(room.state.decision.options).toEqual([a, b]);
  });

  test("someone who has left is not waited for", async () => {
    const [room, picnic] = await withOptions({}, "Picnic");
    await room.act("Otter", { type: "move", options: [picnic] });
    await room.vote("Heron");
    await room.leave("Lynx");
    expect(room.state.decision.among).toEqual(["Otter", "Heron"]);
  });

  test("an objector's lost connection does not carry the vote", async () => {
    const [room, picnic] = await withOptions({}, "Picnic");
    await room.act("Lynx", { type: "set-stance", option: picnic, stance: "object" });
    await room.act("Otter", { type: "move", options: [picnic] });
    await room.vote("Heron");
    await room.leave("Lynx");
    expect([room.state.decision, room.state.notices.at(-1).type]).toEqual([
      undefined,
      "motion-dropped",
    ]);
  });

  test("one person left alone can neither decide nor finish", async () => {
    const [room, picnic] = await withOptions({}, "Picnic");
    for (const seat of ["Heron", "Lynx"]) await room.leave(seat);
    await room.act("Otter", { type: "move", options: [picnic] });
    await room.act("Otter", { type: "finish", yes: true });
    expect([room.state.decision, room.state.status]).toEqual([undefined, "running"]);
  });

  test("a group may finish with no consensus, unless its condition forbids it", async () => {
    const [room] = await withOptions({});
    for (const seat of ["Otter", "Heron", "Lynx"])
      await room.act(seat, { type: "finish", yes: true });
    expect([room.state.decision, room.state.closed.reason]).toEqual([undefined, "finished"]);
    const [bare] = await withOptions({ board: false, earlyFinish: false });
    for (const command of [
      { type: "finish", yes: true },
      { type: "add-option", text: "A" },
    ]) {
      expect(await bare.act("Otter", command)).toMatchObject({ refusal: "not-allowed" });
    }
  });
});

describe("time", () => {
  test("it converges at half time, calls at 85% and refuses posts after the end", async () => {
    const room = await startRoom({ facilitator: "none" });
    const stages = [];
    for (const time of ["9:59", "10:00", "16:59", "17:00", "20:00"]) {
      await room.until(time);
      stages.push(`${room.state.phase} ${Boolean(room.state.finalCall)} ${room.state.status}`);
    }
    expect(stages).toEqual([
      "divergent false running",
      "convergent false running",
      "convergent false running",
      "convergent true running",
      "convergent true closed",
    ]);
    expect(await room.act("Otter", { type: "post", text: "Late" })).toMatchObject({
      refusal: "closed",
    });
  });

  test("a pause stops the clock, and an extension moves the final call", async () => {
    const room = await startRoom();
    await room.until("1:00");
    await room.staff({ type: "pause", paused: true });
    expect(await room.act("Otter", { type: "post", text: "Hello" })).toMatchObject({
      refusal: "paused",
    });
    await room.until("4:00");
    await room.staff({ type: "pause", paused: false });
    await room.until("21:00");
    await room.staff({ type: "extend", seconds: 120 });
    await room.until("30:00");
    expect(room.own("phase", "final-call", "closing").map(({ t }) => t / 60)).toEqual([
      13, 20, 22, 25,
    ]);
    expect(room.own().filter(({ t }) => t > 60 && t <= 240)).toEqual([]);
  });

  test("a flood is refused until its window has passed", async () => {
    const room = await startRoom({ facilitator: "none" });
    for (let n = 0; n < 50; n++) await room.say(1, "Otter", "Again");
    expect(await room.act("Otter", { type: "post", text: "More" })).toMatchObject({
      refusal: "too-fast",
    });
    expect(await room.say(1, "Heron", "I can still post")).toBeDefined();
    expect(await room.say(11, "Otter", "More")).toBeDefined();
  });
});

test.each([
  ["@facilitator hello", ["blue"]],
  ["Facilitator, sum up", ["blue"]],
  ["blue hat?", ["blue"]],
  ["Can the facilitator sum up", ["blue"]],
  ["ねえGreen Hatどう思う", ["green"]],
  ["I agree with the facilitator", []],
  ["I once wore a red hat", []],
  ["Heron, your turn", ["Heron"]],
  ["What do you think Lynx?", ["Lynx"]],
  ["I liked what Heron said", []],
])("%s addresses %j", async (text, expected) => {
  expect(spokenTo((await startRoom()).state, "Otter", text)).toEqual(expected);
});

test("participants see no causes, accounts or hidden text, and no gap in the numbers", async () => {
  const room = await startRoom();
  await room.staff({ type: "hide-post", post: await room.say(5, "Otter", "Something rude") });
  await room.until("5:00");
  const seen = (await room.events()).map((event) => view(event, "participant", room.state));
  expect(JSON.stringify(seen)).not.toMatch(/rude|cause|trigger|staff:host/);
  expect(seen.map(({ seq }) => seq)).toEqual(seen.map((_, index) => index + 1));
  expect(replayLog(seen).posts).toHaveLength(room.state.posts.length);
});

test("an agent's name is never a pseudonym", () => {
  const names = pseudonyms({ language: "en", agents: [{ id: "x", name: "otter" }] }, "seed");
  expect(names.length).toBeGreaterThanOrEqual(40);
  expect(names.join()).not.toMatch(/Otter|Koala|Sage|Hat/);
});
