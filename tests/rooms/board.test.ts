import { describe, expect, test } from "vitest";
import { openOptions, rankedOptions } from "@/core/room/board";
import { defaultControls, personaChange } from "@/core/room/controls";
import { byFacilitator } from "@/core/room/events";
import { replayLog } from "@/core/room/reduce";
import { view } from "@/core/room/view";
import { AttendanceKeeper } from "@/server/rooms/attendance";
import { startRoom } from "../support/story";

/** Otter is the host, and Heron has added both options. */
async function board(choices) {
  const room = await startRoom({ facilitator: "none", rule: "majority", ...choices });
  const add = async (text) => (await room.act("Heron", { type: "add-option", text })).seq;
  return Object.assign(room, {
    zoo: await add("Zoo"),
    lake: await add("Lake"),
    move: (seat, option) => room.act(seat, { type: "move", options: [option] }),
    vote: (seat, yes = true) => room.act(seat, { type: "vote", motion: room.state.motion.id, yes }),
    stand: (seat, option, stance, text) =>
      room.act(seat, { type: "set-stance", option, stance, text }),
    labels: () => openOptions(room.state).map(({ label }) => label),
  });
}

async function decided() {
  const room = await board();
  await room.move("Otter", room.zoo);
  await room.vote("Heron");
  return room;
}

describe("a decision", () => {
  test("outlasts one person's Reopen in the last second", async () => {
    const room = await decided();
    await room.until("19:59");
    await room.act("Lynx", { type: "reopen" });
    await room.until("20:00");
    expect(room.state).toMatchObject({ status: "closed", decision: { options: [room.zoo] } });
  });

  test("is undone or replaced by the rule that made it", async () => {
    const room = await decided();
    await room.act("Otter", { type: "finish", yes: true });
    await room.move("Lynx", room.lake);
    expect(room.state.decision.options).toEqual([room.zoo]);
    await room.vote("Heron");
    expect(room.state).toMatchObject({ decision: { options: [room.lake] }, finishers: [] });
    for (const seat of ["Otter", "Heron"]) await room.act(seat, { type: "reopen" });
    expect(room.state).toMatchObject({ decision: undefined, phase: "divergent" });
  });

  test("cannot be renamed, merged or removed, even by the host", async () => {
    const room = await decided();
    for (const type of ["rename-option", "merge-options", "remove-option"]) {
      const command = { type, option: room.zoo, into: room.lake, text: "Casino" };
      expect(await room.act("Otter", command)).toMatchObject({ refusal: "option-fixed" });
    }
  });

  test("waits out a pause, in which nobody's absence counts", async () => {
    const room = await board({ rule: "unanimity" });
    await room.move("Otter", room.zoo);
    await room.vote("Heron");
    await room.staff({ type: "pause", paused: true });
    const keeper = new AttendanceKeeper(room.rooms, { here: () => ["Otter", "Heron"] });
    for (const time of ["0:10", "3:00", "3:01"]) await room.until(time).then(() => keeper.check());
    expect(room.state.people.at(-1).attendance).toBe("in");
    await room.leave("Lynx");
    expect(room.state.decision).toBeUndefined();
  });
});

describe("a vote", () => {
  test("that others have confirmed cannot be swept aside by one person", async () => {
    const room = await board();
    await room.until("11:00");
    await room.move("Otter", room.zoo);
    expect(await room.move("Lynx", room.lake)).toMatchObject({ refusal: "vote-open" });
    expect(await room.act("Lynx", { type: "reopen" })).toMatchObject({ refusal: "vote-open" });
    await room.move("Otter", room.lake);
    expect(room.state.motion.options).toEqual([room.lake]);
  });

  test("and its owner's objection never stand together", async () => {
    const room = await board({ people: ["Otter", "Heron", "Lynx", "Ibis", "Orca"] });
    await room.stand("Lynx", room.zoo, "object");
    await room.move("Otter", room.zoo);
    await room.vote("Lynx");
    expect(room.state.options[0].stances).toEqual({});
    await room.stand("Lynx", room.zoo, "object");
    expect(room.state.motion.votes).toEqual({ Otter: true, Lynx: false });
  });

  test("that comes after the result is no error", async () => {
    const room = await board();
    const { seq: motion } = await room.move("Otter", room.zoo);
    for (const seat of ["Heron", "Heron", "Lynx"])
      expect(await room.act(seat, { type: "vote", motion, yes: true })).toMatchObject({ ok: true });
  });
});

describe("an option", () => {
  test.each([
    ["undone", (option) => ({ type: "restore-option", option })],
    ["added again", () => ({ type: "add-option", text: "zoo!" })],
  ])("keeps its own stances through a merge that is %s", async (_, undo) => {
    const room = await board();
    await room.stand("Otter", room.zoo, "back");
    await room.stand("Heron", room.zoo, "object", "Cages");
    await room.act("Lynx", { type: "merge-options", option: room.zoo, into: room.lake });
    expect(openOptions(room.state).map(({ stances }) => stances)).toEqual([{}]);
    expect(room.state.notices.at(-1)).toMatchObject({ type: "options-merged", by: "Lynx" });
    await room.act("Otter", undo(room.zoo));
    expect(rankedOptions(room.state)[0]).toMatchObject({
      label: "Zoo",
      stances: { Otter: { stance: "back" }, Heron: { reason: "Cages" } },
    });
  });

  test("asks the others again once it is renamed, and a click meant for the old words is refused", async () => {
    const room = await board();
    await room.stand("Heron", room.zoo, "back");
    const { seq: seen } = await room.stand("Lynx", room.zoo, "object", "Too far");
    await room.act("Heron", { type: "rename-option", option: room.zoo, text: "Aquarium" });
    const events = (await room.events()).map((event) => view(event, "participant", room.state));
    const [{ label, stances, earlier }] = replayLog(events).options;
    expect([label, Object.keys(stances)]).toEqual(["Aquarium", ["Heron"]]);
    expect(earlier).toEqual({ Lynx: { stance: "object", reasonSeq: seen, labelSeq: room.zoo } });
    const late = { type: "set-stance", option: room.zoo, stance: "back", seen };
    expect(await room.act("Otter", late)).toMatchObject({ refusal: "gone" });
    await room.stand("Lynx", room.zoo, "back");
    expect(room.state.options[0].earlier).toEqual({});
  });

  test("can be hidden in its new wording", async () => {
    const room = await board();
    const { seq } = await room.act("Heron", {
      type: "rename-option",
      option: room.zoo,
      text: "Rude",
    });
    await room.staff({ type: "hide-phrase", phrase: seq });
    const events = (await room.events()).map((event) => view(event, "participant", room.state));
    expect(JSON.stringify(events)).not.toContain("Rude");
    expect(room.labels()).toEqual(["Lake"]);
  });

  test("is removed by its author or the host, whose removal only the host undoes", async () => {
    const room = await board();
    const [remove, restore] = ["remove", "restore"].map((does) => ({
      type: `${does}-option`,
      option: room.zoo,
    }));
    expect(await room.act("Lynx", remove)).toMatchObject({ refusal: "not-allowed" });
    await room.act("Heron", remove);
    expect(room.labels()).toEqual(["Lake"]);
    await room.act("Lynx", restore);
    await room.staff(remove);
    expect(await room.act("Heron", restore)).toMatchObject({ refusal: "not-allowed" });
    await room.act("Otter", restore);
    expect(room.labels()).toEqual(["Zoo", "Lake"]);
  });

  test("that the AI added is anyone's to change, and the AI does not add it back", async () => {
    const room = await board();
    const post = await room.say(5, "Heron", "How about bowlnig or golf?");
    const read = {
      type: "facilitate",
      options: ["Bowlnig", "Golf"].map((label) => ({ label, post })),
    };
    const { seq } = await room.act(byFacilitator, read);
    await room.act("Lynx", { type: "rename-option", option: seq, text: "Bowling" });
    await room.act("Lynx", { type: "remove-option", option: seq + 1 });
    await room.act(byFacilitator, read);
    expect(room.labels()).toEqual(["Zoo", "Lake", "Bowling"]);
  });
});

describe("adjusting the AI", () => {
  test("a proposal that the host does not answer lapses, and says so", async () => {
    const room = await board({ facilitator: "six-hats", controlAccess: "host" });
    await room.act(byFacilitator, { type: "facilitate", proposal: { mode: "asked" } });
    await room.until("1:29");
    expect(room.state.proposal).toBeDefined();
    await room.until("1:30");
    expect([room.state.proposal, room.state.notices.at(-1).lapsed]).toEqual([undefined, true]);
  });

  test("a character undoes the last one's switches and leaves the rest", () => {
    const take = (persona, now) => ({ ...now, ...personaChange(persona, now, defaultControls) });
    const own = { ...defaultControls, tone: "friendly", delaySec: 5 };
    expect(take("observer", take("spark", own))).toEqual(take("observer", own));
    expect(take("observer", own)).toMatchObject({ tone: "friendly", delaySec: 5, length: "short" });
  });
});
