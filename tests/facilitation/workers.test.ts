import { expect, test } from "vitest";
import { byClock } from "@/core/room/events";
import { Runner } from "@/server/facilitation/runner";
import { Scheduler } from "@/server/facilitation/scheduler";
import { facilitatorOf, setupFor } from "@/server/facilitation/treatment";
import { Rooms } from "@/server/rooms/rooms";
import { MemoryStore } from "@/server/simulation/memory-store";
import { VirtualClock } from "@/server/simulation/virtual-clock";
import { eager } from "../support/replies";
import { standIn, treatmentOf } from "../support/story";

test("a turn that is only slow is not handed to a second worker", async () => {
  const [clock, asked] = [new VirtualClock(1e12), []];
  const treatment = treatmentOf("six-hats", {}, true);
  const store = new MemoryStore(
    setupFor(treatment, { question: "Which?", expected: 1 }),
    "hash",
    clock.now(),
  );
  const rooms = new Rooms(store, clock);
  const facilitator = facilitatorOf(treatment, standIn(eager, clock, 13, asked));
  const runner = new Runner({ rooms, facilitator: () => facilitator, typingUntil: () => 0 });
  new Scheduler(runner, {
    dispatch: async ({ roomId, lane }) => {
      void runner.takeTurn(roomId, lane);
      return true;
    },
  });

  await rooms.submit("room", byClock, { type: "join", seat: "a", names: ["Otter"] });
  await rooms.submit("room", "a", { type: "post", text: "Facilitator, what now?" });
  await clock.advanceTo(clock.now() + 100_000);
  expect(store.turns.filter(({ model }) => model).map(({ trigger }) => trigger)).toEqual([
    "opening",
    "mention",
    "lull",
  ]);
  expect(asked).toHaveLength(3);
});
