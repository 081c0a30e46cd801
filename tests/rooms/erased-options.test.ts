import { expect, test } from "vitest";
import { openOptions } from "@/core/room/board";
import { startRoom } from "../support/story";

test("an erased option leaves the board once no vote needs it, and frees what was merged into it", async () => {
  const room = await startRoom({ facilitator: "none" });
  const add = async (text) => (await room.act("Otter", { type: "add-option", text })).seq;
  const [bowling, skittles, picnic] = [
    await add("Bowling"),
    await add("Skittles"),
    await add("A picnic"),
  ];
  const board = () => openOptions(room.state).map(({ id }) => id);
  await room.act("Otter", { type: "merge-options", option: skittles, into: bowling });
  await room.act("Otter", { type: "move", options: [picnic] });
  for (const target of [bowling, picnic])
    await room.staff({ type: "review", target, verdict: "erase" });
  expect(board()).toEqual([skittles, picnic]);

  await room.act("Heron", { type: "vote", motion: room.state.motion.id, yes: false });
  expect(board()).toEqual([skittles]);
  for (const type of ["set-stance", "restore-option"])
    expect(await room.act("Heron", { type, option: bowling, stance: "back" })).toMatchObject({
      refusal: "gone",
    });
  expect(room.state.options.map(({ removedBy }) => removedBy)).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});
