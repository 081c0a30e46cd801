import { expect, test } from "vitest";
import { presets } from "@/server/facilitation/kinds/presets";
import { settingsFor } from "@/server/facilitation/treatment";
import { startRoom } from "../support/story";

const timed = presets.get("timed");
const said = (room) => room.own().map(({ t, trigger, text }) => [t, trigger, text]);
const startWith = (posts, choices) =>
  startRoom({ facilitator: "timed", minutes: 10, settings: { posts }, ...choices });

test("one post is enough", async () => {
  const room = await startWith([{ atPercent: 30, text: "{elapsed} gone" }]);
  await room.until("15:00");
  expect(said(room)).toEqual([[180, "tick", "3 minutes gone"]]);
});

test("posts go out in order of time, wait for no typist, and move with a pause", async () => {
  const room = await startWith([
    { atPercent: 90, text: "Last", marks: "final-call" },
    { atPercent: 60, text: "Third" },
    { atPercent: 10, text: "First" },
    { atPercent: 10, text: "Also first" },
    { atPercent: 40, text: "Second", marks: "phase" },
  ]);
  room.typing("1:30");
  await room.until("5:00");
  await room.staff({ type: "pause", paused: true });
  await room.until("7:00");
  await room.staff({ type: "pause", paused: false });
  await room.staff({ type: "extend", seconds: 60 });
  await room.until("20:00");
  expect(said(room)).toEqual([
    [60, "tick", "First"],
    [60, "tick", "Also first"],
    [240, "phase", "Second"],
    [480, "tick", "Third"],
    [720, "final-call", "Last"],
  ]);
});

test("the posts follow a condition's time for ideas", async () => {
  const settings = {
    posts: [
      { atPercent: 0, text: "Hello" },
      { atPercent: 50, text: "Half", marks: "phase" },
      { atPercent: 70, text: "End", marks: "final-call" },
    ],
  };
  const room = await startRoom({ facilitator: "timed", minutes: 10, ideaMinutes: 2, settings });
  await room.until("15:00");
  expect(said(room)).toEqual([
    [0, "opening", "Hello"],
    [120, "phase", "Half"],
    [420, "final-call", "End"],
  ]);
});

test.each([
  [{ posts: [] }, /at least one post/],
  [{ posts: "Hello" }, /^posts: /],
  [{ posts: [1, 2].map((atPercent) => ({ atPercent, text: "A", marks: "phase" })) }, /Only one/],
])("%j is refused", (settings, error) => {
  expect(settingsFor(timed, settings).error).toMatch(error);
});

test("phases are hidden by choice, and always with no facilitator", async () => {
  const hidden = async (choices) => (await startRoom(choices)).state.setup.phasesHidden;
  expect(await hidden({ facilitator: "timed" })).toBeUndefined();
  expect(await hidden({ facilitator: "timed", phasesHidden: true })).toBe(true);
  expect(await hidden({ facilitator: "none", phasesHidden: false })).toBe(true);
});
