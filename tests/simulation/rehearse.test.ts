import { expect, test } from "vitest";
import { seeded } from "@/server/platform/random";
import { beatMs } from "@/server/simulation/rehearse";
import { play } from "@/server/simulation/simulated-person";
import { readDesign } from "@/server/studies/presets";
import { bestDatabase, emptyDatabase, openServices } from "../support/databases";
import { startRoom } from "../support/story";
import { plainDesign } from "../support/study";

test("a rehearsal whose process stopped is marked, and one that ended is not", async () => {
  const { rehearsals, studies } = await openServices(await emptyDatabase(bestDatabase));
  const { value: design } = readDesign(JSON.stringify(plainDesign()));
  const options = { participants: 3, seed: 1, dropout: 0 };
  const { value: ended } = await rehearsals.prepare(design, options);
  await rehearsals.run(ended, options);
  const { value: stopped } = await rehearsals.prepare(design, options);
  const statusesAt = async (now) => {
    await rehearsals.markInterrupted(now);
    return Promise.all([ended, stopped].map(async ({ id }) => (await studies.find(id)).status));
  };
  expect(await statusesAt(Date.now() + beatMs)).toEqual(["closed", "rehearsing"]);
  expect(await statusesAt(Date.now() + 5 * beatMs)).toEqual(["closed", "interrupted"]);
  expect((await rehearsals.notes(await studies.find(stopped.id))).join()).toMatch(/partial/);
});

test("a simulated person replies soon when someone speaks to them", async () => {
  const room = await startRoom({ facilitator: "none", people: ["Otter", "Heron"] });
  const player = { roomId: "room", seat: "Heron", random: seeded("reply"), paceMs: 600_000 };
  void play({ ...player, rooms: room.rooms });
  const asked = await room.say(1, "Otter", "@Heron what do you think?");
  await room.until(8);
  expect(room.posts().at(-1)).toMatchObject({ by: "Heron", replyTo: asked });
});
