import { expect, test } from "vitest";
import { resultsOf } from "@/server/analysis/results/results";
import { catchUp } from "@/server/rooms/reader";
import { openTown } from "../report/town";
import { actingAs, sharedServices } from "../support/databases";
import { dump, exported } from "../support/datasets";

const given = sharedServices();

/** Three rooms, whose ideas last for five minutes. */
async function threeRooms(shareOptions, labels) {
  const conditions = [{ name: "hats", engine: "rules", minutes: 10 }];
  const town = await openTown(given, { shareOptions, conditions, groupSize: 2 });
  const rooms = [await town.meet(), await town.meet(), await town.meet()];
  for (const [at, room] of rooms.entries()) {
    room.option = await room.raise(0, labels[at]);
    await room.back(0, room.option);
  }
  await rooms[0].raise(1, "Something that nobody backs");
  const borrowed = async () =>
    Promise.all(
      rooms.map(async ({ id }) => {
        const { state } = await town.run.rooms.refresh(id);
        return state.options.flatMap(({ origin, label }) =>
          origin === "elsewhere" ? (label ?? "gone") : [],
        );
      }),
    );
  return { town, rooms, borrowed };
}

test("each room gets one option that it lacks, late in its time for ideas, and Results says so", async () => {
  const { town, rooms, borrowed } = await threeRooms(true, [
    "A park",
    "a park with a pond",
    "Shops",
  ]);
  await town.run.pass(150);
  expect(await borrowed()).toEqual([[], [], []]);
  for (let looks = 0; looks < 4; looks++) await town.run.pass(30);
  const [first, second, third] = await borrowed();
  expect([first, second]).toEqual([["Shops"], ["Shops"]]);
  expect(third).toEqual([expect.stringMatching(/park/)]);
  const { events } = await catchUp(
    town.run.rooms,
    rooms[0].id,
    { epoch: 0, seq: 0 },
    "participant",
  );
  expect(JSON.stringify(events)).not.toContain(rooms[2].id);
  expect((await resultsOf(given.services.database, town.study)).cautions.join()).toMatch(
    /not independent/,
  );
});

test("by default nothing passes between rooms", async () => {
  const { town, borrowed } = await threeRooms(undefined, ["A park", "Housing", "Shops"]);
  await town.run.pass(240);
  expect(await borrowed()).toEqual([[], [], []]);
});

test("hiding the original hides its copies, and its author's withdrawal erases them, but for one that its group backs", async () => {
  const { town, rooms, borrowed } = await threeRooms(true, ["Housing", "Housing", "Zanzibar"]);
  await town.run.pass(240);
  expect(await borrowed()).toEqual([["Zanzibar"], ["Zanzibar"], ["Housing"]]);
  const act = await actingAs(given.services, given.owner);
  const tell = (command) => act("commandDiscussion", { discussion: rooms[2].id, command });
  await tell({ type: "hide-phrase", phrase: rooms[2].option });
  expect(await borrowed()).toEqual([["gone"], ["gone"], ["Housing"]]);
  await tell({ type: "unhide", target: rooms[2].option });
  expect(await borrowed()).toEqual([["Zanzibar"], ["Zanzibar"], ["Housing"]]);

  const copy = town.run.rooms.cached(rooms[0].id).state.options.at(-1).id;
  await rooms[0].back(0, copy);
  await town.run.withdrawals.withdraw(rooms[2].ids[0], {});
  expect(await borrowed()).toEqual([["Zanzibar"], ["gone"], ["Housing"]]);
  expect((await exported(given.services, town.study)).everything()).not.toContain("Zanzibar");
  await given.services.reviews.settle(rooms[0].id, "staff:a", copy, "erase");
  expect(JSON.stringify(await dump(given.services))).not.toContain("Zanzibar");
});

test("an option that is flagged goes to no other room", async () => {
  const { town, borrowed } = await threeRooms(true, ["Housing", "Housing", "Priya is a loser"]);
  await town.run.pass(240);
  expect(await borrowed()).toEqual([[], [], ["Housing"]]);
});
