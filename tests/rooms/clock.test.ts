import { afterEach, expect, test, vi } from "vitest";
import { limits } from "@/core/basics/limits";
import { decide } from "@/core/room/decide";
import { systemClock } from "@/server/platform/clock";
import { Peers } from "@/server/platform/peers";
import { Presence } from "@/server/rooms/presence";
import { VirtualClock } from "@/server/simulation/virtual-clock";
import { startRoom } from "../support/story";

afterEach(() => vi.useRealTimers());

test("a deadline that passes while the machine sleeps is noticed on waking", async () => {
  // Only the wall clock moves, as in a sleep. The timers are real.
  vi.useFakeTimers({ toFake: ["Date"] });
  const rung = [];
  systemClock.at(Date.now() + 1_200_000, () => rung.push("passed"));
  const cancel = systemClock.at(Date.now() + 7_200_000, () => rung.push("still to come"));
  vi.setSystemTime(Date.now() + 3_600_000);
  await expect.poll(() => rung).toEqual(["passed"]);
  cancel();
});

test("after the clock is set back, posts are not refused as too fast", async () => {
  let { state } = await startRoom({ facilitator: "none" });
  const post = (at) => {
    const decided = decide(state, { by: "Otter", command: { type: "post", text: "Hello" } }, at);
    state = decided.state ?? state;
    return decided.refusal;
  };
  post(state.startedAt + 1_000_000);
  const refusals = Array.from({ length: 2 * limits.actsPerWindow }, (_, n) =>
    post(state.startedAt + n * 1_000),
  );
  expect(refusals.filter(Boolean)).toEqual([]);
});

test("people on a silent node count as cut off, unless some have come over to another", async () => {
  const [clock, peers] = [new VirtualClock(0), new Peers()];
  const presence = new Presence(peers, clock);
  peers.tellAll("presence", "unlinked", [["a", ["a"]]]);
  peers.tellAll("presence", "dead", [
    ["b", ["b"]],
    ["c", ["c"]],
  ]);
  presence.enter("b", "b");
  await clock.advanceTo(20_000);
  presence.renew();
  expect(["a", "c"].map((id) => presence.isCutOff(id))).toEqual([true, false]);
});
